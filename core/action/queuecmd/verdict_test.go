package queuecmd

import (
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
		"compare --class=all:0:1000 --duration=10s":            view.Bad,

		"plan --goal=served=0.9" + two + "10":                 view.Good,
		"plan --goal=served=0.497 --runs=2" + two + "140":     view.Open,
		"plan --goal=served=1 --max-workers=1" + two + "2000": view.Bad,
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
