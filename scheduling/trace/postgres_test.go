package trace_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/scheduling/trace"
)

// postgres writes lines that are each a session, the seconds after noon, and a message.
func postgres(lines ...string) string {
	var log strings.Builder
	for _, line := range lines {
		part := strings.SplitN(line, " ", 3)
		fmt.Fprintf(&log, `{"timestamp":"2026-01-01 12:00:%s UTC","user":"ann","dbname":"shop","pid":%s,`+
			`"error_severity":"LOG","message":%q}`+"\n", part[1], part[0], part[2])
	}
	return log.String()
}

func TestTheStepsOfAStatementAreOneRequest(t *testing.T) {
	for want, log := range map[string]string{
		"[0s+15ms/1 1ms+3ms/0]": postgres(
			"1 00.001 duration: 1.000 ms  parse <unnamed>: (select 1)",
			"2 00.002 duration: 1.000 ms  bind S_1: update t",
			"1 00.004 duration: 2.000 ms  bind <unnamed>: (select 1)",
			"2 00.005 duration: 2.000 ms  execute S_1: update t",
			"1 00.020 duration: 12.000 ms  execute <unnamed>: (select 1)"),
		// Only the slow steps are logged.
		"[0s+100ms/1 100ms+100ms/0 200ms+100ms/1 5s+100ms/1]": postgres(
			"1 00.100 duration: 100.000 ms  bind a: SELECT 1", "1 00.200 duration: 100.000 ms  execute b: DELETE",
			"1 00.300 duration: 100.000 ms  bind a: SELECT 1", "1 05.100 duration: 100.000 ms  execute a: SELECT 1"),
		// With log_statement, a duration does not repeat its statement.
		"[0s+9ms/1 10ms+5ms/1]": postgres(
			"1 00.001 duration: 1.000 ms  bind a: SELECT 1", "1 00.001 execute a: SELECT 1",
			"1 00.009 duration: 8.000 ms",
			"1 00.010 statement: -- why\nSELECT 2", "1 00.015 duration: 5.000 ms  plan:\nQuery Text: SELECT 2",
			"1 00.015 duration: 5.000 ms"),
	} {
		got := readWith(t, log, withRules("content = [{method = 'SELECT', path = '/shop', key = 'ann', level = 1}]"))
		var played []string
		for _, a := range recorded(got) {
			played = append(played, fmt.Sprintf("%v+%v/%d", a.At, a.Service, a.Class))
		}
		if fmt.Sprint(played) != want || got.Skipped > 0 || tenantsOf(got)["ann"] != got.Len() {
			t.Errorf("got %v, want %s; skipped %v", played, want, got.FirstSkipped)
		}
	}
}

func TestARotationBetweenStepsLeavesNoMark(t *testing.T) {
	lines := slices.Collect(strings.Lines(sample("burst/postgresql.json")))
	want := recorded(must(read(strings.Join(lines, ""), "")))
	for cut := range lines {
		got, err := readFiles(trace.Options{}, strings.Join(lines[cut:], ""), strings.Join(lines[:cut], ""))
		if err != nil || !slices.Equal(recorded(got), want) {
			t.Errorf("cut at line %d: %v", cut, err)
		}
	}
}

func TestAZoneIsPlacedByItsSession(t *testing.T) {
	began := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	const line = `{"timestamp":%q,"session_id":"%x.1","session_start":%q,"error_severity":"LOG",` +
		`"message":"duration: 500.000 ms  statement: SELECT 1"}`
	for _, c := range [][2]string{
		{"2026-03-01 20:00:00 CST", "2026-04-01 20:00:01.000 CST"}, {"2026-03-01 06:00:00 CST",
			"2026-04-01 07:00:01.000 CDT"},
		{"2026-03-01 13:00:00 CET", "2026-04-01 14:00:01.000 CEST"}, {"2026-03-01 12:00:00 GMT",
			"2026-04-01 13:00:01.000 BST"},
		{"2026-03-01 23:00:00 AEDT", "2026-04-01 22:00:01.000 AEST"}, {"2026-03-01 17:30:00 IST",
			"2026-04-01 17:30:01.000 IST"},
		{"2026-03-01 09:00:00 -03", "2026-04-01 09:00:01.000 -03"},
	} {
		got := readWith(t, fmt.Sprintf(line, c[1], began.Unix(), c[0]), trace.Options{})
		if want := began.AddDate(0, 1, 0).Add(500 * ms); !got.Start().Equal(want) {
			t.Errorf("%s: %v, want %v", c[1], got.Start(), want)
		}
	}
}
