package metrics

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"

	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/scheduling"
)

// maxScrape leaves room for twice the classes that a rules file may have, in bytes.
const maxScrape = 32 << 20

// ErrNotAGateway says that something answered a scrape, but not with a gateway's metrics.
var ErrNotAGateway = errors.New("this is not the metrics address of a gateway")

// A Snapshot is a gateway's metrics at one moment. Its classes are in order of
// level, the highest first.
//
// Counts only grow, so a rate is the difference of two snapshots, class by class.
// They start again when Started changes, and for a class that has been absent.
type Snapshot struct {
	State
	Started time.Time
	Refused int // requests that never reached the queue
	Failed  int // requests that got a worker, and from the service a 5xx or no reply

	// By class, for those that have had a request served.
	Waits, ServiceTimes map[string]Histogram
}

// A Histogram sums up durations.
type Histogram struct {
	Count   int
	Seconds float64  // their sum
	Buckets []Bucket // by rising bound; longer durations are only in Count
}

// A Bucket counts the durations up to a bound, those of the buckets before it too.
type Bucket struct {
	UpTo  time.Duration
	Count int
}

// Scrape reads a running gateway's metrics. The address is their URL, or a host
// and a port, or a bare port on loopback. No error repeats it, since it may hold a password.
func Scrape(ctx context.Context, client *http.Client, address string) (*Snapshot, error) {
	if address = strings.TrimSpace(address); !strings.Contains(address, "://") {
		address = "http://" + Address(address)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil || request.URL.Hostname() == "" {
		return nil, errors.New("the metrics address must be a URL, or a host and a port such as 127.0.0.1:9464")
	}
	if request.URL.Path == "" || request.URL.Path == "/" {
		request.URL.Path = Path
	}
	response, err := client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return nil, fmt.Errorf("reading the metrics: %w", failure.Err)
	} else if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%w: it answers with status %d", ErrNotAGateway, response.StatusCode)
	}
	return read(response.Body)
}

func read(r io.Reader) (*Snapshot, error) {
	parser := expfmt.NewTextParser(model.UTF8Validation)
	parsed, err := parser.TextToMetricFamilies(input.Limit(r, maxScrape, "a gateway's metrics"))
	if _, malformed := errors.AsType[expfmt.ParseError](err); malformed {
		return nil, fmt.Errorf("%w: its answer is not in the format of Prometheus", ErrNotAGateway)
	} else if err != nil {
		return nil, fmt.Errorf("reading the metrics: %w", err)
	}
	f := families(parsed)
	for _, name := range [...]string{requestsName, waitingName, policyName, workersName, runningName, startName} {
		if len(f[name].GetMetric()) == 0 {
			return nil, fmt.Errorf("%w: it has no %s", ErrNotAGateway, name)
		}
	}
	return f.snapshot(), nil
}

// families is the metrics of one scrape, by name.
type families map[string]*dto.MetricFamily

func (f families) snapshot() *Snapshot {
	s := &Snapshot{
		State: State{StoreUp: f.gauge(storeName) == 1, Keys: int(f.gauge(keysName)), Queue: Queue{
			Policy:  scheduling.Policy(label(f[policyName].GetMetric()[0], "policy")),
			Workers: int(f.gauge(workersName)), Running: int(f.gauge(runningName)),
			Capacity: int(f.gauge(capacityName)), Timeout: duration(f.gauge(timeoutName)),
			Overloaded: f.gauge(overloadedName) == 1, Classes: f.classes(),
		}},
		Started: time.Unix(0, 0).Add(duration(f.gauge(startName))).Round(time.Millisecond),
		Waits:   f.histograms(waitName), ServiceTimes: f.histograms(serviceName),
	}
	if expiry := f.gauge(expiryName); expiry != 0 {
		s.CertificateExpires = time.Unix(int64(expiry), 0)
	}
	for _, series := range f[requestsName].GetMetric() {
		if label(series, "outcome") == refused {
			s.Refused = int(series.GetCounter().GetValue())
		}
	}
	for _, series := range f[refusalsName].GetMetric() {
		if strings.HasPrefix(label(series, "code"), "upstream-") {
			s.Failed += int(series.GetCounter().GetValue())
		}
	}
	for _, series := range f[repliesName].GetMetric() {
		if label(series, "status") == "5xx" {
			s.Failed += int(series.GetCounter().GetValue())
		}
	}
	return s
}

func (f families) classes() []Class {
	var classes []Class
	places := make(map[string]int)
	for _, series := range f[waitingName].GetMetric() {
		name, waiting := label(series, "class"), int(series.GetGauge().GetValue())
		places[name] = len(classes)
		classes = append(classes, Class{Name: name, Counts: scheduling.Counts{Arrived: waiting, Left: waiting}})
	}
	for _, series := range f[levelName].GetMetric() {
		if place, ok := places[label(series, "class")]; ok {
			classes[place].Level = series.GetGauge().GetValue()
		}
	}
	for _, series := range f[requestsName].GetMetric() {
		place, ok := places[label(series, "class")]
		if !ok {
			continue
		}
		counts := &classes[place].Counts
		if count := outcomes(counts)[label(series, "outcome")]; count != nil {
			*count = int(series.GetCounter().GetValue())
			counts.Arrived += *count
		}
	}
	slices.SortFunc(classes, func(a, b Class) int {
		return cmp.Or(cmp.Compare(b.Level, a.Level), cmp.Compare(a.Name, b.Name))
	})
	return classes
}

func (f families) histograms(name string) map[string]Histogram {
	byClass := make(map[string]Histogram)
	for _, series := range f[name].GetMetric() {
		told := series.GetHistogram()
		h := Histogram{Count: int(told.GetSampleCount()), Seconds: told.GetSampleSum()}
		for _, bucket := range told.GetBucket() {
			if bound := bucket.GetUpperBound(); !math.IsInf(bound, 1) {
				h.Buckets = append(h.Buckets, Bucket{duration(bound), int(bucket.GetCumulativeCount())})
			}
		}
		byClass[label(series, "class")] = h
	}
	return byClass
}

// gauge returns the value of a gauge that has no labels, or 0 if it is absent.
func (f families) gauge(name string) float64 {
	if all := f[name].GetMetric(); len(all) > 0 {
		return all[0].GetGauge().GetValue()
	}
	return 0
}

func label(series *dto.Metric, name string) string {
	for _, pair := range series.GetLabel() {
		if pair.GetName() == name {
			return pair.GetValue()
		}
	}
	return ""
}

func duration(seconds float64) time.Duration {
	return time.Duration(math.Round(seconds * float64(time.Second)))
}
