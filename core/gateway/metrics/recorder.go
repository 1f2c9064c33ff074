package metrics

import (
	"log"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// maxScrapes bounds the scrapes under way, each of which takes the queue's lock.
const maxScrapes = 8

// A Recorder counts what a gateway's queue does not, and serves that with the
// gateway's [State]. It is safe for concurrent use.
type Recorder struct {
	state    func() State
	started  time.Time
	registry *prometheus.Registry

	unqueued atomic.Int64 // requests that were refused before the queue
	refusals *prometheus.CounterVec
	replies  [5]prometheus.Counter // 1xx to 5xx
	reloads  *prometheus.CounterVec
	loaded   *prometheus.GaugeVec
	timings  sync.Map // of *timing by class, for those that have had a request served
}

// A timing is the histograms of one class.
type timing struct{ wait, service prometheus.Histogram }

// NewRecorder returns a recorder that calls state for each scrape. The codes of
// refusals start at 0, since Prometheus sees no increase in a new series.
func NewRecorder(state func() State, codes []string) *Recorder {
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	r := &Recorder{
		state: state, started: time.Now(), registry: prometheus.NewRegistry(),
		refusals: counter(refusalsName, "Answers that the gateway gave in place of the service.", "code"),
		reloads:  counter("trustbench_reloads_total", "Attempts to read a file again.", "file", "result"),
		loaded: prometheus.NewGaugeVec(prometheus.GaugeOpts{
			Name: "trustbench_last_reload_ok", Help: "Whether the last attempt to read a file again put it in force.",
		}, []string{"file"}),
	}
	for _, code := range codes {
		r.refusals.WithLabelValues(code)
	}
	replies := counter(repliesName, "Replies of the service, by the range of their status.", "status")
	for i := range r.replies {
		r.replies[i] = replies.WithLabelValues(strconv.Itoa(i+1) + "xx")
	}
	r.registry.MustRegister(r.refusals, replies, r.reloads, r.loaded, unchecked(r.collect),
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return r
}

// Handler serves the metrics at [Path], and nothing else.
func (r *Recorder) Handler(complaints *log.Logger) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET "+Path,
		promhttp.HandlerFor(r.registry, promhttp.HandlerOpts{ErrorLog: complaints, MaxRequestsInFlight: maxScrapes}))
	return mux
}

// Waited notes that a request has got to the service.
func (r *Recorder) Waited(class string, d time.Duration) { r.timing(class).wait.Observe(d.Seconds()) }

// Ran notes how long the service and its reply took.
func (r *Recorder) Ran(class string, d time.Duration) { r.timing(class).service.Observe(d.Seconds()) }

// Replied counts a reply of the service. A status beyond 599 counts as 5xx, as RFC 9110 advises.
func (r *Recorder) Replied(status int) { r.replies[min(max(status/100, 1), len(r.replies))-1].Inc() }

// Refused counts an answer that the gateway gave itself, under one of its own codes.
func (r *Recorder) Refused(code string, reachedQueue bool) {
	r.refusals.WithLabelValues(code).Inc()
	if !reachedQueue {
		r.unqueued.Add(1)
	}
}

// Reloaded counts an attempt to read a file again, given the file's kind.
func (r *Recorder) Reloaded(file string, ok bool) {
	r.reloads.WithLabelValues(file, "ok").Add(oneIf(ok))
	r.reloads.WithLabelValues(file, "failed").Add(oneIf(!ok))
	r.loaded.WithLabelValues(file).Set(oneIf(ok))
}

func (r *Recorder) timing(class string) *timing {
	found, ok := r.timings.Load(class)
	if !ok {
		found, _ = r.timings.LoadOrStore(class, &timing{
			wait:    newHistogram(waitName, "How long requests waited before the service got them.", class),
			service: newHistogram(serviceName, "How long the service took, to the end of its reply.", class),
		})
	}
	return found.(*timing)
}

func newHistogram(name, help, class string) prometheus.Histogram {
	return prometheus.NewHistogram(prometheus.HistogramOpts{
		Name: name, Help: help, ConstLabels: prometheus.Labels{"class": class},
		Buckets: []float64{0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60},
	})
}

// collect also drops the histograms of the classes that the queue has forgotten.
func (r *Recorder) collect(out chan<- prometheus.Metric) {
	// They are listed before the state is read, or a class that came in between would seem forgotten.
	timings := make(map[string]*timing)
	for class, found := range r.timings.Range {
		timings[class.(string)] = found.(*timing)
	}
	state := r.state()
	stateWriter(out).write(state, r.started, r.unqueued.Load())
	for _, class := range state.Classes {
		if t, ok := timings[class.Name]; ok {
			out <- t.wait
			out <- t.service
			delete(timings, class.Name)
		}
	}
	for forgotten := range timings {
		r.timings.Delete(forgotten)
	}
}

// unchecked is a collector whose series change, so that it cannot describe them in advance.
type unchecked func(chan<- prometheus.Metric)

// Describe implements [prometheus.Collector].
func (unchecked) Describe(chan<- *prometheus.Desc) {}

// Collect implements [prometheus.Collector].
func (collect unchecked) Collect(out chan<- prometheus.Metric) { collect(out) }
