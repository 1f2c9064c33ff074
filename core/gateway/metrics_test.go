package gateway_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/core/gateway/metrics"
	"github.com/trustbench/trustbench/internal/httpjson"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/rules"
)

// newWatchedFront returns a front with metrics. Its service keeps /hold until release is called.
func newWatchedFront(t *testing.T) (f *front, release func()) {
	held := make(chan struct{})
	service := newService(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/hold":
			<-held
		case "/problem":
			httpjson.Problem(w, http.StatusConflict, r.URL.RawQuery, "the service's own")
		case "/broken":
			w.WriteHeader(http.StatusInternalServerError)
		case "/abort":
			panic(http.ErrAbortHandler)
		}
	})
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	f = newFront(t, service, func(c *gateway.Config) { c.Metrics = listener })
	release = sync.OnceFunc(func() { close(held) })
	t.Cleanup(release)
	return f, release
}

// reloadRules gives each name a class, for the path of that name, at rising levels.
func (f *front) reloadRules(names ...string) {
	text := "[weights]\ncontent = 1\n"
	for i, name := range names {
		text += fmt.Sprintf("[[content]]\nname = %q\npath = '/%[1]s'\nlevel = %d\n", name, i+1)
	}
	f.Reload(gateway.Files{Rules: func() (*rules.Rules, error) { return rules.Parse(text) }})
}

func (f *front) configure(policy scheduling.Policy, capacity int, timeout time.Duration) {
	config := f.queue.Scheduler().Config()
	config.Policy, config.Capacity, config.Timeout = policy, capacity, timeout
	must(f.t, f.queue.Scheduler().Configure(config))
}

// arrive sends a request, and waits until the queue has it.
func (f *front) arrive(target string) net.Conn {
	before := f.counts().Arrived
	conn := f.get(target)
	eventually(f.t, target+" arrives", func() bool { return f.counts().Arrived > before })
	return conn
}

func (f *front) scrape() *metrics.Snapshot {
	f.t.Helper()
	snapshot, err := metrics.Scrape(f.t.Context(), http.DefaultClient, f.MetricsURL())
	must(f.t, err)
	return snapshot
}

func (f *front) metricsText() string {
	response, err := http.Get(f.MetricsURL())
	must(f.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(f.t, err)
	return string(text)
}

func TestAScrapeAndTheLogTellEveryOutcome(t *testing.T) {
	t.Parallel()
	f, release := newWatchedFront(t)
	f.reloadRules("low", "high")
	f.configure(scheduling.Strict, 2, 0)
	running, late, withdrawn := f.arrive("/hold"), f.arrive("/low"), f.arrive("/low")
	read(t, f.get("/high")).want(t, http.StatusServiceUnavailable, "overloaded")
	must(t, withdrawn.Close())
	eventually(t, "it is withdrawn", func() bool { return f.counts().Cancelled == 1 })
	f.configure(scheduling.Strict, 2, time.Nanosecond)
	read(t, late).want(t, http.StatusServiceUnavailable, "overloaded")
	f.configure(scheduling.Strict, 2, time.Hour)
	waiting, since := f.arrive("/high"), time.Now()
	read(t, f.write(http.MethodGet, "/high", "", "Content-Type: unsigned\r\n\r\n")).want(t, 401, "uncovered")
	health(t, f.URL())
	eventually(t, "the refusal is counted", func() bool { return f.scrape().Refused == 1 })

	got := f.scrape()
	want := metrics.State{StoreUp: true, Keys: 1, Queue: metrics.Queue{
		Policy: scheduling.Strict, Workers: 1, Capacity: 2, Timeout: time.Hour, Running: 1,
		Classes: []metrics.Class{
			{Name: "high", Level: 2, Counts: scheduling.Counts{Arrived: 2, Rejected: 1, Left: 1}},
			{Name: "low", Level: 1, Counts: scheduling.Counts{Arrived: 2, TimedOut: 1, Cancelled: 1}},
			{Name: "unmatched", Counts: scheduling.Counts{Arrived: 1, Served: 1}},
		},
	}}
	if !reflect.DeepEqual(got.State, want) || got.Refused != 1 || got.Started.After(since) || got.Started.Year() < 2020 {
		t.Errorf("scraped\n%+v, want\n%+v", got, want)
	}
	held := time.Since(since)
	release()
	read(t, running).want(t, http.StatusOK, "")
	read(t, waiting).want(t, http.StatusOK, "")
	eventually(t, "both are timed", func() bool {
		got = f.scrape()
		return got.ServiceTimes["high"].Count+got.ServiceTimes["unmatched"].Count == 2
	})
	wait := got.Waits["high"]
	if wait.Count != 1 || wait.Seconds < held.Seconds() || got.ServiceTimes["unmatched"].Seconds < held.Seconds() {
		t.Errorf("after %v the waits are %+v, and the service times %+v", held, got.Waits, got.ServiceTimes)
	}
	for _, bucket := range wait.Buckets {
		if (bucket.Count == 1) != (wait.Seconds <= bucket.UpTo.Seconds()) {
			t.Errorf("a wait of %v s gave %+v", wait.Seconds, bucket)
		}
	}

	f.stop()
	var classes []string
	for text := range strings.Lines(f.log.String()) {
		var line struct {
			Class    string
			Status   int
			Wait     *int64 `json:"wait_us"`
			Duration int64  `json:"duration_us"`
		}
		must(t, json.Unmarshal([]byte(text), &line))
		switch {
		case (line.Class == "") != (line.Wait == nil):
			t.Errorf("a class and a wait go together: %s", text)
		case line.Class == "":
			continue
		case *line.Wait > line.Duration, line.Class == "low" && *line.Wait == 0,
			line.Class == "high" && line.Status == http.StatusOK && math.Abs(float64(*line.Wait)-wait.Seconds*1e6) > 1:
			t.Errorf("the wait is wrong: %s", text)
		}
		classes = append(classes, line.Class)
	}
	if slices.Sort(classes); !slices.Equal(classes, []string{"high", "high", "low", "low", "unmatched"}) {
		t.Errorf("the log has the classes %q", classes)
	}
}

func TestTheServicesOwnCodesAreNoLabels(t *testing.T) {
	t.Parallel()
	f, _ := newWatchedFront(t)
	read(t, f.get("/problem?replay")).want(t, http.StatusConflict, "replay")
	read(t, f.get("/problem?chosen")).want(t, http.StatusConflict, "chosen")
	read(t, f.get("/abort")).want(t, http.StatusBadGateway, "upstream-failed")
	for _, want := range []string{
		`replies_total{status="4xx"} 2`, `refusals_total{code="upstream-failed"} 1`, `replies_total{status="5xx"} 0`,
		`refusals_total{code="replay"} 0`, `requests_total{class="",outcome="refused"} 0`,
	} {
		eventually(t, "the metrics have "+want, func() bool { return strings.Contains(f.metricsText(), want) })
	}
	if failed := f.scrape().Failed; failed != 1 {
		t.Errorf("%d requests count as failed by the service, want 1", failed)
	}
	read(t, f.get("/broken"))
	eventually(t, "a 5xx counts as a failure too", func() bool { return f.scrape().Failed == 2 })
	if strings.Contains(f.metricsText(), "chosen") {
		t.Error("a reply has chosen a label")
	}
}

func TestWaitingRequestsOutliveTheirRulesAndLabelsDoNot(t *testing.T) {
	t.Parallel()
	f, release := newWatchedFront(t)
	f.configure(scheduling.Adaptive, 0, 0)
	f.reloadRules("old")
	running, waiting := f.arrive("/hold"), f.arrive("/old")
	for _, name := range []string{"a", "b", "c"} {
		f.reloadRules(name)
	}
	wantClasses := func(want string) {
		t.Helper()
		var got []string
		for _, class := range f.scrape().Classes {
			got = append(got, fmt.Sprintf("%s %d/%d", class.Name, class.Counts.Served, class.Counts.Arrived))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("the classes are %q, want %s", got, want)
		}
	}
	wantClasses("c 0/0, old 0/1, unmatched 1/1")
	release()
	read(t, running).want(t, http.StatusOK, "")
	read(t, waiting).want(t, http.StatusOK, "")
	wantClasses("c 0/0, old 1/1, unmatched 1/1")

	for n := range 20 {
		name := fmt.Sprint("n", n)
		f.reloadRules(name)
		read(t, f.get("/"+name)).want(t, http.StatusOK, "")
	}
	wantClasses("n18 1/1, n19 1/1, unmatched 1/1")
	if got := f.scrape(); len(got.Waits) != 2+1 {
		t.Errorf("the histograms are %v", got.Waits)
	}
}

func TestScrapeTakesAnAddressAsTypedAndKnowsAStranger(t *testing.T) {
	t.Parallel()
	f, _ := newWatchedFront(t)
	origin := strings.TrimSuffix(f.MetricsURL(), metrics.Path)
	address := strings.TrimPrefix(origin, "http://")
	port := strings.TrimPrefix(address, "127.0.0.1:")
	for _, typed := range []string{origin, origin + "/", address, address + metrics.Path, ":" + port, port + " "} {
		if _, err := metrics.Scrape(t.Context(), http.DefaultClient, typed); err != nil {
			t.Errorf("%q: %v", typed, err)
		}
	}
	says := func(text string) string {
		return newService(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, text) })
	}
	for _, stranger := range []string{f.URL(), origin + "/other", says("<html>"), says("go_goroutines 7")} {
		if _, err := metrics.Scrape(t.Context(), http.DefaultClient, stranger); !errors.Is(err, metrics.ErrNotAGateway) {
			t.Errorf("%s: %v", stranger, err)
		}
	}
	for _, wrong := range []string{"", "http://me:hush@/", "http://me:hush@[", "ftp://" + address + "?token=hush"} {
		_, err := metrics.Scrape(t.Context(), http.DefaultClient, wrong)
		if err == nil || strings.Contains(err.Error(), "hush") {
			t.Errorf("%q: %v", wrong, err)
		}
	}
}
