package httpcmd

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/rawurl"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/stage"
)

// record sets the delivery after what earlier became of a request, which is the one
// that was sent or the one that it was edited from, and adds it to that story.
func (d *Delivery) record(env *action.Env, of int) {
	journal := env.Server.Journal()
	var original int
	d.earlier, original = journal.Story(of)
	if len(d.earlier.Events) > 0 && d.earlier.Closed == d.Sent.Draft.ForEmbedded() { // an edit sent it elsewhere
		d.earlier, original = stage.Story{}, d.Request
	}
	d.earlier.Title = fmt.Sprintf("Request %d to %s", original, serverName(d.Sent.Draft.URL))
	d.earlier.Closed = !d.Sent.Draft.ForEmbedded()
	d.earlier.Seed = demo.Scheme(d.Sent.Draft.Scheme).Seed()
	d.event = stage.Event{At: env.Now(), Request: outline(d.Sent)}
	if d.Sent.Source == history.Edited {
		d.event.Change = "edited"
		if before, err := env.History().Get(original); err == nil && original != d.Request {
			d.event.Change = changeFrom(before, d.Sent)
		}
	}
	story, _ := d.Story()
	journal.Keep(original, d.Request, story)
}

// Story returns what has become of the request and its copies up to this delivery,
// and how many of those events came before it.
func (d *Delivery) Story() (story stage.Story, earlier int) {
	story, earlier = d.earlier, len(d.earlier.Events)
	story.Events = slices.Clip(story.Events)
	for i, r := range d.Responses {
		if i > 0 && d.Responses[i-1].Replay && d.Responses[i-1].Outcome() == r.Outcome() {
			last := &story.Events[len(story.Events)-1]
			last.Times = max(last.Times, 1) + 1
			if r.Observation != nil {
				last.Balance.After = r.After.Checking
			}
			continue
		}
		event := r.told(d.event)
		event.Inconclusive = d.VerdictOn(r) == view.Open
		story.Events = append(story.Events, event)
	}
	return story, earlier
}

// told completes the event of a sending with its answer.
func (r Response) told(e stage.Event) stage.Event {
	answer := stage.Answer{Status: r.Status}
	switch judged := drill.Judge(r.Status); {
	case judged == drill.AcceptedAgain && !r.mayBeDropped:
		answer.Outcome = stage.Ran
	case judged == drill.Refused:
		answer.Outcome = stage.Refused
	}
	if r.Verdict() == view.Good {
		answer.Outcome = stage.Refused
	}
	if r.Replay {
		e.Kind = stage.Copy
	}
	if seen := r.Observation; seen != nil {
		if seen.Trace == nil && !security.Code(r.Code).Known() { // no guard stood in its way
			answer.Outcome = stage.Ran
		}
		answer.Trace, e.At = seen.Trace, seen.At
		e.Balance = &stage.Balance{Before: seen.Before.Checking, After: seen.After.Checking}
	}
	e.Answers = []stage.Answer{answer}
	return e
}

func (d *Delivery) picture() view.Stage {
	return view.Stage{
		Title: "The request's way", Legend: stage.Legend,
		Scene: func(context.Context) (scene.Scene, error) {
			story, _ := d.Story()
			return stage.NewDiagram(story).Whole(), nil
		},
	}
}

// outline returns what the stage writes on a request, masked as it is in a list.
func outline(entry history.Entry) stage.Request {
	const longest = 80 // letters, of which the stage has room for fewer
	r := stage.Request{Method: fmt.Sprintf("%.*s", longest, entry.Signed.Method), Amount: amountOf(entry)}
	if target, err := rawurl.Parse(entry.Summary().URL); err == nil {
		r.Path = fmt.Sprintf("%.*s", longest, cmp.Or(target.Path, "/"))
	}
	if entry.Draft.ForEmbedded() { // whose guard tells the rest
		return r
	}
	if seal := Explain(entry, demo.Protocol{}); seal != nil && seal.Problem == "" {
		r.Dated, r.Covered = seal.Created, seal.covered
		if hook := seal.protocol.Webhook; hook != nil {
			proof, _ := hook.Proof(entry.Signed) // or there would be a problem
			r.Nonce = proof.ID
		}
	}
	return r
}

// amountOf is 0 for a request to any server but the demo bank, whose URLs are paths alone.
func amountOf(entry history.Entry) int64 {
	path, _, _ := strings.Cut(entry.Draft.URL, "?")
	return bank.AmountOf(entry.Signed.Method, path, entry.Signed.Body)
}

// changeFrom names the parts in which a copy differs from its original, and repeats no value but an amount.
func changeFrom(original, edited history.Entry) string {
	var changes []string
	was, is := original.Signed, edited.Signed
	oldPath, oldQuery, _ := strings.Cut(was.URL, "?")
	newPath, newQuery, _ := strings.Cut(is.URL, "?")
	body := "the body"
	if before, after := amountOf(original), amountOf(edited); before != after && before != 0 && after != 0 {
		body = "amount " + view.Figure(before) + " to " + view.Figure(after)
	}
	for _, part := range []struct {
		differs bool
		name    string
	}{
		{!bytes.Equal(was.Body, is.Body), body}, {was.Method != is.Method, "the method"},
		{was.Host != is.Host, "the host"}, {oldPath != newPath, "the path"}, {oldQuery != newQuery, "the query"},
	} {
		if part.differs {
			changes = append(changes, part.name)
		}
	}
	names := slices.Concat(slices.Collect(maps.Keys(was.Header)), slices.Collect(maps.Keys(is.Header)))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if is.Header[name] == nil {
			changes = append(changes, "no "+name)
		} else if !slices.Equal(was.Header[name], is.Header[name]) {
			changes = append(changes, name)
		}
	}
	return strings.Join(changes, ", ")
}
