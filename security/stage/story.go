// Package stage draws what became of some requests: a sequence diagram from the
// customer, past the eavesdropper and through the guard's three checks, to the
// bank, over the times for which a request is valid and remembered.
//
// Start with a [Story], which is plain data taken from a real run, and hand it to
// [NewDiagram], or play it with [Story.Film]. A [Scoreboard] sets many attacks side by side, a
// [Sizing] shows how long a window may be, and a [Load] what a stream of requests was answered.
// The package knows no window, so one picture serves the tab, lessons and reports.
package stage

import (
	"time"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/paper"
)

// A Story is what happened to one request and its copies. All of its text is
// drawn, so it must hold no secret. Of a trace, Base and Values are not drawn.
type Story struct {
	// Title heads an exported picture.
	Title string
	// Scheme names how its requests are signed, in a film.
	Scheme string
	// Closed is for a service that is seen only from outside: its guard is one
	// box, and there is no bank.
	Closed bool
	// Seed, if set, is shown merging a request's date and nonce, as the paper's scheme does.
	Seed paper.Seed
	// Events are in order of time. A wait is the time between two of them.
	Events []Event
}

// Kind is what happens in an [Event].
type Kind int

// The kinds of event. A copy is of the last [Original] or [Intercepted] request before it.
const (
	Original    Kind = iota // the customer sends a request, and the eavesdropper sees it pass
	Rehearsal               // the customer sends a request that only shows that the server works
	Intercepted             // the customer sends a request that gets no further than the eavesdropper
	Copy                    // the eavesdropper sends what it kept, changed or not
	Forgery                 // the eavesdropper sends a request under a seal of its own
	Restart                 // the guard's cache is emptied; only At is set
)

// An Event is one row of the diagram.
type Event struct {
	Kind Kind
	// At is by the guard's clock, where that is known.
	At      time.Time
	Request Request
	// Change says in a few words how a copy differs: "amount 10 to 500", "no signature".
	Change string
	// Server names where the request went, if the story has several: "staging", "server 2".
	Server string
	// Answers has one answer, or one for each copy of a race. An intercepted request has none.
	Answers []Answer
	// Times, if above 1, is how often the copy was sent in a row, each time with this answer.
	Times int
	// Inconclusive is set if a refusal may have another cause than the attack, so that it is no success.
	Inconclusive bool
	// Balance is nil if no bank was seen.
	Balance *Balance
}

// A Request is what is written on a request as it travels.
type Request struct {
	Method, Path string
	// Amount is the money that it moves if it runs, or 0.
	Amount int64
	// Dated, Nonce and Covered are needed only where no trace tells them. Those
	// of an intercepted request are taken from the trace of its copy.
	Dated   time.Time
	Nonce   string
	Covered security.Parts
}

// Outcome is whether a request got past the guard.
type Outcome int

// The outcomes.
const (
	Unknown Outcome = iota // nothing shows whether it ran
	Ran
	Refused
)

// An Answer is what became of one sending.
type Answer struct {
	Outcome Outcome
	// Status is the HTTP status, or 0 if no answer came.
	Status int
	// Trace is nil if the guard is closed, or if there is no guard.
	Trace *security.Trace
}

// Balance is what the customer's account held before and after an event.
type Balance struct{ Before, After int64 }
