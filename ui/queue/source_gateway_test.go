package queue

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/gateway/metrics"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
)

// watchUntil plays frames until the headline holds a text.
func watchUntil(t *testing.T, tab *Tab, text string) {
	t.Helper()
	for end := time.Now().Add(time.Minute); !strings.Contains(tab.sentence(), text); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("the headline says %q, and never %q", tab.sentence(), text)
		}
		tab.monitor.frame(10 * time.Millisecond)
		tab.monitor.refresh()
	}
}

func TestARunningGatewayIsWatchedAtItsMetrics(t *testing.T) {
	tab, d, _ := open(t)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	ready, out := io.Pipe()
	env, ended := *d.Env, make(chan struct{})
	env.Out = out
	go func() {
		defer close(ended)
		out.CloseWithError(commandtest.Run(ctx, &env, []string{"serve", "--listen=127.0.0.1:0", "--metrics=0", "--workers=3"}).Err)
	}()
	var gateway struct{ URL, Metrics string }
	if err := json.NewDecoder(ready).Decode(&gateway); err != nil {
		t.Fatal(err)
	}
	runLine(t, d, "http send "+gateway.URL+"/ping --repeat 3")

	tab.choose(tab.gateway)
	tab.field("Metrics at").Type(gateway.Metrics)
	tab.Primary()
	watchUntil(t, tab, "served 1 of 1 request")
	basis := strings.Join(tab.monitor.Headline.Shown().Basis, ", ")
	if state := tab.monitor.player.state; state.Settings.Workers != 3 || !strings.Contains(basis, "2 more refused") {
		t.Errorf("the stage has %+v, on the basis %q", state.Settings, basis)
	}
	stop()
	<-ended
	watchUntil(t, tab, "could not be read")
	if verdict := tab.monitor.Headline.Shown().Verdict; verdict != view.Open {
		t.Errorf("a gateway that has gone has the verdict %v", verdict)
	}
}

func TestAGatewayIsNotGoodWhileRequestsGetNoGoodReply(t *testing.T) {
	const before = 1_000_000 // served well, in the months before the first reading
	for name, c := range map[string]struct {
		served, rejected, failed, refused, failedBefore int
		expires                                         time.Time
		want                                            string
	}{
		"sound":               {served: 200, failed: 1, refused: 5000, expires: time.Now().Add(time.Hour)},
		"quiet":               {},
		"a service that died": {served: 50, failed: 50, want: "Its service failed 50 of the latest 50."},
		"one that was dead":   {failedBefore: before / 2, want: "Its service failed 500,000 of those served."},
		"full of late":        {served: 10, rejected: 50, want: "It dropped 50 of the latest 60."},
		"no key":              {refused: 50, want: "Of late it has refused every request"},
		"an old certificate":  {expires: time.Now().Add(-time.Hour), want: "Its certificate has expired"},
	} {
		reading := func(served, rejected, failed, refused int) *metrics.Snapshot {
			s := &metrics.Snapshot{Failed: c.failedBefore + failed, Refused: refused}
			counts := scheduling.Counts{Arrived: before + served + rejected, Served: before + served, Rejected: rejected}
			s.StoreUp, s.CertificateExpires, s.Classes = true, c.expires, []metrics.Class{{Name: "all", Counts: counts}}
			return s
		}
		f := newGatewayFeed(nil)
		for _, s := range []*metrics.Snapshot{reading(0, 0, 0, 0), reading(c.served, c.rejected, c.failed, c.refused)} {
			f.note(s)
			f.add(s.Live())
		}
		if v := f.view(nil); (v.Verdict == view.Good) != (c.want == "") || !strings.HasPrefix(v.Sentence, c.want) {
			t.Errorf("%s is %v: %s", name, v.Verdict, v.Sentence)
		}
	}
}

func TestOpeningAnotherTraceClearsThePlan(t *testing.T) {
	tab, d, _ := open(t)
	tab.Show(runLine(t, d, "queue plan --class=all:0:10 --duration=5s --goal=p99=200ms"))
	if tab.plan.Headline.Outcome().Result == nil {
		t.Fatal("the plan is not on show")
	}
	path := filepath.Join(t.TempDir(), "times.csv")
	must(t, os.WriteFile(path, []byte("time_ms,path\n1,/\n2,/\n"), 0o600))
	tab.OpenTrace([]string{path})
	if tab.plan.Headline.Outcome().Result != nil {
		t.Error("the plan of another load can still be reported")
	}
}
