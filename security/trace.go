package security

import (
	"time"

	"github.com/trustbench/trustbench/security/internal/httpsig"
)

// A Verdict is the outcome of one check.
type Verdict string

// A check is skipped when another has already refused the request, and absent
// from a scheme that does not have it.
const (
	Passed  Verdict = "passed"
	Failed  Verdict = "failed"
	Skipped Verdict = "skipped"
	Absent  Verdict = "absent"
)

// Parts is a set of the parts of a request.
type Parts uint8

// The parts that a signature can cover.
const (
	PartMethod Parts = 1 << iota
	PartHost
	PartPath
	PartQuery
	PartBody
	PartDate
	PartNonce // or whatever id a scheme knows a copy by
)

// Has reports whether p includes all of the given parts.
func (p Parts) Has(parts Parts) bool { return p&parts == parts }

// Facts are what a guard went by, as values rather than text.
type Facts struct {
	// Now is the guard's time when the request arrived.
	Now time.Time
	// Created is the request's date, and zero if it has none.
	Created time.Time
	// ValidFrom is the first moment at which the request passes the time check,
	// and zero if any date in the future does.
	ValidFrom time.Time
	// ValidUntil is the last moment at which the request passes the time check.
	// It is zero if the request could not be read, or if that check is [Absent].
	ValidUntil time.Time
	// RememberedUntil is when the guard will forget the request. It is zero
	// unless this very request was stored.
	RememberedUntil time.Time
	// RefusesForgotten is set if a guard that loses its memory goes on to refuse
	// every request that it may have forgotten.
	RefusesForgotten bool
	// Covered are the parts that cannot be changed under the same signature.
	Covered Parts
}

// A Value is something that a check compared, as text for a person to read.
type Value struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// A Check is the record of one of the guard's three checks.
type Check struct {
	Name    string  `json:"name"` // "time", "proof" or "new"
	Verdict Verdict `json:"verdict"`
	Values  []Value `json:"values,omitempty"`
}

// A Trace shows why a request was admitted or refused. It goes to
// [Config.Observe] and never to the client. It holds no key and no expected
// signature, but Base repeats every covered header, credentials included.
type Trace struct {
	// KeyID and Nonce are as the request gave them, whether or not they held.
	KeyID string `json:"key_id,omitempty"`
	Nonce string `json:"nonce,omitempty"`
	// Checks are time, proof and new, in that order.
	Checks [3]Check `json:"checks"`
	// Base is the exact text that the signature was checked against.
	Base string `json:"base,omitempty"`
	// Refusal is what the client was told, and nil if the request was admitted.
	Refusal *Refusal `json:"refusal,omitempty"`

	Facts `json:"-"`
}

// A step is an index into Trace.Checks.
type step int

const (
	timeStep step = iota
	proofStep
	newStep
)

func newTrace(now time.Time) *Trace {
	return &Trace{Facts: Facts{Now: now, RefusesForgotten: true}, Checks: [...]Check{
		timeStep:  {Name: "time", Verdict: Skipped},
		proofStep: {Name: "proof", Verdict: Skipped},
		newStep:   {Name: "new", Verdict: Skipped},
	}}
}

// note records a value. Callers test for a nil trace first, so that a guard
// without an observer formats nothing.
func (t *Trace) note(s step, name, text string) {
	t.Checks[s].Values = append(t.Checks[s].Values, Value{name, text})
}

// conclude records a check's verdict, if there is a trace, and passes err on.
func (t *Trace) conclude(s step, err error) error {
	switch {
	case t == nil:
	case err == nil:
		t.Checks[s].Verdict = Passed
	default:
		t.Checks[s].Verdict = Failed
		t.note(s, "reason", err.Error())
	}
	return err
}

// noteOffer records what a request says of itself, if there is a trace.
func (t *Trace) noteOffer(offered proof, claim Claim) {
	if t == nil {
		return
	}
	t.Created, t.ValidFrom, t.ValidUntil = claim.Created, claim.Created.Add(-MaxAhead), claim.Deadline()
	t.Covered = coveredBy(offered.Signature)
}

func coveredBy(signature *httpsig.Signature) (covered Parts) {
	if !signature.Created.IsZero() {
		covered |= PartDate
	}
	if signature.Nonce != "" {
		covered |= PartNonce
	}
	for name, parts := range map[string]Parts{
		"@method": PartMethod, "@authority": PartHost, "@path": PartPath, "@query": PartQuery,
		"@target-uri": PartHost | PartPath | PartQuery, "content-digest": PartBody,
	} {
		if signature.Covers(name) {
			covered |= parts
		}
	}
	return covered
}
