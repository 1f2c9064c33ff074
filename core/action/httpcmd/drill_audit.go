package httpcmd

import (
	"fmt"
	"slices"
	"time"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/view"
)

// Audit is what a [DrillReport] on the user's own service has besides its drills. All of it is masked.
type Audit struct {
	Date      time.Time  `json:"date"`
	Findings  []Finding  `json:"findings"` // the worst first
	NotTried  []Untried  `json:"not_tried"`
	Endpoints []Endpoint `json:"endpoints"`
}

// An Endpoint is one request that the drills were given.
type Endpoint struct {
	Request int         `json:"request,omitempty"` // its number in the history, if it is from there
	Method  string      `json:"method"`
	URL     string      `json:"url"`
	Scheme  demo.Scheme `json:"scheme,omitempty"`
	Signed  bool        `json:"signed"`          // the drills had a key
	Error   string      `json:"error,omitempty"` // why it has no drills; nothing is then known of it

	server           string
	verdicts         map[drill.Verdict]int // how many drills got each
	webhook, refuses bool                  // it receives webhooks; it refused some request
	remedy           view.Remedy           // for its error, or else for a drill that it could not be given
}

func (e Endpoint) name() string { return e.Method + " " + e.URL }

// Title tells the endpoint from others with the same URL.
func (e Endpoint) Title() string {
	if e.Request == 0 {
		return e.name()
	}
	return fmt.Sprintf("#%d %s", e.Request, e.name())
}

// A Finding is a drill that the service lost.
type Finding struct {
	drill.Flaw
	Request  int       `json:"request,omitempty"`
	Endpoint string    `json:"endpoint"`
	Drill    string    `json:"drill"`
	Date     time.Time `json:"date"`
	Detail   string    `json:"detail"`
	// Confirmed is set if a probe saw the effect, and not only an answer of success.
	Confirmed bool             `json:"confirmed"`
	Evidence  []drill.Exchange `json:"evidence"`
}

// Untried is a drill that says nothing about an endpoint: it could not be tried, or was not chosen.
type Untried struct {
	Request  int    `json:"request,omitempty"`
	Endpoint string `json:"endpoint"`
	Drill    string `json:"drill"`
	Why      string `json:"why"`
}

// add takes in the result of one endpoint.
func (r *DrillReport) add(t *target) {
	if t.err != nil {
		t.Error = t.err.Error()
	}
	t.webhook, t.refuses = t.service.Webhook != nil, slices.ContainsFunc(t.outcomes, showsRefusal)
	t.verdicts = countVerdicts(t.outcomes)
	r.Endpoints = append(r.Endpoints, t.Endpoint)
	for _, d := range drill.All() {
		untried := Untried{Request: t.Request, Endpoint: t.name(), Drill: d.Name}
		switch at := slices.IndexFunc(t.outcomes, func(o drill.Outcome) bool { return o.Name == d.Name }); {
		case t.err != nil:
			untried.Why = "The endpoint could not be drilled: " + t.Error + "."
		case at < 0:
			untried.Why = "It was not chosen."
		case t.outcomes[at].Verdict == drill.NotApplicable:
			untried.Why = t.outcomes[at].Detail
		default:
			continue
		}
		r.NotTried = append(r.NotTried, untried)
	}
	for _, o := range t.outcomes {
		o.Request = t.Request
		r.Drills = append(r.Drills, o)
		if o.Flaw != nil {
			r.Findings = append(r.Findings, r.findingOf(o))
		}
	}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int { return a.Severity.Compare(b.Severity) })
}

func showsRefusal(o drill.Outcome) bool {
	refuses := func(r drill.Reply) bool { return drill.Judge(r.Status) == drill.Refused }
	return slices.ContainsFunc(o.Evidence, func(e drill.Exchange) bool {
		return slices.ContainsFunc(e.Replies, refuses)
	})
}

// findingOf returns the finding of a drill that was lost.
func (r *DrillReport) findingOf(o drill.Outcome) Finding {
	return Finding{
		Flaw: *o.Flaw, Request: o.Request, Endpoint: r.endpointOf(o.Request).name(), Drill: o.Name,
		Date: o.Evidence[len(o.Evidence)-1].Time, Detail: o.Detail, Confirmed: r.Probed, Evidence: o.Evidence,
	}
}

// endpointOf returns the endpoint of a drill or a finding.
func (a *Audit) endpointOf(request int) Endpoint {
	return a.Endpoints[slices.IndexFunc(a.Endpoints, func(e Endpoint) bool { return e.Request == request })]
}

// WorstFirst returns the outcomes in the order in which they need attention. The findings lead, in their own order.
func (r *DrillReport) WorstFirst() []drill.Outcome {
	order := []drill.Verdict{drill.AcceptedAgain, drill.Inconclusive, drill.Refused, drill.NotApplicable}
	return slices.SortedStableFunc(slices.Values(r.Drills), func(a, b drill.Outcome) int {
		if a.Flaw != nil && b.Flaw != nil {
			return a.Flaw.Severity.Compare(b.Flaw.Severity)
		}
		return slices.Index(order, a.Verdict) - slices.Index(order, b.Verdict)
	})
}
