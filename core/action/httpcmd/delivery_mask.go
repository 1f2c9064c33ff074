package httpcmd

import (
	"slices"
	"strings"

	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/security"
)

// mask hides the request's credentials wherever the answer or the guard's trace
// repeats them, and those that the answer's headers hand out.
func (r *Response) mask(echoes *strings.Replacer) {
	r.Body, r.Detail, r.Code = echoes.Replace(r.Body), echoes.Replace(r.Detail), echoes.Replace(r.Code)
	r.Header = mask.Header(r.Header)
	for _, values := range r.Header {
		for i, value := range values {
			values[i] = echoes.Replace(value)
		}
	}
	if r.Observation != nil && r.Trace != nil {
		r.Trace = maskedTrace(*r.Trace, echoes)
	}
}

func maskedTrace(trace security.Trace, echoes *strings.Replacer) *security.Trace {
	trace.Base = echoes.Replace(mask.SignatureBase(trace.Base))
	for i := range trace.Checks {
		values := slices.Clone(trace.Checks[i].Values)
		for j := range values {
			values[j].Text = echoes.Replace(values[j].Text)
		}
		trace.Checks[i].Values = values
	}
	return &trace
}

// maskedError hides credentials in the text of an error, as when net/http quotes
// an answer that it cannot read.
type maskedError struct {
	cause  error
	echoes *strings.Replacer
}

func (e maskedError) Error() string { return e.echoes.Replace(e.cause.Error()) }
func (e maskedError) Unwrap() error { return e.cause }
