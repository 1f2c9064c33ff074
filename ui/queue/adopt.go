package queue

import (
	"cmp"
	"encoding"
	"fmt"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/scheduling/sim"
)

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
		case []sim.Stream:
			for _, s := range value {
				text, _ := s.MarshalText()
				classes = append(classes, string(text))
			}
		case encoding.TextMarshaler:
			text, _ := value.MarshalText()
			texts[v.Name] = string(text)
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
		m.put(&simFeed{simulator: r.Simulator, result: r, load: queuecmd.Load{Load: sim.Load{Classes: r.Simulator.Classes(), Span: r.Simulator.Now()}}})
	case *queuecmd.ReplayResult:
		m.loaded, m.loadedFor = r.Load, m.traceKey()
		m.put(&simFeed{simulator: r.Simulator, result: r.SimResult, load: r.Load})
	}
}
