package drill

import (
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/security"
)

// Severity is how bad a flaw is.
type Severity string

// The severities.
const (
	Critical Severity = "critical" // an attacker can make the service do what they choose
	High     Severity = "high"     // whoever has seen a request can have it run again at will
	Medium   Severity = "medium"   // that needs good timing, or the harm depends on the service
	Low      Severity = "low"      // a check is loose, but nothing of meaning can be changed
)

// Compare puts the worse severity first.
func (s Severity) Compare(other Severity) int {
	order := []Severity{Critical, High, Medium, Low}
	return slices.Index(order, s) - slices.Index(order, other)
}

// A Flaw is what a lost drill means for a service, in words for whoever must have it fixed.
type Flaw struct {
	Severity Severity `json:"severity"`
	Problem  string   `json:"problem"` // as a heading
	Risk     string   `json:"risk"`    // who can do what
	Fix      string   `json:"fix"`
}

func (s Service) flaw(name string, r *result) *Flaw {
	const (
		anyone   = "Anyone who knows the address can send requests of their own, and needs no key."
		whoever  = "Whoever has seen one request, in a log or on its way, can have it run again and again."
		onlyOnce = "Record a request and test for it in one step, such as an insert under a unique " +
			"index or Redis's SET NX, "
		remember  = "Remember %s before acting on a request, and do nothing for one that is known. "
		notHeader = "Do not tell repeats by %s, which an attacker can change. Tell them by %s."
	)
	switch part := s.leftOpen(name); {
	case name == StrippedSignature:
		return &Flaw{Critical, "A request runs without a signature", anyone,
			"Refuse a request whose signature is missing, as well as one whose signature is wrong. " + s.howToVerify()}
	case name == OtherKey:
		return &Flaw{Critical, "A request runs under a wrong key", anyone, s.howToVerify()}
	case name == ChangedBody:
		return s.bodyFlaw(r)
	case name == Replay:
		return &Flaw{High, "A copy runs again", whoever, fmt.Sprintf(remember, s.identity()) + s.howLong()}
	case name == ChangedHeader:
		return &Flaw{High, "A copy runs again under another " + r.header, whoever,
			fmt.Sprintf(notHeader, r.header, s.identityBut(r.header)) + " " + s.howLong()}
	case part != "":
		return &Flaw{High, "A copy runs again under another " + part, whoever,
			fmt.Sprintf(notHeader, "its "+part, s.identity()+" alone")}
	case name == Race:
		return &Flaw{Medium, "Copies that arrive together run more than once",
			"A sender's own retry, or an attacker who sends a new request many times at once, has " +
				"it run several times.",
			onlyOnce + "and act only if that succeeds. Key it by " + s.identity() + "."}
	case name == LateReplay:
		return &Flaw{Medium, "An old request still runs",
			"A request can be held back, or copied and sent once the service has forgotten it, however much later.",
			s.howToExpire()}
	}
	part := map[string]string{ChangedQuery: "query", ChangedPath: "path", ChangedMethod: "method"}[name]
	return &Flaw{Medium, "A request runs with its " + part + " changed",
		"Whoever can intercept a request can change its " + part + ". The harm depends on what the " +
			"service takes from it.",
		"Have the signature cover the " + part + " as it was sent, and check it; or let nothing " +
			"depend on the " + part + "."}
}

func (s Service) bodyFlaw(r *result) *Flaw {
	f := &Flaw{High, "A request runs with its body changed",
		"Whoever can intercept a request may be able to change what it asks for.", s.howToVerify()}
	switch {
	case s.Webhook != nil && !s.Webhook.Covers().Has(security.PartBody):
		f.Severity, f.Fix = Critical, "The scheme leaves the body unsigned. Have the sender sign it, and check that."
	case r.content == AcceptedAgain:
		f.Severity, f.Risk = Critical, "Whoever has seen one request can change what it asks for."
	case r.content == Refused:
		f.Severity, f.Problem = Low, "The signature is checked over a rewritten body"
		f.Risk = "Spacing can be changed, though the content cannot. Honest requests fail if their " +
			"sender writes JSON otherwise."
	}
	return f
}

func (s Service) howToVerify() string {
	if s.Webhook == nil {
		return "Check a signature over the method, the URL and the body's exact bytes before acting on a request. " +
			"Trustbench's gateway does so in front of any service."
	}
	return fmt.Sprintf("Before parsing the body, work out the HMAC of %s from the bytes as they arrived, "+
		"compare it with %s in constant time, and refuse the request unless they match.",
		s.Webhook.Over(), s.Webhook.SignatureHeader())
}

// identity names what a service should know a request by: something that is signed.
func (s Service) identity() string {
	switch hook := s.Webhook; {
	case hook == nil:
		return "a nonce that the signature covers"
	case hook.Covers().Has(security.PartNonce) && hook.IDHeader() != "":
		return "the " + hook.IDHeader() + " header"
	case hook.Covers().Has(security.PartNonce) && hook.HasID(s.Request.Body):
		return "the body's " + hook.IDField()
	case hook.Covers().Has(security.PartDate):
		return "an event id in the body, or else a hash of the signed date and body"
	}
	return "a hash of the body, or an id within it"
}

// identityBut is for a service that went by a header, which may be the right one but unchecked.
func (s Service) identityBut(header string) string {
	if s.Webhook != nil && header == s.Webhook.IDHeader() && s.Webhook.Covers().Has(security.PartNonce) {
		return s.identity() + ", once the signature over it has been checked"
	}
	return s.identity()
}

func (s Service) howLong() string {
	switch hook := s.Webhook; {
	case hook == nil:
		return "Keep it for as long as the request's signed date is accepted."
	case !hook.Covers().Has(security.PartDate):
		return "Keep it for good: the " + hook.Name() + " scheme signs no date, so a copy never expires."
	case hook.Covers().Has(security.PartNonce):
		return "Keep it for as long as the sender retries, which may be days, since a retry has a new date."
	}
	return fmt.Sprintf("Keep it until the request's date is more than %s old.", s.Webhook.Window())
}

func (s Service) howToExpire() string {
	switch hook := s.Webhook; {
	case hook == nil:
		return "Refuse a request whose signed date is older than a short window, and remember nonces for that long."
	case !hook.Covers().Has(security.PartDate):
		return "The " + hook.Name() + " scheme signs no date, so the receiver cannot tell a request's age. " +
			"Remember " + s.identity() + ", for good."
	}
	return fmt.Sprintf("Refuse a request whose signed date is more than %s from the receiver's clock.",
		s.Webhook.Window())
}
