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
	maxHops int
	// position is the weight of a node's place, which centrality and clustering share.
	position float64
	split    float64 // the position that they were last made to add up to

	rules, hops *form.Field
	scoring     fyne.CanvasObject   // the section with the weights
	conditions  []fyne.CanvasObject // the rows that few need
}

func newSettings(t *Tab) *settings {
	usual := command.New[netcmd.Elect]()
	f := form.New(t.desk.Prefs, "network")
	s := &settings{form: f, trials: usual.Trials, weights: usual.Weights}

	all := []election.Rules{election.Hardened, election.Paper, election.Unchecked}
	name := func(r election.Rules) string { return strings.TrimSuffix(netcmd.RulesTitle(r), " rules") }
	s.rules = form.Choice(f, "Rules", &s.trials.Rules, all, name).Remembered()
	s.rules.Hint(aboutRules(s.trials.Rules))

	stops := []float64{0, .1, .2, .3, .4, .5, .6, .7, .8, .9, 1}
	weight := func(label string, value *float64) *form.Field {
		return form.Slider(f, label, value, form.Number(0, election.MaxWeight), stops...).Remembered()
	}
	w := &s.weights
	trust, resources := weight("Trust", &w.Trust), weight("Resources", &w.Resources)
	centrality, clustering := weight("Centrality", &w.Centrality), weight("Clustering", &w.Clustering)
	clustering.Hint("The vote splits Position into these two.")
	s.sumPosition()
	position := form.Slider(f, "Position", &s.position, form.Number(0, 2*election.MaxWeight), stops...)
	s.scoring = frame.Section("What makes a good leader", trust.Row, resources.Row, position.Check(s.checkWeights).Row)

	hops := form.Optional(form.Whole(1, topology.MaxNodes).Like("as many as nodes"))
	s.hops = form.Entry(f, "Max hops", &s.maxHops, hops)
	s.hops.Hint("The longest path that the hand-over waits for, if a node does not answer.")
	s.conditions = []fyne.CanvasObject{
		centrality.Row, clustering.Row,
		form.Slider(f, "Tolerate", &s.trials.Tolerate, form.Whole(0, topology.MaxNodes), 0, 1, 2, 3, 4, 5).Remembered().
			Hint("How many captured nodes the hardened rules withstand.").Row,
		form.Slider(f, "Loss", &s.trials.Loss, form.Number(0, 1), 0, .05, .1, .2, .3, .5, .7, .9).Remembered().
			Hint("The chance that a message has to be resent.").Row,
		form.Entry(f, "Seed", &s.trials.Seed, form.Whole[uint64](0, math.MaxUint64)).Remembered().Row,
	}
	f.OnChanged = func() {
		switch {
		case s.position != s.split:
			s.splitPosition()
			centrality.Show()
			clustering.Show()
			f.Commit() // which remembers the two, and comes back here
			return
		case s.sumPosition():
			position.Show()
		}
		s.rules.Hint(aboutRules(s.trials.Rules))
		t.settingsChanged()
	}
	f.OnSubmit = func() { t.Primary() }
	return s
}

// splitPosition follows a new position. Centrality and clustering keep their proportion.
func (s *settings) splitPosition() {
	was := s.weights
	if was.Centrality+was.Clustering == 0 {
		was = election.DefaultWeights()
	}
	s.weights.Clustering = rounded(s.position * was.Clustering / (was.Centrality + was.Clustering))
	s.weights.Centrality, s.split = rounded(s.position-s.weights.Clustering), s.position
}

// sumPosition follows a new centrality or clustering, and reports whether the position has changed.
func (s *settings) sumPosition() (changed bool) {
	sum := rounded(s.weights.Centrality + s.weights.Clustering)
	if changed = sum != rounded(s.position); changed {
		s.position = sum
	}
	s.split = s.position
	return changed
}

// rounded keeps millionths, as a score does, so that 0.4 less 0.01 is 0.39.
func rounded(weight float64) float64 { return math.Round(weight*1e6) / 1e6 }

func (s *settings) checkWeights() error {
	if s.weights.Trust+s.weights.Resources+s.position == 0 {
		return errors.New("give at least one weight above 0")
	}
	return nil
}

// more returns a page's own rare settings and the shared ones, folded away.
func (s *settings) more(rows ...fyne.CanvasObject) fyne.CanvasObject {
	return frame.NewMore(slices.Concat(s.conditions, rows)...).Content
}

func (s *settings) config() sim.Config {
	c := s.trials.Config(s.weights)
	c.MaxHops = s.maxHops
	return c
}

// set fills in the form, and tells nobody.
func (s *settings) set(c sim.Config) {
	conditions := netcmd.Conditions{Tolerate: c.Tolerate, Loss: c.Loss, Seed: c.Seed}
	s.trials, s.weights = netcmd.Trials{Rules: c.Rules, Conditions: conditions}, c.Weights
	s.maxHops = c.MaxHops
	s.sumPosition()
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
