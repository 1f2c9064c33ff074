package network

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/widgets"
)

const rulesKey = "network.rules"

// settings is the form of net elect. The choice of rules sits in the toolbar,
// and the rest under the inspector.
type settings struct {
	content fyne.CanvasObject

	rules                         *widget.Select // in the order of election.Rules
	about                         *widget.Label
	tolerate, loss, seed, weights *widgets.Field

	disturbances []string // the kills and cuts of a result that was shown, as flags
	disturbed    *widget.Label
	calm         *widget.Button
}

func newSettings(prefs fyne.Preferences, changed func()) *settings {
	s := &settings{
		rules:    widget.NewSelect([]string{lang.L("Hardened rules"), lang.L("Paper's rules"), lang.L("Unchecked rules")}, nil),
		tolerate: widgets.NewField("0", check(parseTolerate)), loss: widgets.NewField("0", check(parseShare)),
		seed: widgets.NewField("0", check(parseSeed)), weights: widgets.NewField("", check(election.ParseWeights)),
		about: note(""), disturbed: note(""),
	}
	s.rules.PlaceHolder = s.rules.Options[election.Unchecked] // the longest sets the width
	s.calm = widget.NewButton(lang.L("Clear kills and cuts"), func() { s.disturb(nil); changed() })
	config := sim.DefaultConfig()
	_ = config.Rules.UnmarshalText([]byte(prefs.String(rulesKey))) // on a first start, the default stays
	s.set(config, nil)

	s.rules.OnChanged = func(string) {
		prefs.SetString(rulesKey, s.chosenRules().String())
		changed()
	}
	for _, field := range s.fields() {
		field.OnChanged = changed
	}
	s.content = container.NewVBox(widget.NewSeparator(), widgets.Heading(lang.L("Election")), s.about, form(
		row{lang.L("Tolerate"), s.tolerate}, row{lang.L("Loss"), s.loss}, row{lang.L("Seed"), s.seed}, row{lang.L("Weights"), s.weights},
	), note(lang.L("Loss: the chance that a message is resent. Weights: trust, resources, centrality, clustering.")),
		s.disturbed, s.calm)
	return s
}

func (s *settings) fields() []*widgets.Field {
	return []*widgets.Field{s.tolerate, s.loss, s.seed, s.weights}
}

func parseTolerate(text string) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < 0 || n > topology.MaxNodes {
		return 0, errors.New(lang.L("Give a number of captured nodes, such as 1."))
	}
	return n, nil
}

func parseSeed(text string) (uint64, error) {
	n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
	if err != nil {
		return 0, errors.New(lang.L("Give a whole number, such as 1."))
	}
	return n, nil
}

func (s *settings) chosenRules() election.Rules { return election.Rules(s.rules.SelectedIndex()) }

// set fills in the form, and tells nobody. The config's kills and cuts are of nodes of g.
func (s *settings) set(c sim.Config, g *topology.Graph) {
	s.rules.Selected = s.rules.Options[c.Rules]
	s.rules.Refresh()
	s.tolerate.SetText(strconv.Itoa(c.Tolerate))
	s.loss.SetText(formatShare(c.Loss))
	s.seed.SetText(strconv.FormatUint(c.Seed, 10))
	s.weights.SetText(fmt.Sprintf("%g, %g, %g, %g", c.Weights.Trust, c.Weights.Resources, c.Weights.Centrality, c.Weights.Clustering))
	var flags []string
	for _, kill := range c.Kills {
		flags = append(flags, fmt.Sprintf("--kill=%s@%d", g.Node(kill.Node).ID, kill.At))
	}
	for _, cut := range c.Cuts {
		flags = append(flags, fmt.Sprintf("--cut=%s,%s@%d", g.Node(cut.A).ID, g.Node(cut.B).ID, cut.At))
	}
	s.disturb(flags)
}

func (s *settings) disturb(flags []string) {
	s.disturbances = flags
	s.disturbed.SetText(lang.L("Run adds:") + " " + action.Printable(strings.Join(flags, " ")))
	setVisible(s.disturbed, len(flags) > 0)
	setVisible(s.calm, len(flags) > 0)
}

// config reads the form, apart from kills and cuts. A wrong field gives its default.
func (s *settings) config() sim.Config {
	c := sim.DefaultConfig()
	c.Rules = s.chosenRules()
	read(&c.Tolerate, s.tolerate, parseTolerate)
	read(&c.Loss, s.loss, parseShare)
	read(&c.Seed, s.seed, parseSeed)
	read(&c.Weights, s.weights, election.ParseWeights)
	return c
}

func read[T any](into *T, from *widgets.Field, parse func(string) (T, error)) {
	if v, err := parse(from.Text()); err == nil {
		*into = v
	}
}

// problem says why the form cannot be submitted, if it cannot.
func (s *settings) problem() string {
	wrong := slices.ContainsFunc(s.fields(), func(f *widgets.Field) bool { return f.Err() != nil })
	return unless(!wrong, lang.L("Correct the marked setting of the election first."))
}

// flags returns the form as flags of net elect, leaving out the defaults.
func (s *settings) flags() []string {
	c, usual := s.config(), sim.DefaultConfig()
	flags := []string{"--rules=" + c.Rules.String()}
	add := func(name string, differs bool, value string) {
		if differs {
			flags = append(flags, "--"+name+"="+value)
		}
	}
	add("tolerate", c.Tolerate != usual.Tolerate, strconv.Itoa(c.Tolerate))
	add("loss", c.Loss != usual.Loss, formatShare(c.Loss))
	add("seed", c.Seed != usual.Seed, strconv.FormatUint(c.Seed, 10))
	add("weights", c.Weights != usual.Weights, c.Weights.String())
	return append(flags, s.disturbances...)
}

// showRules says what the chosen rules mean.
func (s *settings) showRules() {
	switch s.chosenRules() {
	case election.Hardened:
		s.about.SetText(lang.L("Reports are signed and claims endorsed, to withstand as many captured nodes as are tolerated."))
	case election.Paper:
		s.about.SetText(lang.L("A neighbour recomputes a node's role and centrality, from evidence that it takes on trust."))
	case election.Unchecked:
		s.about.SetText(lang.L("Every node believes all that it is told."))
	}
}
