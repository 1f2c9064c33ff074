package queue

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/scheduling"
)

// A question is a command that is asked of a synthetic load or a trace.
type question struct {
	command  string
	settings settings // its own
	decides  []string // the source's settings that it has no use for
}

func runsSetting() setting { return setting{flag: "runs", label: "Seeds", kind: whole(""), usual: "5"} }

func compareQuestion() *question {
	return &question{command: "compare", settings: newSettings(runsSetting()), decides: []string{"policy"}}
}

func planQuestion() *question {
	return &question{command: "plan", decides: []string{"policy", "workers"}, settings: newSettings(
		setting{flag: "goal", label: "Goal", kind: anyText("p99=200ms,served=0.999"), text: "p99=200ms,served=0.999"},
		setting{flag: "policy", label: "Policy", kind: policy(), usual: "fifo"},
		setting{flag: "max-workers", label: "Most workers", kind: whole(""), usual: "10000"},
		runsSetting(),
	)}
}

// check takes the classes that a goal may name, or nil if they are not known.
func (q *question) check(classes []scheduling.Class) {
	q.settings.check(func(s settings) error {
		return cmp.Or(
			scheduling.Require(s.number("runs") >= 2, "runs", "an interval takes at least 2"),
			queuecmd.CheckGoal(s.text("goal"), classes), // ignored by a form that has none
		)
	})
}

// line returns the command that runs the source to its end. The server has none.
func (m *model) line() []string {
	if m.source == m.server {
		return nil
	}
	return m.lineOf(m.source.command, m.source.settings)
}

// asking returns the command that puts a question to the source.
func (m *model) asking(q *question) []string {
	return m.lineOf(q.command, slices.Concat(m.source.settings.without(q.decides...), q.settings))
}

func (m *model) lineOf(command string, all settings) []string {
	line := []string{"queue", command}
	if m.source == m.load {
		for _, class := range m.classes.texts() {
			line = append(line, "--class="+class)
		}
	}
	line = append(line, all.without(traceFile).arguments()...)
	if file := all.text(traceFile); strings.HasPrefix(file, "-") {
		line = append(line, "--", file)
	} else if file != "" {
		line = append(line, file)
	}
	return line
}

// fixed returns the values that a run cannot change as it goes.
func (m *model) fixed() (values []string) {
	for _, s := range slices.Concat(m.source.settings, slices.Concat(m.classes...)) {
		if !s.tunable {
			values = append(values, s.typed())
		}
	}
	return values
}

// traceKey returns the values that a trace is read with.
func (m *model) traceKey() (values []string) {
	for _, flag := range []string{traceFile, "service", "service-column", "rules", "speed"} {
		values = append(values, m.trace.settings.text(flag))
	}
	return values
}

// adopt sets the controls to match a command, and returns the question that it asks, if any.
func (m *model) adopt(made action.Action) (asked *question) {
	texts, classes := textsOf(made)
	switch made.(type) {
	case *queuecmd.Compare:
		asked = m.compare
	case *queuecmd.Plan:
		asked = m.plan
	}
	switch {
	case len(classes) > 0:
		m.source, m.classes = m.load, newClasses(classes)
	case texts[traceFile] != "":
		m.source = m.trace
	default:
		m.source = m.paper
	}
	all := m.source.settings
	if asked != nil {
		all = slices.Concat(all.without(asked.decides...), asked.settings)
	}
	for _, s := range all {
		s.text = cmp.Or(texts[s.flag], s.usual)
	}
	m.check()
	return asked
}

// textsOf returns the values of a parsed command by flag, as a user would type them.
func textsOf(made action.Action) (texts map[string]string, classes []string) {
	texts = map[string]string{}
	grammar := kong.Must(made, kong.NoDefaultHelp()).Model // it has been parsed once, so it is sound
	values := grammar.Positional
	for _, flag := range grammar.Flags {
		values = append(values, flag.Value)
	}
	for _, v := range values {
		switch value := v.Target.Interface().(type) {
		case []string:
			classes = value
		case time.Duration:
			texts[v.Name] = spanText(value)
		case float64:
			texts[v.Name] = numberText(value)
		default:
			texts[v.Name] = fmt.Sprint(value)
		}
	}
	return texts, classes
}

// conclude puts the end of a run on show, given the result of the present settings.
func (m *model) conclude(result action.Result) {
	switch r := result.(type) {
	case *queuecmd.PaperResult:
		m.put(&paperFeed{experiment: r.Experiment})
	case *queuecmd.SimResult:
		m.put(&simFeed{simulator: r.Simulator, result: r, load: queuecmd.Load{Classes: r.Simulator.Classes(), Span: r.Simulator.Now()}})
	case *queuecmd.ReplayResult:
		m.loaded, m.loadedFor = r.Load, m.traceKey()
		m.put(&simFeed{simulator: r.Simulator, result: r.SimResult, load: r.Load})
	}
}

// isPaper reports whether the experiment has the settings of Table 1.
func (m *model) isPaper() bool {
	return m.paper.settings.valid() && paperSetup(m.paper.settings) == scheduling.PaperSetup()
}
