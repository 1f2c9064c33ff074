package queue

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func writeTemp(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// Three requests came together, and ended seconds apart.
const burstLog = `::1 - - [01/Jan/2026:00:00:03 +0000] "GET /a HTTP/1.1" 200 5 3.000
::1 - - [01/Jan/2026:00:00:06 +0000] "GET /a HTTP/1.1" 200 5 6.000
::1 - - [01/Jan/2026:00:00:09 +0000] "GET /a HTTP/1.1" 200 5 9.000
`

func TestAnNginxLogIsPlannedFromItsArrivalsAndShowsItsServiceTime(t *testing.T) {
	const mean = "mean service time 6,000 ms"
	tab, d, _ := open(t)
	basis := func() []string { return tab.Front().Headline.Shown().Basis }
	runTrace(tab, writeTemp(t, "a.log", burstLog), "or its column", "request_time")
	if d.Settle(); !slices.Contains(basis(), mean) {
		t.Errorf("the monitor says %q", basis())
	}
	tab.TurnTo(tab.plan.Page)
	tab.Primary()
	if d.Settle(); !strings.Contains(tab.sentence(), "takes 3 workers.") || !slices.Contains(basis(), mean) {
		t.Errorf("the plan says %q, with %q", tab.sentence(), basis())
	}
}

func TestRulesThatTheTraceCannotMeetAreRefused(t *testing.T) {
	tab, d, _ := open(t)
	rulesFile := writeTemp(t, "r.toml", "session = [{name = 'gold', key = 'k', level = 1}]")
	runTrace(tab, writeTemp(t, "a.log", burstLog), "Service time", "exp:1ms", "Rules file", rulesFile)
	d.Settle()
	if len(d.Errors) != 1 || !strings.Contains(d.Errors[0].Error(), `"key" for rule "gold"`) || tab.monitor.command.answers(tab.source) {
		t.Errorf("errors %v, and a result: %v", d.Errors, tab.monitor.command.answers(tab.source))
	}
}
