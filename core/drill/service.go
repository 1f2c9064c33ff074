package drill

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/webhook"
)

// ErrUnfinished marks an error that came after the service had been sent a request.
var ErrUnfinished = errors.New("requests were sent and may have run, but the drills could not finish")

// A Maker returns a request that is ready to send.
type Maker func() (*security.SignedRequest, error)

// Service is a server of the user's, and the request to attack it with. Every
// request that a drill sends it is real, and may run.
type Service struct {
	Transport http.RoundTripper
	Request   *security.SignedRequest // as the user gave it, without a signature of ours
	Policy    mask.Policy             // how much of a request and its answer the evidence hides
	Webhook   *webhook.Scheme         // nil unless the service is known to receive webhooks
	Signer    *Signer                 // nil if there is no key
	Probe     *Probe                  // nil if the service is judged by its answers
	// Wait is how long the late replay waits. If it is 0, a backdated request is sent in its place.
	Wait time.Duration
}

// A Signer makes requests that a service has not seen.
type Signer struct {
	// Sign and Forge sign the service's request with this body, under a new id or else an
	// unused date. Sign has the user's key, and Forge another of its name.
	Sign, Forge func(body []byte, now time.Time) (*security.SignedRequest, error)
	// Now tells the service's time.
	Now func() (time.Time, error)
	// Window is how old the service lets a request be, or 0 if that is not known.
	Window time.Duration
}

// obstacle says why a drill cannot be tried whatever the service does, or nothing if it can.
func (s Service) obstacle(name string) string {
	for _, c := range changes(s.Request) {
		if c.drill == name {
			return c.obstacle
		}
	}
	switch {
	case name == LateReplay:
		return s.lateObstacle()
	case name == StrippedSignature && s.Webhook != nil && s.Request.Header.Get(s.Webhook.SignatureHeader()) != "":
		return "" // it brings a signature of its own to strip
	case (name == StrippedSignature || name == OtherKey) && s.Signer == nil:
		return "It needs a key to sign with."
	}
	return notRemote(name)
}

func (s Service) lateObstacle() string {
	undated := s.Webhook != nil && !s.Webhook.Covers().Has(security.PartDate)
	switch {
	case undated && s.Webhook.Window() > 0:
		return fmt.Sprintf("The %s scheme does not sign its date, so anyone can make an old request new.",
			s.Webhook.Name())
	case s.Wait > 0:
		return ""
	case undated:
		return fmt.Sprintf("The %s scheme has no date, so a copy is valid for ever, and only the service's memory "+
			"can refuse it. It needs to be told how long to wait.", s.Webhook.Name())
	case s.Signer == nil:
		return "It needs a key to sign an old date with, or to be told how long to wait."
	}
	return ""
}

// NeedsWait reports whether only a real wait would let the late replay be tried.
func (s Service) NeedsWait() bool {
	waiting := s
	waiting.Wait = time.Second
	return s.lateObstacle() != "" && waiting.lateObstacle() == ""
}

// notRemote says why a drill needs more than a service's address, or nothing if it does not.
func notRemote(name string) string {
	switch name {
	case Intercept:
		return "Only you know which other request would be safe to try."
	case ClockAhead:
		return "The service's clock cannot be moved from here."
	case CacheRestart:
		return "The service's cache cannot be restarted from here."
	case SecondServer, OtherService:
		return "Only one address of the service is known."
	}
	return ""
}

// leftOpen names the part that a drill changes, if the service's scheme leaves it unsigned by design
// and puts a request's meaning in its body. No receiver can see such a change, so none is blamed for it.
func (s Service) leftOpen(name string) string {
	if s.Webhook == nil {
		return ""
	}
	switch covers := s.Webhook.Covers(); {
	case !covers.Has(security.PartBody) || len(s.Request.Body) == 0:
	case name == ChangedQuery && !covers.Has(security.PartQuery):
		return "query"
	case name == ChangedPath && !covers.Has(security.PartPath):
		return "path"
	case name == ChangedMethod && !covers.Has(security.PartMethod):
		return "method"
	}
	return ""
}

// Check returns an error if none of the drills could be tried. It sends nothing.
func (s Service) Check(drills []Drill) error {
	if slices.ContainsFunc(drills, func(d Drill) bool { return s.obstacle(d.Name) == "" }) {
		return nil
	}
	return fmt.Errorf("nothing was sent, since no chosen drill applies. %s", s.obstacle(drills[0].Name))
}

// MostRuns returns how often the request may run at the most, if the service
// runs all that the drills send it.
func (s Service) MostRuns(drills []Drill) int {
	runs, headers, renewals := 1, len(s.Request.Header), 0 // the original
	if s.Signer != nil {
		runs, headers, renewals = runs+1, headers+3, 1 // see [serviceRun.checkRefusals]; a signature has three headers
	}
	for _, d := range drills {
		switch {
		case s.obstacle(d.Name) != "":
		case d.Name == Race:
			runs += RaceCopies + 1 + 2*renewals // see [serviceRun.judgeRace]
		case d.Name == ChangedHeader:
			runs += (1 + renewals) * (2 + headers*len(otherValues("")))
		case d.Name == StrippedSignature || d.Name == OtherKey || d.Name == LateReplay && s.Wait == 0:
			runs += 3 // see [serviceRun.withoutTheKey]
		default:
			runs += 1 + renewals
		}
	}
	if s.mayPad() {
		runs += RaceCopies + 4 // see [serviceRun.sendHonest]
	}
	return runs
}

// Run runs the drills in the order that a [serviceRun] needs, and calls begin before
// each. It returns their outcomes in the order given.
func (s Service) Run(ctx context.Context, drills []Drill, begin func(Drill)) ([]Outcome, error) {
	if err := s.Check(drills); err != nil {
		return nil, err
	}
	v := newServiceRun(s, drills, begin)
	if err := v.run(ctx); err != nil {
		return nil, err
	}
	outcomes := make([]Outcome, len(drills))
	for i, d := range drills {
		outcomes[i] = s.outcome(d, v.results[d.Name])
	}
	return outcomes, nil
}

func (s Service) outcome(d Drill, r *result) Outcome {
	o := Outcome{Name: d.Name, Title: d.Title, Verdict: r.verdict, Executed: r.executed, Detail: r.detail}
	o.Blocked = o.Verdict == Refused || o.Verdict == NotApplicable
	if len(r.trials) > 0 {
		o.Evidence, o.Story = s.evidence(r.trials), s.story(d, r.trials)
		o.markStory()
	}
	if o.Verdict == AcceptedAgain {
		o.Flaw = s.flaw(d.Name, r)
	}
	return o
}
