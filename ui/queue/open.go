package queue

import (
	"path/filepath"
	"strings"

	"github.com/trustbench/trustbench/scheduling/rules"
)

// Browse implements [desk.Opener]: it asks for a trace, or on the Rules page for rules.
func (t *Tab) Browse() {
	if t.onRulesPage() {
		t.rules.Browse()
	} else {
		t.browseTrace()
	}
}

// browseTrace offers every file, since a log may be called anything.
func (t *Tab) browseTrace() { t.desk.ChooseFile(nil, t.Open) }

// Open implements [desk.Opener]. A trace is run as soon as its service time is known.
func (t *Tab) Open(path string) {
	if strings.EqualFold(filepath.Ext(path), ".toml") {
		t.turnTo(t.rulesPage)
		t.rules.Open(path)
		return
	}
	t.desk.OnOpened(path)
	t.leaveSample()
	t.runTrace(map[string]string{traceFile: path})
}

// runTrace gives the trace's settings new texts, by flag, and reads it afresh. If
// it lacks a service time, it asks for that instead.
func (t *Tab) runTrace(texts map[string]string) {
	m := t.model
	t.working.Abandon()
	for flag, text := range texts {
		m.trace.settings.find(flag).text = text
	}
	m.loadedFor = nil // the files may have changed
	m.choose(m.trace)
	t.remember()
	if t.asked() != nil {
		t.turned()
	} else {
		t.turnTo(t.monitor)
	}
	if service := m.trace.settings.find("service"); service.problem != "" {
		t.focus(service)
	} else if m.valid() && !m.lacksTrace() {
		t.run()
		t.refresh()
	}
}

// applyRules gives the editor's rules to the trace, if that is the source, and
// otherwise to the embedded server: the other sources have nothing to classify.
func (t *Tab) applyRules(path string, r *rules.Rules) {
	m := t.model
	if m.source == m.trace {
		t.runTrace(map[string]string{"rules": path})
		return
	}
	if err := m.queue().SetRules(r); err != nil {
		t.desk.Fail(err)
		return
	}
	m.choose(m.server)
	t.turnTo(t.monitor)
	t.desk.Status("The embedded server now classifies by these rules.")
}
