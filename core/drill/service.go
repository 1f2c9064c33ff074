package drill

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/trustbench/trustbench/security"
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
	// Signed and Forged sign the request anew, with the user's key and with
	// another of its name. They are nil if there is no key.
	Signed, Forged Maker
	// Probe, if set, makes a request whose answer shows the service's state.
	Probe Maker
	// Window is how long the late replay waits. If it is 0, that drill is not applicable.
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
	case name == LateReplay && s.Window == 0:
		return "It needs to be told how long to wait."
	case (name == StrippedSignature || name == OtherKey) && s.Signed == nil:
		return "It needs a key to sign with."
	}
	return notRemote(name)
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

// Remote returns those of [ForServices] that can be tried from outside a service.
func Remote() []Drill {
	return slices.DeleteFunc(ForServices(), func(d Drill) bool { return notRemote(d.Name) != "" })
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
	runs, headers := 1, len(s.Request.Header) // the original
	if s.Signed != nil {
		runs, headers = runs+1, headers+3 // see [serviceRun.checkRefusals]; a signature has three headers
	}
	for _, d := range drills {
		switch {
		case s.obstacle(d.Name) != "":
		case d.Name == Race:
			runs += RaceCopies // the original is one of them, and a probe may need one more
		case d.Name == ChangedHeader:
			runs += 1 + headers*len(otherValues(""))
		case d.Name == StrippedSignature || d.Name == OtherKey:
			runs += 3 // see [serviceRun.withoutTheKey]
		default:
			runs++
		}
	}
	return runs
}

// Run runs the drills in the order that a [serviceRun] needs, and calls begin before
// each. It returns their outcomes in the order given.
func (s Service) Run(ctx context.Context, drills []Drill, begin func(Drill)) ([]Outcome, error) {
	if err := s.Check(drills); err != nil {
		return nil, err
	}
	v := &serviceRun{Service: s, observer: observer{via: s.Transport, probe: s.Probe}, onBegin: begin, drills: drills}
	v.outcomes = make(map[string]Outcome)
	for _, d := range drills {
		if why := s.obstacle(d.Name); why != "" && v.begin(d.Name) {
			v.skip(d.Name, why)
		}
	}
	if err := v.run(ctx); err != nil {
		return nil, err
	}
	outcomes := make([]Outcome, len(drills))
	for i, d := range drills {
		outcome := v.outcomes[d.Name]
		outcome.Name, outcome.Title = d.Name, d.Title
		outcome.Blocked = outcome.Verdict == Refused || outcome.Verdict == NotApplicable
		outcomes[i] = outcome
	}
	return outcomes, nil
}
