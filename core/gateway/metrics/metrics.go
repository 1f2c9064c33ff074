// Package metrics is both ends of a gateway's Prometheus metrics. A [Recorder]
// serves them, and [Scrape] reads them back from a running gateway.
//
// No label takes its value from a request or a reply, so their number is bounded,
// and none can hold a secret.
package metrics

import (
	"net"
	"strings"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// Path is where the metrics are served.
const Path = "/metrics"

// The names of the metrics that both ends know.
const (
	requestsName   = "trustbench_requests_total"
	refusalsName   = "trustbench_refusals_total"
	repliesName    = "trustbench_replies_total"
	waitingName    = "trustbench_waiting_requests"
	runningName    = "trustbench_running_requests"
	levelName      = "trustbench_class_level"
	policyName     = "trustbench_queue_info"
	workersName    = "trustbench_workers"
	capacityName   = "trustbench_queue_capacity"
	timeoutName    = "trustbench_queue_timeout_seconds"
	overloadedName = "trustbench_queue_overloaded"
	waitName       = "trustbench_wait_seconds"
	serviceName    = "trustbench_service_seconds"
	storeName      = "trustbench_store_up"
	keysName       = "trustbench_keys"
	expiryName     = "trustbench_certificate_expiry_timestamp_seconds"
	startName      = "trustbench_start_time_seconds"
)

// refused is the outcome of a request that never reached the queue, and so has no class.
const refused = "refused"

// outcomes gives the counts of a class by their labels, which are their names in JSON.
func outcomes(c *scheduling.Counts) map[string]*int {
	return map[string]*int{
		"served": &c.Served, "rejected": &c.Rejected, "timed_out": &c.TimedOut, "cancelled": &c.Cancelled,
	}
}

// State is what a gateway knows of itself at one moment.
type State struct {
	Queue
	StoreUp            bool      // the nonce store can vouch for new requests
	Keys               int       // that the guard knows
	CertificateExpires time.Time // zero for plain HTTP
}

// Queue is the settings and the state of a gateway's queue.
type Queue struct {
	Policy     scheduling.Policy
	Workers    int
	Capacity   int           // 0 means no limit
	Timeout    time.Duration // likewise
	Running    int           // requests that hold a worker
	Overloaded bool          // see [scheduling.Queue.Overloaded]
	Classes    []Class
}

// A Class is what has become of the requests of one class.
type Class struct {
	Name   string
	Level  float64           // see [scheduling.Weights.Level]
	Counts scheduling.Counts // Left is how many wait
}

// Address completes a bare port, 9090 or :9090, to one on loopback.
func Address(text string) string {
	if port := strings.TrimPrefix(text, ":"); port != "" && strings.Trim(port, "0123456789") == "" {
		return net.JoinHostPort("127.0.0.1", port)
	}
	return text
}
