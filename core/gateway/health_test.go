package gateway_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/internal/mask"
)

func TestADrainFinishesQueuedRequestsAndTakesNoMore(t *testing.T) {
	proceed := make(chan struct{})
	f := newFront(t, newService(t, func(http.ResponseWriter, *http.Request) { <-proceed }))
	first, second := f.get("/"), f.get("/")
	eventually(t, "one runs and one waits", func() bool {
		classes := f.queue.Scheduler().Snapshot(0).Classes
		return len(classes) == 1 && classes[0].Counts.Left == 1
	})
	go f.stop()
	eventually(t, "it drains", func() bool { return health(t, f.URL()) == "503 draining" })
	read(t, f.get("/")).want(t, 503, "overloaded")
	close(proceed)
	read(t, first).want(t, 200, "")
	read(t, second).want(t, 200, "")
}

func TestADrainHasAnEnd(t *testing.T) {
	began := make(chan struct{})
	f := newFront(t, newService(t, func(_ http.ResponseWriter, r *http.Request) {
		close(began)
		<-r.Context().Done()
	}), func(c *gateway.Config) { c.Drain = time.Millisecond })
	conn := f.get("/")
	<-began
	f.stop()
	if n, err := conn.Read(make([]byte, 1)); err == nil {
		t.Errorf("the connection is open, and gave %d bytes", n)
	}
}

func TestHealthTellsOfAStoreThatCannotVouch(t *testing.T) {
	t.Parallel()
	f := newFront(t, newService(t, func(http.ResponseWriter, *http.Request) { t.Error("a health check reached the service") }))
	if got := health(t, f.URL()); got != "200 ok" {
		t.Errorf("got %s", got)
	}
	eventually(t, "it tells", func() bool {
		f.store.Flush()
		return health(t, f.URL()) == "503 store-unavailable"
	})
	eventually(t, "it recovers", func() bool { return health(t, f.URL()) == "200 ok" })
}

func TestTheLogTellsOutcomesAndNoCredential(t *testing.T) {
	f := newFront(t, newService(t, func(http.ResponseWriter, *http.Request) {}))
	read(t, f.write("POST", "/a%0A%2fb?token=hush", "hush", "Authorization: hush\r\nCookie: hush\r\nContent-Length: 4\r\n\r\nhush")).want(t, 200, "")
	read(t, f.write("POST", "/c/Xq7hushZ9k2", "hush", "Content-Length: 4\r\n\r\nrush")).want(t, 401, "bad-digest")
	f.stop()
	type line struct {
		Msg, Path, Key, Code string
		Status               int
	}
	var got []line
	for text := range strings.Lines(f.log.String()) {
		var l line
		must(t, json.Unmarshal([]byte(text), &l))
		if got = append(got, l); strings.Contains(text, "hush") {
			t.Errorf("a credential is in %s", text)
		}
	}
	want := []line{{Msg: "listening"}, {"request", "/a%0A%2fb", "teller", "", 200}, {"request", "/c/" + mask.Hidden, "", "bad-digest", 401}, {Msg: "draining"}, {Msg: "stopped"}}
	if len(got) != len(want) || slices.ContainsFunc(want, func(l line) bool { return !slices.Contains(got, l) }) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
