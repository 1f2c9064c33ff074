package security

// A Verdict is the outcome of one check.
type Verdict string

// A check is skipped when another has already refused the request.
const (
	Passed  Verdict = "passed"
	Failed  Verdict = "failed"
	Skipped Verdict = "skipped"
)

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
}

// A step is an index into Trace.Checks.
type step int

const (
	timeStep step = iota
	proofStep
	newStep
)

func newTrace() *Trace {
	return &Trace{Checks: [...]Check{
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
