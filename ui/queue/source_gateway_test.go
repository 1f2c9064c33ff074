package queue

import (
	"context"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/view"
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
