package httpcmd

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/stage"
)

// Delivery is the result of [Send] and [Replay]: one signed request, and the
// answer to each copy of it.
type Delivery struct {
	Request   int            `json:"request"` // the number that [Replay] takes
	Responses []Response     `json:"responses"`
	Balances  *bank.Balances `json:"balances,omitempty"`  // of the embedded bank, at the end
	Saved     string         `json:"saved,omitempty"`     // the file that holds the first response's body
	NotSaved  string         `json:"not_saved,omitempty"` // or why the one asked for does not

	// Sent holds its credentials in the clear, for sending again. List or copy Sent.Masked().
	Sent history.Entry `json:"-"`

	window time.Duration // of the embedded server
	skew   time.Duration // of the client's clock
	waited time.Duration // by the embedded server's clock, before a replay

	earlier stage.Story // of the request that it repeats
	event   stage.Event // what the events of all its responses share
}

// View implements [action.Result].
func (d *Delivery) View() view.View {
	last := d.Responses[len(d.Responses)-1]
	v := view.View{
		Verdict: d.verdict(), Sentence: d.sentence(), Basis: d.basis(),
		Failed: slices.ContainsFunc(d.Responses, Response.Failed), Stages: []view.Stage{d.picture()},
	}
	if doubt := d.doubt(last); doubt != "" && v.Verdict == view.Open {
		v.Sentence += " " + doubt
	}
	if d.Saved != "" {
		v.Sentence += " Saved as " + d.Saved + "."
	} else if d.NotSaved != "" {
		v.Sentence, v.Failed = v.Sentence+" Nothing was saved: "+d.NotSaved+".", true
	}
	if last.mayBeDropped {
		v.Remedies = append(v.Remedies, view.Remedy{
			Goal: "judge by the receiver's state", Flag: "run http drill with --probe URL",
			Control: "drill it under Your service, with a Probe",
		})
	}
	if last.Truncated {
		v.Notes = append(v.Notes, "The response was too long to keep; only its start is given.")
	}
	v.Tables = append(v.Tables, view.NewTable("Responses",
		[]view.Column{view.Figures("Status"), view.Words("Code"), view.Words("Body")}, d.Responses,
		func(r Response) []view.Cell {
			return []view.Cell{plainInt(r.Status), view.Text(r.Code), excerpt(cmp.Or(r.Detail, r.Body))}
		}))
	if last.Observation != nil && last.Trace != nil {
		v.Tables = append(v.Tables, last.Checks())
	}
	return v
}

// Only returns the delivery as if one of its copies had been the only one.
func (d *Delivery) Only(i int) *Delivery {
	only := *d
	only.Responses = d.Responses[:i]
	only.earlier, _ = only.Story()
	only.Responses = d.Responses[i : i+1]
	return &only
}

// verdict is the worst of the copies'.
func (d *Delivery) verdict() view.Verdict {
	worst := view.None
	for _, response := range d.Responses {
		worst = max(worst, d.VerdictOn(response))
	}
	return worst
}

// VerdictOn judges one of the responses in the light of its original.
func (d *Delivery) VerdictOn(r Response) view.Verdict {
	if d.doubt(r) != "" {
		return view.Open
	}
	return r.Verdict()
}

// markDuplicates marks the copies that a webhook receiver may have dropped. They are copies of request number of.
func (d *Delivery) markDuplicates(env *action.Env, of int) {
	text, isWebhook := webhookText(d.Sent)
	if !isWebhook || d.Sent.Draft.ForEmbedded() {
		return
	}
	if d.Sent.Source == history.Edited { // a change to what is signed must be refused, whatever has been seen
		original, err := env.History().Get(of)
		if err != nil || original.Source == history.Edited {
			return
		}
		if was, _ := webhookText(original); was != text {
			return
		}
	}
	for i, r := range d.Responses {
		d.Responses[i].mayBeDropped = r.Replay && r.accepted()
	}
}

// webhookText returns a webhook's signatures and what they are over.
func webhookText(entry history.Entry) (text string, isWebhook bool) {
	seal := Explain(entry, demo.Protocol{})
	if seal == nil || seal.protocol.Webhook == nil {
		return "", false
	}
	proof, err := seal.protocol.Webhook.Proof(entry.Signed)
	return strings.Join(proof.Signatures, " ") + "\n" + string(proof.Text()), err == nil
}

// doubt says why the refusal of a copy may have nothing to do with its being a copy.
func (d *Delivery) doubt(r Response) string {
	draft := d.Sent.Draft
	imported := draft.Scheme == "" && draft.KeyID == "" && d.Sent.Source != history.Sent // edited since, or not
	switch {
	case r.Verdict() != view.Good:
	case d.Sent.Refused:
		return "The original was not accepted either, so this proves nothing."
	case r.Status == http.StatusConflict:
	case imported:
		return "It is not known whether the original would be accepted."
	case !security.Code(r.Code).Known() && r.Status != http.StatusUnauthorized && r.Status != http.StatusForbidden:
		return "That may be the service's own answer to a copy that no guard stopped."
	}
	return ""
}

func (d *Delivery) basis() []string {
	draft := d.Sent.Draft
	basis := []string{fmt.Sprintf("request %d to %s", d.Request, serverName(draft.URL))}
	scheme := demo.Scheme(draft.Scheme)
	if scheme != "" {
		basis = append(basis, scheme.Title())
	}
	if !draft.ForEmbedded() && scheme != demo.Off && draft.KeyID != "" { // the first thing to check after a 401
		basis = append(basis, fmt.Sprintf("key %q", draft.KeyID))
	}
	if draft.ForEmbedded() && scheme != demo.Off && d.window > 0 {
		basis = append(basis, "window "+view.Span(d.window))
	}
	switch {
	case d.skew > 0:
		basis = append(basis, "the client's clock is "+view.Span(d.skew)+" ahead")
	case d.skew < 0:
		basis = append(basis, "the client's clock is "+view.Span(-d.skew)+" behind")
	case d.waited > 0:
		basis = append(basis, "replayed after "+view.Span(d.waited))
	}
	if d.Sent.Source == history.Edited {
		basis = append(basis, "edited under its old proof")
	}
	return basis
}

func (d *Delivery) sentence() string {
	first, last := d.Responses[0], d.Responses[len(d.Responses)-1]
	if len(d.Responses) == 1 {
		return first.Sentence()
	}
	var outcomes []string
	counts := make(map[string]int)
	for _, response := range d.Responses {
		outcome := response.Outcome()
		if counts[outcome]++; counts[outcome] == 1 {
			outcomes = append(outcomes, outcome)
		}
	}
	for i, outcome := range outcomes {
		outcomes[i] = view.Figure(counts[outcome]) + " got " + outcome
	}
	sentence := fmt.Sprintf("Sent the same bytes %s times: %s.",
		view.Figure(len(d.Responses)), strings.Join(outcomes, ", "))
	if slices.ContainsFunc(d.Responses, func(r Response) bool { return r.mayBeDropped }) {
		return sentence + " " + droppedDoubt
	}
	if last.Observation == nil {
		return sentence
	}
	return sentence + " " + movement(first.Before, last.After)
}
