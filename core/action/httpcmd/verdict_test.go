package httpcmd_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/shell"
)

func TestVerdictsAreFromTheDefendersSide(t *testing.T) {
	answering := func(status int) string {
		server := httptest.NewServer(
			http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }))
		t.Cleanup(server.Close)
		return "send --scheme off " + server.URL
	}
	// then accepts the first request, and gives every later one a status.
	then := func(status int) string {
		var seen atomic.Bool
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if seen.Swap(true) {
				w.WriteHeader(status)
			}
		}))
		t.Cleanup(server.Close)
		return "send --scheme off " + server.URL
	}
	imported := "import --curl 'curl " + strings.Fields(answering(401))[3] + "'"
	const transfer = `/transfer -d '{"from": "checking", "to": "savings", "amount": 600}'`
	for _, c := range []struct {
		steps  string // the last is judged
		want   view.Verdict
		failed bool
	}{
		{"send /ping", view.None, false},
		{"send /ping --skew=-5m", view.None, true},
		{"send /ping; replay", view.Good, true},
		{"send /ping --repeat 3", view.Good, true},
		{"send /ping --repeat 2 --skew=-5m", view.Open, true},
		{"send /ping; demo --window 10s --advance 15s; replay", view.Good, true},
		{"send /ping --scheme off; replay", view.Bad, false},
		{"send /ping --scheme paper; demo --restart-cache; replay", view.Bad, false},
		{"send " + transfer + " --scheme off --repeat 2", view.Bad, true}, // only the lack of money stops it
		{answering(200) + "; replay", view.Bad, false},
		{answering(401) + "; replay", view.Open, true}, // it refused the original too
		{"send /ping --skew=-5m; replay", view.Open, true},
		{answering(308) + " --repeat 2", view.Open, false}, // the original never ran
		{then(409) + "; replay", view.Good, true},
		{then(401) + "; replay -d changed", view.Good, true},
		{then(404) + "; replay", view.Open, true},    // as a second DELETE gets
		{then(422) + " --repeat 2", view.Open, true}, // as when only the lack of money stops it
		{imported + "; replay 1", view.Open, true},
		{imported + "; replay 1 -d changed", view.Open, true},
		{answering(429) + "; replay", view.Open, true},
		{answering(500) + "; replay", view.Open, true},
		{"drill", view.Good, false},
		{"drill --only replay --scheme paper", view.Open, false},
		{"drill --only replay --scheme off", view.Bad, true},
		{"drill /ping --key default --only replay", view.Open, false},
		{"drill /ping --key default --only replay --only late-replay", view.Open, false},
		{"demo --scheme off; drill /ping --only replay", view.Bad, true},
		{"load /ping --duration 20ms", view.None, false},
		{"load /nowhere --duration 20ms", view.Bad, true},
		{"size --memory 1GB --rate 10", view.Good, false},
		{"size --memory 1kB --rate 10000", view.Bad, true},
		{"demo --reset-bank", view.None, false},
	} {
		env := newEnv(t)
		var last view.View
		for step := range strings.SplitSeq(c.steps, "; ") {
			args, _ := shell.Split("http " + step)
			outcome := commandtest.Run(t.Context(), env, args)
			if outcome.Err != nil {
				t.Fatalf("%s: %v", c.steps, outcome.Err)
			}
			last = outcome.Result.View()
			if d, ok := outcome.Result.(*httpcmd.Delivery); ok {
				if story, _ := d.Story(); story.Events[len(story.Events)-1].Inconclusive != (last.Verdict == view.Open) {
					t.Errorf("%s: the stage does not agree with the verdict %q", c.steps, last.Verdict)
				}
			}
		}
		if last.Verdict != c.want || last.Failed != c.failed || len(last.Basis) == 0 {
			t.Errorf("%s: %q is %q, failed: %v, on the basis %q",
				c.steps, last.Sentence, last.Verdict, last.Failed, last.Basis)
		}
	}
}

func TestOneCopyOfSeveralIsNoBetterThanItsOriginalAllows(t *testing.T) {
	d := delivered(t, newEnv(t), "send", "/ping", "--repeat=2", "--skew=-5m")
	if alone, listed := d.Only(1).View().Verdict, d.VerdictOn(d.Responses[1]); alone != view.Open ||
		listed != view.Open {
		t.Errorf("the copy of a stale request is %q alone, and %q in a list", alone, listed)
	}
}

func TestAReplayProvesNothingIfItsOriginalGotNoAnswer(t *testing.T) {
	var up atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if !up.Swap(true) {
			panic(http.ErrAbortHandler)
		}
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer server.Close()
	env := newEnv(t)
	if commandtest.Run(t.Context(), env, []string{"http", "send", "--scheme=off", server.URL}).Err == nil {
		t.Fatal("the original was answered")
	}
	if v := delivered(t, env, "replay").View(); v.Verdict != view.Open {
		t.Errorf("%q is %q", v.Sentence, v.Verdict)
	}
}

func TestAShortWindowIsNotRoundedUpPastTheMemory(t *testing.T) {
	o := commandtest.Run(t.Context(), newEnv(t), strings.Fields("http size --memory 1060B --bytes 100 --rate 1"))
	if got := o.Result.(*httpcmd.WindowBounds).Longest; got != 10 {
		t.Errorf("the longest window is %v s, and 10.6 s fit", got)
	}
}
