package network

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/widgets"
)

// settings is the form of net elect. The choice of rules sits in the toolbar,
// and the rest in the sidebar.
type settings struct {
	content fyne.CanvasObject

	rules                         *widgets.Select // in the order of election.Rules
	attack                        attackSelect    // of the next capture
	aboutRules, aboutAttack       *widget.Label
	tolerate, loss, seed, weights *widgets.Field
	tcp                           *widgets.Check
	plan                          *planList
}

func newSettings(t *Tab) *settings {
	s := &settings{
		rules:    widgets.NewSelect([]string{titleOf(election.Hardened), titleOf(election.Paper), titleOf(election.Unchecked)}, nil),
		tolerate: widgets.NewField("0", widgets.Checking(parseTolerate)), loss: widgets.NewField("0", widgets.Checking(parseShare)),
		seed: widgets.NewField("0", widgets.Checking(widgets.ParseWhole)), weights: widgets.NewField("", widgets.Checking(election.ParseWeights)),
		attack: newAttackSelect(attack.Phantom), aboutRules: note(""), aboutAttack: note(""),
		tcp: widgets.NewCheck("Over TCP, with real keys", nil), plan: newPlanList(t.desk.Status, t.replan),
	}
	s.rules.PlaceHolder = s.rules.Options[election.Unchecked] // the longest sets the width
	s.set(sim.DefaultConfig())
	setVisible(s.tcp, !t.desk.InLesson()) // a lesson has no sockets

	s.rules.OnChanged = func(string) { t.settingsChanged() }
	s.attack.OnChanged = func(string) { t.refresh() }
	s.tcp.OnChanged = func(bool) { t.settingsChanged() }
	for _, field := range s.fields() {
		field.OnChanged = t.settingsChanged
	}
	tight := layout.NewCustomPaddedVBoxLayout(-theme.Padding())
	s.content = container.NewVBox(
		container.New(tight, widgets.Heading("Disturbances"), s.plan.content),
		container.New(tight, form(row{"Next attack", s.attack.Select}), s.aboutAttack), widget.NewSeparator(),
		container.New(tight, s.aboutRules, form(
			row{"Tolerate", s.tolerate}, row{"Loss", s.loss}, row{"Seed", s.seed}, row{"Weights", s.weights},
		), note("Loss: the chance that a message is resent. Weights: trust, resources, centrality, clustering."), s.tcp),
	)
	return s
}

func titleOf(rules election.Rules) string {
	return [...]string{election.Hardened: "Hardened rules", election.Paper: "Paper's rules", election.Unchecked: "Unchecked rules"}[rules]
}

// attackSelect is a choice among the attacks.
type attackSelect struct{ *widgets.Select }

func newAttackSelect(kind attack.Kind) attackSelect {
	s := attackSelect{widgets.NewSelect(namesOf(attack.Kinds()), nil)}
	s.Selected, s.PlaceHolder = kind.String(), kind.String() // the second sets the width
	return s
}

func (s attackSelect) kind() attack.Kind { return attack.Kinds()[s.SelectedIndex()] }

func (s *settings) fields() []*widgets.Field {
	return []*widgets.Field{s.tolerate, s.loss, s.seed, s.weights}
}

func parseTolerate(text string) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < 0 || n > topology.MaxNodes {
		return 0, errors.New("Give a number of captured nodes, such as 1.")
	}
	return n, nil
}

func (s *settings) chosenRules() election.Rules { return election.Rules(s.rules.SelectedIndex()) }

// set fills in the form, and tells nobody.
func (s *settings) set(c sim.Config) {
	preset(s.rules, titleOf(c.Rules))
	s.tolerate.SetText(strconv.Itoa(c.Tolerate))
	s.loss.SetText(formatShare(c.Loss))
	s.seed.SetText(strconv.FormatUint(c.Seed, 10))
	s.weights.SetText(fmt.Sprintf("%g, %g, %g, %g", c.Weights.Trust, c.Weights.Resources, c.Weights.Centrality, c.Weights.Clustering))
	if len(c.Attacks) > 0 {
		preset(s.attack.Select, c.Attacks[0].Kind.String())
	}
}

// config reads the form, apart from the disturbances. A wrong field gives its default.
func (s *settings) config() sim.Config {
	c := sim.DefaultConfig()
	c.Rules = s.chosenRules()
	read(&c.Tolerate, s.tolerate, parseTolerate)
	read(&c.Loss, s.loss, parseShare)
	read(&c.Seed, s.seed, widgets.ParseWhole)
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
	return unless(!wrong, "Correct the marked setting of the election first.")
}

// trialFlags returns the flags that net elect, rank and sweep share, leaving out the defaults.
func (s *settings) trialFlags(rules election.Rules) []string {
	c, usual := s.config(), sim.DefaultConfig()
	flags := []string{"--rules=" + rules.String()}
	add := func(name string, differs bool, value string) {
		if differs {
			flags = append(flags, "--"+name+"="+value)
		}
	}
	add("tolerate", c.Tolerate != usual.Tolerate, strconv.Itoa(c.Tolerate))
	add("loss", c.Loss != usual.Loss, formatShare(c.Loss))
	add("seed", c.Seed != usual.Seed, strconv.FormatUint(c.Seed, 10))
	return flags
}

func (s *settings) weightFlags() []string {
	if w := s.config().Weights; w != election.DefaultWeights() {
		return []string{"--weights=" + w.String()}
	}
	return nil
}

func (s *settings) show(m *model) {
	if s.plan.show(m) {
		defer s.content.Refresh() // a note knows its height only once it has been given a width
	}
	say(s.aboutAttack, s.attack.kind().Summary())
	say(s.aboutRules, aboutRules(s.chosenRules()))
}

func aboutRules(rules election.Rules) string {
	switch rules {
	case election.Hardened:
		return "Reports are signed and claims endorsed, to withstand as many captured nodes as are tolerated."
	case election.Paper:
		return "A neighbour recomputes a node's role and centrality, from evidence that it takes on trust."
	default:
		return "Every node believes all that it is told."
	}
}
