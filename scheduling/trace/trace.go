// Package trace reads a record of real requests, and plays it to a simulator.
//
// Start with [ReadFiles] or [Read], which take the log of a web server, a proxy or
// a database, or a table with a time column. They keep a few bytes of each request.
// [Trace.Play] then gives a source of arrivals as often as it is asked.
package trace

import (
	"cmp"
	"iter"
	"time"

	"github.com/trustbench/trustbench/scheduling/rules"
)

// A Format is the way a trace is written. That of files which differ is their
// formats joined by "+".
type Format string

// The formats that [Read] tells apart.
const (
	Common     Format = "common"
	Combined   Format = "combined"
	CSV        Format = "csv"
	JSON       Format = "json" // lines of no known server, read by [Columns]
	Nginx      Format = "nginx"
	Caddy      Format = "caddy"
	Traefik    Format = "traefik"
	Envoy      Format = "envoy"
	Serve      Format = "serve"
	PostgreSQL Format = "postgresql"
	HAProxy    Format = "haproxy"
	ALB        Format = "alb" // AWS's Application Load Balancer
	ELB        Format = "elb" // and its Classic one
	IIS        Format = "iis"
)

// A Stamp is the moment of a request that the time on its line records.
type Stamp string

// The moments that servers stamp.
const (
	Start Stamp = "start"
	End   Stamp = "end" // the request arrived earlier, by the total time that it took
)

// A Trace holds requests in order of time. It never changes, so any number of
// goroutines may play it.
type Trace struct {
	Format Format
	Stamp  Stamp // End if any line's is
	// Grain is a second if every time is a whole second, a minute if none has
	// seconds at all, and otherwise 0. Of several files it is the coarsest.
	Grain       time.Duration
	MeanService time.Duration // of the requests that have a service time
	// Untimed counts the requests that have none, such as those that a queue dropped.
	// If others have one, each is played with the mean of its class.
	Untimed int
	// Coarse says that so many service times were rounded down to 0 that they may hide a sixth of the work.
	Coarse bool

	Skipped          int        // lines that could not be read
	FirstSkipped     *LineError // the first of them
	FirstSkippedFile string     // its [File.Name]
	Other            int        // lines about something else, such as the server's start
	Refused          int        // requests that serve's guard kept from the queue, which are left out
	Lost             int        // lines that serve says it could not write
	Outside          int        // requests before [Options.From], or from [Options.To] on

	Missing []rules.Need // the fields that rules look at in vain, under [Options.AllowMissing]

	runs         []run
	count        int
	first, last  time.Duration   // since 1970
	classMeans   []time.Duration // of service
	keepsService bool            // whether its service times go before a playback's
	tenants      tenantNames
	hasTenants   bool
	mixed        bool // whether its files differ in grain
}

// Len returns the number of requests, which is at least 1.
func (t *Trace) Len() int { return t.count }

// Timed reports whether the trace supplies service times.
func (t *Trace) Timed() bool { return t.Untimed < t.count }

// Start returns the earliest arrival. A trace with no dates begins in 1970.
func (t *Trace) Start() time.Time { return time.Unix(0, int64(t.first)).UTC() }

// Span returns the time from the earliest arrival to the latest.
func (t *Trace) Span() time.Duration { return t.last - t.first }

// records yields every record, in no order.
func (t *Trace) records() iter.Seq[record] {
	return func(yield func(record) bool) {
		for _, run := range t.runs {
			for r := range run.records {
				if !yield(r) {
					return
				}
			}
		}
	}
}

// setRuns gives the trace its requests, of which there must be some.
func (t *Trace) setRuns(runs []run) {
	sum := totals{first: runs[0].totals.first, last: runs[0].totals.last, classes: make([]work, len(t.classMeans))}
	t.Grain, t.mixed = 0, false
	for _, r := range runs {
		sum.merge(r.totals)
		t.Grain, t.mixed = max(t.Grain, r.grain), t.mixed || r.grain != runs[0].grain
	}
	var all work
	for _, class := range sum.classes {
		all.merge(class)
	}
	t.runs, t.count, t.first, t.last, t.hasTenants = runs, sum.count, sum.first, sum.last, sum.hasTenants
	t.MeanService, t.Untimed = all.mean(), t.count-all.count
	t.Coarse = 5*float64(sum.rounding.zeros)*float64(sum.rounding.unit()) > float64(all.count)*float64(t.MeanService)
	for i, class := range sum.classes {
		t.classMeans[i] = cmp.Or(class.mean(), t.MeanService)
	}
}
