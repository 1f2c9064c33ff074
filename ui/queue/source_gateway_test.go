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

func TestAGatewayIsNotGoodWhileItsServiceFailsOrItDropsRequests(t *testing.T) {
	for name, c := range map[string]struct {
		failed, rejected int
		want             view.Verdict
	}{"sound": {0, 0, view.Good}, "no replies": {100_000, 0, view.Open}, "full of late": {0, 50, view.Open}} {
		f := &gatewayFeed{countsFeed: newCountsFeed(nil)}
		for _, rejected := range []int{0, c.rejected} {
			scraped := &metrics.Snapshot{Failed: c.failed, State: metrics.State{StoreUp: true}}
			counts := scheduling.Counts{Arrived: 100_000 + rejected, Served: 100_000, Rejected: rejected}
			scraped.Classes = []metrics.Class{{Name: "all", Counts: counts}}
			f.last.Store(scraped)
			f.add(scraped.Live())
		}
		if v := f.view(nil); v.Verdict != c.want {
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
