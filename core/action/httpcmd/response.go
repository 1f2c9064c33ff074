package httpcmd

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/security"
)

// Response is the answer to one copy of a request.
type Response struct {
	Status    int    `json:"status"`
	Code      string `json:"code"` // of a problem document; else empty
	Detail    string `json:"detail,omitempty"`
	Body      string `json:"body"`
	Truncated bool   `json:"truncated,omitempty"` // Body is only the start
	Replay    bool   `json:"replay"`              // these bytes had been sent before

	Header http.Header `json:"-"`
	// Observation is nil unless the server was the embedded one.
	*demo.Observation

	// mayBeDropped marks the success of a webhook's duplicate, which a sound receiver gives without running it.
	mayBeDropped bool
}

const droppedDoubt = "A sound webhook receiver also answers so to a duplicate that it drops, " +
	"so that does not show whether the copy ran."

// Failed reports whether the server refused the request or could not run it.
func (r Response) Failed() bool { return r.Status >= http.StatusBadRequest }

func (r Response) accepted() bool { return drill.Judge(r.Status) == drill.AcceptedAgain }

// Outcome returns the status with the code, or else with its usual name: "409 replay", "200 OK".
func (r Response) Outcome() string {
	return strings.TrimSpace(fmt.Sprintf("%d %.40s", r.Status, cmp.Or(r.Code, http.StatusText(r.Status))))
}

// Verdict is from the defender's side: a copy that ran is bad, and one that was
// refused is good. What became of a first sending is a plain fact.
// See [Delivery.VerdictOn] for whether a refusal proves anything.
func (r Response) Verdict() view.Verdict {
	if !r.Replay {
		return view.None
	}
	code := security.Code(r.Code)
	switch {
	case code == security.CodeOverloaded: // it was put off, and the next copy may run
		return view.Open
	case r.mayBeDropped:
		return view.Open
	case r.Failed() && code.Known():
		return view.Good
	case r.Observation != nil: // the guard let it through, whatever the bank then said
		return view.Bad
	}
	switch drill.Judge(r.Status) {
	case drill.AcceptedAgain:
		return view.Bad
	case drill.Refused:
		return view.Good
	}
	return view.Open
}

// Sentence says what became of the request, and of the money.
func (r Response) Sentence() string {
	var sentence string
	switch {
	case r.Code == string(security.CodeReplay):
		sentence = "Refused with " + r.Outcome() + ": the server has seen this request before."
	case r.Code == string(security.CodeStale):
		sentence = "Refused with " + r.Outcome() + ": the request is older than the server's window."
	case r.Failed() && r.Verdict() == view.Bad:
		sentence = "The replay got past the guard, and only the bank refused it, with " + r.Outcome() + "."
	case r.Failed():
		sentence = r.failure()
	case r.Status >= http.StatusMultipleChoices:
		sentence = "The server answered " + r.Outcome() + "; a redirect is not followed."
	case r.mayBeDropped:
		sentence = "The replay got " + r.Outcome() + ". " + droppedDoubt
	case r.Replay:
		sentence = "The replay was accepted with " + r.Outcome() + "."
	default:
		sentence = "Accepted with " + r.Outcome() + "."
	}
	if r.Observation == nil {
		return sentence
	}
	return sentence + " " + movement(r.Before, r.After)
}

// failure calls only that a refusal which shows that the request did not run:
// a server may run it, and then answer with an error of its own.
func (r Response) failure() string {
	refused := r.Status < http.StatusInternalServerError || security.Code(r.Code).Known()
	sentence := "The server answered " + r.Outcome()
	if r.Detail != "" {
		if refused {
			sentence = "Refused with " + r.Outcome()
		}
		sentence += fmt.Sprintf(": %.300s", strings.TrimSuffix(r.Detail, "."))
	}
	if r.Verdict() == view.Open && r.Observation == nil && !security.Code(r.Code).Known() {
		return sentence + ". That does not show whether the copy ran."
	}
	return sentence + "."
}

func movement(before, after bank.Balances) string {
	if before == after {
		return "Checking stays at " + view.Figure(after.Checking) + "."
	}
	return "Checking went from " + view.Figure(before.Checking) + " to " + view.Figure(after.Checking) + "."
}

// Checks returns what each check compared. The response must have a trace.
func (r Response) Checks() view.Table {
	var rows [][]view.Cell
	for _, check := range r.Trace.Checks {
		name, verdict := view.Text(check.Name), view.Text(string(check.Verdict))
		if len(check.Values) == 0 {
			rows = append(rows, []view.Cell{name, verdict, {}, {}})
		}
		for _, value := range check.Values {
			rows = append(rows, []view.Cell{name, verdict, view.Text(value.Name), view.Text(valueInWords(value))})
			name, verdict = view.Cell{}, view.Cell{}
		}
	}
	columns := []view.Column{view.Words("Check"), view.Words("Verdict"), view.Words("Compared"), view.Words("Value")}
	return view.NewTable("Checks on the last copy", columns, rows, func(row []view.Cell) []view.Cell { return row })
}

// valueInWords returns what a check compared, with any length of time spelled out.
func valueInWords(value security.Value) string {
	if slices.Contains([]string{"age", "allowed age", "kept for"}, value.Name) {
		return view.SpellDurations(value.Text)
	}
	return value.Text
}
