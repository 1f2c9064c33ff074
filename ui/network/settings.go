package network

import (
	"errors"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
)

// settings are what every election is held under. The pages share their rows.
type settings struct {
	form    *form.Form
	trials  netcmd.Trials
	weights election.Weights

	rules      *form.Field
	scoring    fyne.CanvasObject   // the section with the weights
	conditions []fyne.CanvasObject // the rows that few need
}

func newSettings(t *Tab) *settings {
	const heaviest = 100 // for weights that are written as percentages
	usual := command.New[netcmd.Elect]()
	f := form.New(t.desk.Prefs, "network")
	s := &settings{form: f, trials: usual.Trials, weights: usual.Weights}

	all := []election.Rules{election.Hardened, election.Paper, election.Unchecked}
	name := func(r election.Rules) string { return strings.TrimSuffix(netcmd.RulesTitle(r), " rules") }
	s.rules = form.Choice(f, "Rules", &s.trials.Rules, all, name).Remembered()
	s.rules.Hint(aboutRules(s.trials.Rules))

	weight := func(label string, value *float64) *form.Field {
		return form.Slider(f, label, value, form.Number(0, heaviest), 0, .1, .2, .3, .4, .5, .6, .7, .8, .9, 1).Remembered()
	}
	w := &s.weights
	s.scoring = frame.Section("What makes a good leader",
		weight("Trust", &w.Trust).Row, weight("Resources", &w.Resources).Row, weight("Centrality", &w.Centrality).Row,
		weight("Clustering", &w.Clustering).Check(s.checkWeights).Row)

	s.conditions = []fyne.CanvasObject{
		form.Slider(f, "Tolerate", &s.trials.Tolerate, form.Whole(0, topology.MaxNodes), 0, 1, 2, 3, 4, 5).Remembered().
			Hint("How many captured nodes the hardened rules withstand.").Row,
		form.Slider(f, "Loss", &s.trials.Loss, form.Number(0, 1), 0, .05, .1, .2, .3, .5, .7, .9).Remembered().
			Hint("The chance that a message has to be resent.").Row,
		form.Entry(f, "Seed", &s.trials.Seed, form.Whole[uint64](0, math.MaxUint64)).Remembered().Row,
	}
	f.OnChanged = func() {
		s.rules.Hint(aboutRules(s.trials.Rules))
		t.settingsChanged()
	}
	f.OnSubmit = func() { t.Primary() }
	return s
}

func (s *settings) checkWeights() error {
	if s.weights == (election.Weights{}) {
		return errors.New("give at least one weight above 0")
	}
	return nil
}

// more returns a page's own rare settings and the shared ones, folded away.
func (s *settings) more(rows ...fyne.CanvasObject) fyne.CanvasObject {
	return frame.NewMore(slices.Concat(s.conditions, rows)...).Content
}

func (s *settings) config() sim.Config { return s.trials.Config(s.weights) }

// set fills in the form, and tells nobody.
func (s *settings) set(c sim.Config) {
	conditions := netcmd.Conditions{Tolerate: c.Tolerate, Loss: c.Loss, Seed: c.Seed}
	s.trials, s.weights = netcmd.Trials{Rules: c.Rules, Conditions: conditions}, c.Weights
	s.form.Show()
	s.rules.Hint(aboutRules(c.Rules))
}

func aboutRules(rules election.Rules) string {
	switch rules {
	case election.Hardened:
		return "Reports are signed, and claims endorsed."
	case election.Paper:
		return "Neighbours check evidence taken on trust."
	default:
		return "Every node believes all that it is told."
	}
}

// attackChoice adds a choice of one kind of attack, or of none, which has a name of its own.
func attackChoice(f *form.Form, label string, value **attack.Kind, none string) *form.Field {
	options := []*attack.Kind{nil}
	for _, kind := range attack.Kinds() {
		options = append(options, &kind)
	}
	return form.Choice(f, label, value, options, func(kind *attack.Kind) string {
		if kind == nil {
			return none
		}
		return kind.String()
	})
}
