package metrics

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

// A stateWriter turns a [State] into metrics. The queue counts its own requests,
// so these cost a request nothing, and in every scrape they add up.
type stateWriter chan<- prometheus.Metric

func (w stateWriter) write(s State, started time.Time, refusals int64) {
	w.gauge(startName, "When the gateway started, in Unix time.", float64(started.UnixMilli())/1000)
	w.gauge(storeName, "Whether the nonce store can vouch for new requests.", oneIf(s.StoreUp))
	w.gauge(keysName, "Keys that the guard checks signatures with.", float64(s.Keys))
	if !s.CertificateExpires.IsZero() {
		w.gauge(expiryName, "When the TLS certificate ends, in Unix time.", float64(s.CertificateExpires.Unix()))
	}
	w.gauge(workersName, "How many requests may run at once.", float64(s.Workers))
	w.gauge(runningName, "Requests that hold a worker.", float64(s.Running))
	w.gauge(capacityName, "How many requests may wait; 0 means no limit.", float64(s.Capacity))
	w.gauge(timeoutName, "How long a request may wait; 0 means no limit.", s.Timeout.Seconds())
	w.gauge(overloadedName, "Whether the adaptive policy is in its order for overload.", oneIf(s.Overloaded))

	policy := describe(policyName, "The queue's policy.", "policy")
	w <- prometheus.MustNewConstMetric(policy, prometheus.GaugeValue, 1, string(s.Policy))

	requests := describe(requestsName, "Requests, by what became of them.", "class", "outcome")
	waiting := describe(waitingName, "Requests that wait for a worker.", "class")
	level := describe(levelName, "The weighted level of a class.", "class")
	w <- prometheus.MustNewConstMetric(requests, prometheus.CounterValue, float64(refusals), "", refused)
	for _, class := range s.Classes {
		for outcome, count := range outcomes(&class.Counts) {
			w <- prometheus.MustNewConstMetric(requests, prometheus.CounterValue, float64(*count), class.Name, outcome)
		}
		w <- prometheus.MustNewConstMetric(waiting, prometheus.GaugeValue, float64(class.Counts.Left), class.Name)
		w <- prometheus.MustNewConstMetric(level, prometheus.GaugeValue, class.Level, class.Name)
	}
}

func (w stateWriter) gauge(name, help string, value float64) {
	w <- prometheus.MustNewConstMetric(describe(name, help), prometheus.GaugeValue, value)
}

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc(name, help, labels, nil)
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
