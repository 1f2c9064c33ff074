package queuecmd

import (
	"fmt"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
)

func TestEachResultStatesItsVerdict(t *testing.T) {
	const two = " --duration=60s --class=high:1:60 --class=low:0:"
	for line, want := range map[string]view.Verdict{
		"paper":                            view.Bad, // a fifth of high is dropped
		"sim --class=idle:0:0":             view.None,
		"sim" + two + "10":                 view.Good,
		"sim --policy=strict" + two + "80": view.Open, // high is protected at low's cost
		"sim --policy=fifo" + two + "80":   view.Bad,
		"sim" + two + "2000":               view.Open, // so it is in a flood

		"sim --class=all:0:200 --capacity=0 --timeout=0 --duration=5s": view.Open, // half still wait

		// Every attempt is served, after its client has gone.
		"sim --class=all:0:5 --patience=5ms":                                   view.Bad,
		"sim --class=all:0:1 --patience=5ms --retries=100 --backoff=fixed:10s": view.Bad,
		"compare --class=all:0:5 --patience=5ms":                               view.Bad,
		"plan --class=all:0:5 --patience=5ms --goal=p99=1s --max-workers=8":    view.Bad,
		// Attempts are dropped, and their calls succeed when they are tried again.
		"sim --class=all:0:60 --capacity=1":                                     view.Bad,
		"sim --class=all:0:60 --capacity=1 --retries=5 --backoff=exp:100ms":     view.Good,
		"compare --class=all:0:60 --capacity=1 --retries=5 --backoff=exp:100ms": view.Good,
		"sim --class=all:0:60 --capacity=1 --retries=5 --backoff=fixed:10m":     view.Open, // they have yet to be

		"compare" + two + "2000":                               view.Good,
		"compare --class=all:0:50 --duration=10s":              view.Open, // the policies cannot be told apart
		"compare --class=a:1:1 --class=b:1:900 --duration=20s": view.Bad,  // b matters as much as a
		"compare --class=all:-1:1000 --duration=10s":           view.Bad,
		"compare --class=all:0:1000 --duration=10s":            view.Bad,

		"plan --goal=served=1 --capacity=0 --timeout=0" + two + "140": view.Open, // it cannot be missed
		"plan --goal=served=0.9" + two + "10":                         view.Good,
		"plan --goal=served=0.497 --runs=2" + two + "140":             view.Open,
		"plan --goal=served=1 --max-workers=1" + two + "2000":         view.Bad,
	} {
		result, err := run(t.Context(), &action.Env{Progress: func(string, int64, int64) {}}, parseAction(t, strings.Fields(line)...))
		if err != nil {
			t.Fatal(err)
		}
		v := result.View()
		if v.Verdict != want || len(v.Basis) == 0 {
			t.Errorf("%s is %q on %q, want %q: %s", line, v.Verdict, v.Basis, want, v.Sentence)
		}
		if said := strings.Join(v.Advice(view.Window), " "); strings.Contains(v.Sentence+said, "--") {
			t.Errorf("%s names a flag in the window: %s", line, said)
		}
	}
}

func TestATraceThatCannotShowAFaultIsNotGood(t *testing.T) {
	// Twenty requests come together each second. The stamp has the second, and the row the rest.
	traceOf := func(row string) string {
		var text strings.Builder
		text.WriteString("time,took\n")
		for i := range 600 {
			fmt.Fprintf(&text, "%d%s\n", 1_700_000_000+i/20, row)
		}
		return fileOf(t, "trace.csv", text.String())
	}
	const plan = "plan --goal=p99=50ms --service-column=took:s"
	for _, c := range []struct {
		line, row string
		want      view.Verdict
	}{
		{plan, ".5,0.01", view.Good},
		{plan, ",0.01", view.Open}, // the bursts are lost
		{"plan --goal=p99=2s --timeout=5s --service-column=took:s", ",0.01", view.Good},
		{"plan --goal=served=0.99 --timeout=5s --patience=300ms --service-column=took:s", ",0.01", view.Open},
		{plan, ".5,0", view.Open}, // the work is
		{"replay --service-column=took:s", ".5,0", view.Open},
		{"replay --service-column=took:s", ".5,0.01", view.Good},
		{"replay --service-column=took:s --timeout=100ms", ".5,0.01", view.Bad},
		{"replay --service-column=took:s --timeout=100ms", ",0.01", view.Open}, // the same bursts, spread out
		{"replay --service-column=took:s --timeout=5s", ",0.01", view.Good},
		{"replay --service=fixed:10ms --columns=service=took:s", ".5,0", view.Good},
		{"replay --service-column=took:s --capacity=0 --timeout=0", ".5,9", view.Open},
		{"compare --service-column=took:s --capacity=0 --timeout=0", ".5,9", view.Open},
	} {
		if v := answer[action.Result](t, c.line, traceOf(c.row)).View(); v.Verdict != c.want {
			t.Errorf("%s on %q is %q, want %q: %s", c.line, c.row, v.Verdict, c.want, v.Sentence)
		}
	}
	timed := fileOf(t, "timed.csv", "time,took\n1700000000.25,0.01\n")
	v := answer[action.Result](t, "replay --columns=service=took:s", timed, traceOf(".5,-")).View()
	if v.Verdict != view.Open {
		t.Errorf("one service time in 601 is %q: %s", v.Verdict, v.Sentence)
	}
}
