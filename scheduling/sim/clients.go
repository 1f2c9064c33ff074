package sim

import (
	"cmp"
	"math/rand/v2"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// MaxRetries bounds [Clients.Retries].
const MaxRetries = 100

// Clients say what those who send requests do when they get no answer. The zero
// value waits for ever, and sends nothing twice.
type Clients struct {
	// Retries is how often a call is tried again after a rejection, a timeout or the end of its patience.
	Retries int
	Backoff Backoff
	// Patience is how long a client waits for the answer to an attempt; 0 means no
	// limit. It does not tell the server that it has gone.
	Patience time.Duration
}

// Validate returns a [*scheduling.SettingError] for the first setting that is wrong.
func (c Clients) Validate() error {
	return cmp.Or(
		scheduling.Require(0 <= c.Retries && c.Retries <= MaxRetries, "retries", "must be from 0 to 100"),
		scheduling.Require(c.Backoff.Base >= 0, "backoff", "must not be negative"),
		scheduling.Require(c.Patience >= 0, "patience", "must not be negative; 0 means no limit"),
	)
}

// React reports whether the clients retry or give up. If not, each call is one attempt, and shares its fate.
func (c Clients) React() bool { return c.Retries > 0 || c.Patience > 0 }

// An Attempt is one sending of a call. Every attempt of a call needs the same work.
type Attempt struct {
	Service time.Duration
	Delay   time.Duration // from the call's first attempt to this one
	Try     int16         // 0 for the first

	patience // one field, since the compiler keeps a struct in registers only if it has four at most
}

// patience says whether the client of an attempt may give up.
type patience struct {
	impatient bool
	ticket    uint32 // among the impatient; it wraps around
}

// Calls says what the clients of a class got. An attempt counts once a worker has
// taken it, since it is then known whether its answer will be in time.
type Calls struct {
	Calls     int `json:"calls"`     // first attempts
	Succeeded int `json:"succeeded"` // calls that got an answer in time
	Failed    int `json:"failed"`    // calls whose last attempt got none
	Wasted    int `json:"wasted"`    // attempts that were served for a client that had gone
}

// Plus returns the calls of two classes together.
func (c Calls) Plus(d Calls) Calls {
	return Calls{c.Calls + d.Calls, c.Succeeded + d.Succeeded, c.Failed + d.Failed, c.Wasted + d.Wasted}
}

// Undecided returns how many calls are still waiting, for an answer or to try again.
func (c Calls) Undecided() int { return c.Calls - c.Succeeded - c.Failed }

// SucceededShare returns the part of the calls that succeeded, or 0 if there were none.
func (c Calls) SucceededShare() float64 { return float64(c.Succeeded) / float64(max(c.Calls, 1)) }

// clients are the calls that are still open.
type clients struct {
	Clients
	random  *rand.Rand // of their own, so that every policy meets the same first attempts
	calls   []Calls    // by class
	retries agenda[retry]
	// watching has the attempts whose clients may give up, in the order in which
	// they will. One that has had its answer has number 0, and is never the first.
	watching []Request
	first    uint32 // the ticket of watching[0]
}

// A retry is an attempt that has yet to be sent.
type retry struct {
	class   int
	tenant  scheduling.Tenant
	attempt Attempt
}

// watch begins the wait for an attempt, unless clients wait for ever.
func (c *clients) watch(r *Request) {
	if c.Patience == 0 {
		return
	}
	r.Value.impatient, r.Value.ticket = true, c.first+uint32(len(c.watching))
	c.watching = append(c.watching, *r)
}

// gone reports whether the client of an attempt that has had no answer has given up.
func (c *clients) gone(a Attempt) bool { return a.impatient && int32(a.ticket-c.first) < 0 }

// unwatch ends the wait for an attempt whose client is still there.
func (c *clients) unwatch(a Attempt) {
	if !a.impatient {
		return
	}
	c.watching[a.ticket-c.first].Number = 0
	for len(c.watching) > 0 && c.watching[0].Number == 0 {
		c.watching = c.watching[1:]
		c.first++
	}
}

// deadline returns when the client of a request gives up.
func (c *clients) deadline(r *Request) time.Duration {
	if !r.Value.impatient || c.Patience == 0 {
		return Forever
	}
	return after(r.Arrived, c.Patience)
}

func (c *clients) nextToGiveUp() time.Duration {
	if len(c.watching) == 0 {
		return Forever
	}
	return c.deadline(&c.watching[0])
}

// SetClients changes what the clients do, from now on. Wrong settings change nothing.
func (s *Simulator) SetClients(c Clients) error {
	err := c.Validate()
	if err == nil {
		s.clients.Clients = c
	}
	return err
}

// Clients returns what the clients do.
func (s *Simulator) Clients() Clients { return s.clients.Clients }

// Calls returns what the clients of a class got.
func (s *Simulator) Calls(class int) Calls { return s.clients.calls[class] }

// OverallCalls returns what the clients of all classes got.
func (s *Simulator) OverallCalls() (sum Calls) {
	for _, calls := range s.clients.calls {
		sum = sum.Plus(calls)
	}
	return sum
}

// Gone reports whether the client of a waiting or running request has given up.
func (s *Simulator) Gone(r Request) bool { return r.Value.impatient && s.now > s.clients.deadline(&r) }

// Retrying returns how many clients are waiting to try again.
func (s *Simulator) Retrying() int { return len(s.clients.retries) }

// answer settles an attempt that a worker has taken. The client of one that will
// end too late waits on until its deadline.
func (s *Simulator) answer(job *Job) {
	c := &s.clients
	if c.gone(job.Value) || job.Until > c.deadline(&job.Request) {
		c.calls[job.Class].Wasted++
		return
	}
	c.calls[job.Class].Succeeded++
	c.unwatch(job.Value)
	if s.Succeeded != nil {
		s.Succeeded(job.Request)
	}
}

// fail tells a client that is still there that its attempt is over.
func (s *Simulator) fail(r *Request) {
	c := &s.clients
	if c.gone(r.Value) {
		return
	}
	c.unwatch(r.Value)
	if int(r.Value.Try) >= c.Retries {
		c.calls[r.Class].Failed++
		return
	}
	at := after(s.now, c.Backoff.draw(r.Value.Try, c.random))
	next := Attempt{Service: r.Value.Service, Delay: r.Value.Delay + at - r.Arrived, Try: r.Value.Try + 1}
	c.retries.add(at, retry{r.Class, r.Tenant, next})
	s.tell(WillRetry, r, at)
}

func (s *Simulator) giveUp() {
	r := s.clients.watching[0]
	s.tell(GaveUp, &r, 0)
	s.fail(&r)
}
