// Package checks writes the trace of a guard's three checks, for the paper's scheme and the webhook schemes.
package checks

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/trustbench/trustbench/security"
)

// A Step is one of the checks.
type Step int

// The steps, in their order.
const (
	Time Step = iota
	Proof
	New
)

// A Trace is a [security.Trace] that is being written.
type Trace struct{ security.Trace }

// Begin returns the trace of a request that has just arrived.
func Begin(now time.Time) *Trace {
	return &Trace{security.Trace{Facts: security.Facts{Now: now}, Checks: [...]security.Check{
		Time:  {Name: "time", Verdict: security.Skipped},
		Proof: {Name: "proof", Verdict: security.Skipped},
		New:   {Name: "new", Verdict: security.Skipped},
	}}}
}

// Note records a value that a check compared.
func (t *Trace) Note(s Step, name, text string) {
	t.Checks[s].Values = append(t.Checks[s].Values, security.Value{Name: name, Text: text})
}

// Absent records why a check is not made.
func (t *Trace) Absent(s Step, why string) {
	t.Checks[s].Verdict = security.Absent
	t.Note(s, "reason", why)
}

// Conclude records a check's verdict, given nil or what [Refuse] returned, and reports whether it passed.
func (t *Trace) Conclude(s Step, err error) bool {
	refusal, refused := errors.AsType[*security.Refusal](err)
	t.Checks[s].Verdict = security.Passed
	if refused {
		t.Checks[s].Verdict, t.Refusal = security.Failed, refusal
		t.Note(s, "reason", refusal.Detail)
	}
	return !refused
}

// Admit tells the observer, if there is one, and answers a request that was refused. It reports whether it may run.
func (t *Trace) Admit(w http.ResponseWriter, r *http.Request, observe func(*http.Request, security.Trace)) bool {
	if observe != nil {
		observe(r, t.Trace)
	}
	if t.Refusal != nil {
		t.Refusal.Write(w)
	}
	return t.Refusal == nil
}

// Refuse returns a [*security.Refusal].
func Refuse(code security.Code, format string, args ...any) error {
	return &security.Refusal{Code: code, Detail: fmt.Sprintf(format, args...)}
}
