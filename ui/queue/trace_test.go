package queue

import (
	"os"
	"path/filepath"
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
	const mean = "The mean service time is 6,000 ms"
	tab, d, _ := open(t)
	tab.runTrace(map[string]string{traceFile: writeTemp(t, "a.log", burstLog), "service-column": "request_time"})
	if d.Settle(); !strings.Contains(tab.remark.Text, mean) {
		t.Errorf("the monitor says %q", tab.remark.Text)
	}
	plan := tab.answers[1]
	tab.turnTo(plan.item)
	tab.Primary()
	if d.Settle(); !strings.HasSuffix(tab.headline.Text(), "takes 3 workers.") || !strings.HasPrefix(plan.view.Notes[0], mean) {
		t.Errorf("the plan says %q, with %q", tab.headline.Text(), plan.view.Notes)
	}
}

func TestRulesThatTheTraceCannotMeetAreRefused(t *testing.T) {
	tab, d, _ := open(t)
	rulesFile := writeTemp(t, "r.toml", "session = [{name = 'gold', key = 'k', level = 1}]")
	tab.runTrace(map[string]string{traceFile: writeTemp(t, "a.log", burstLog), "service": "exp:1ms", "rules": rulesFile})
	d.Settle()
	if len(d.Errors) != 1 || !strings.Contains(d.Errors[0].Error(), `"key" for rule "gold"`) || tab.hasResult() {
		t.Errorf("errors %v, and a result: %v", d.Errors, tab.hasResult())
	}
}
