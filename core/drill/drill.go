// Package drill attacks a server with copied and altered requests, to learn
// whether any of them runs.
//
// [Banks.Run] attacks demo banks of its own, on a clock that it moves, and
// judges by their balances. [Service.Run] attacks the user's own service, and
// judges by its answers or by a probe of its state.
package drill

import (
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/security/stage"
)

// Verdict is how a drill ended.
type Verdict string

// The verdicts.
const (
	Refused       Verdict = "refused"
	AcceptedAgain Verdict = "accepted again"
	Inconclusive  Verdict = "inconclusive"   // it was tried, but nothing shows whether the request ran
	NotApplicable Verdict = "not applicable" // it could not be tried, or would prove nothing
)

// Outcome is the result of one drill.
type Outcome struct {
	Name    string      `json:"name"`
	Title   string      `json:"title"`
	Scheme  demo.Scheme `json:"scheme,omitempty"` // empty for the user's own service
	Verdict Verdict     `json:"verdict"`
	Blocked bool        `json:"blocked"` // it was refused, or was not applicable
	// Executed is how many times the attacked request ran, counting the once
	// that its sender may have meant.
	Executed int    `json:"executed"`
	Lost     int64  `json:"lost"`   // money that left checking against its owner's will
	Detail   string `json:"detail"` // what was done, and what it cost
	// Why says what about a demo bank's scheme decided the drill.
	Why string `json:"why,omitempty"`

	// Story is what the stage plays. It has no events if nothing was sent.
	Story stage.Story `json:"-"`

	// These are for the user's own service.
	Request  int        `json:"request,omitempty"` // its number in the history, if it is from there
	Evidence []Exchange `json:"evidence,omitempty"`
	Flaw     *Flaw      `json:"-"` // set if the drill was lost
}

// markStory keeps the stage from showing as a success a refusal that decided nothing.
func (o *Outcome) markStory() {
	for i := range o.Story.Events {
		o.Story.Events[i].Inconclusive = o.Verdict == Inconclusive || o.Verdict == NotApplicable
	}
}

// The drills' names.
const (
	Replay            = "replay"
	LateReplay        = "late-replay"
	Intercept         = "intercept"
	ClockAhead        = "clock-ahead"
	Race              = "race"
	CacheRestart      = "cache-restart"
	ChangedMethod     = "changed-method"
	ChangedPath       = "changed-path"
	ChangedQuery      = "changed-query"
	ChangedBody       = "changed-body"
	ChangedHeader     = "changed-header"
	StrippedSignature = "stripped-signature"
	OtherKey          = "other-key"
	SecondServer      = "second-server"
	OtherService      = "other-service"
)
