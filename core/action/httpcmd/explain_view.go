package httpcmd

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/security"
)

// A requestPart is something that a signature can cover, with what follows if it does not.
type requestPart struct {
	bit        security.Parts
	name, risk string
}

func requestParts() []requestPart {
	return []requestPart{
		{security.PartBody, "body", "A copy can say anything."},
		{security.PartDate, "time", "A copy never gets old."},
		{security.PartNonce, "id", "There is none to tell a copy by."},
		{security.PartMethod, "method", "A copy can use another method."},
		{security.PartHost, "host", "A copy is as good at any other server with this secret."},
		{security.PartPath, "path", "A copy is as good at any other endpoint with this secret."},
		{security.PartQuery, "query", "A query can be added or changed."},
	}
}

// Summary says in a sentence what the signature covers and what it leaves open.
func (x *Explanation) Summary() string {
	switch signed := "It is signed by " + x.Scheme.Title(); {
	case len(x.Covers) == 0 && x.Problem != "":
		return signed + "."
	case len(x.Covers) == 0:
		return signed + ", which leaves open its " + inWords(x.Open) + "."
	case len(x.Open) == 0:
		return signed + ", which covers its " + inWords(x.Covers) + "."
	default:
		return signed + ", which covers its " + inWords(x.Covers) + ", and leaves open its " + inWords(x.Open) + "."
	}
}

// Check says whether the signature matches, and is empty if there is nothing to say.
func (x *Explanation) Check() string {
	against, why := fmt.Sprintf("key %q", x.Key), "."
	if x.Scheme == demo.Paper {
		against = "the demo bank's seed"
	}
	if x.Problem != "" {
		why = ": " + x.Problem + "."
	}
	switch {
	case x.Key == "" && x.Problem == "":
		return ""
	case x.Key == "":
		return "The signature cannot be read" + why
	case x.Matches == nil:
		return "The signature cannot be checked" + why
	case *x.Matches:
		return "The signature matches " + against + "."
	}
	return "The signature does not match " + against + why
}

func inWords(names []string) string { return english.WordSeries(names, "and") }

// Table has a row for each part of the request, the signed ones first.
func (x *Explanation) Table() view.Table {
	var signed, open [][]view.Cell
	for _, part := range requestParts() {
		name := view.Text(strings.ToUpper(part.name[:1]) + part.name[1:])
		if x.covered.Has(part.bit) {
			signed = append(signed, []view.Cell{name, view.Text("signed"), view.Text(x.ifCovered(part))})
		} else if slices.Contains(x.Open, part.name) {
			open = append(open, []view.Cell{name, view.Text("open"), view.Text(x.ifOpen(part))})
		}
	}
	if len(x.OpenHeaders) > 0 {
		open = append(open, []view.Cell{
			view.Text("Headers"), view.Text("open"), excerpt("These can be changed: " + inWords(x.OpenHeaders) + "."),
		})
	}
	columns := []view.Column{view.Words("Part"), view.Words("Is"), view.Words("So")}
	rows := slices.Concat(signed, open)
	return view.NewTable("Signature", columns, rows, func(row []view.Cell) []view.Cell { return row })
}

func (x *Explanation) ifCovered(part requestPart) string {
	switch hook := x.protocol.Webhook; {
	case part.bit == security.PartNonce:
		return "A receiver that keeps a list of ids knows a copy."
	case part.bit != security.PartDate || x.Created.IsZero():
		return "It cannot be changed."
	case hook == nil:
		return "It is dated " + x.Created.Format(time.DateTime) + " UTC."
	default:
		return fmt.Sprintf("A copy is on time for %s from %s UTC.",
			view.Span(hook.Window()), x.Created.Format(time.DateTime))
	}
}

func (x *Explanation) ifOpen(part requestPart) string {
	switch hook := x.protocol.Webhook; {
	case hook == nil:
	case part.bit == security.PartDate && hook.Window() > 0:
		return "A copy can be given a new date."
	case part.bit == security.PartNonce && hook.IDHeader() != "":
		return "A copy with another " + hook.IDHeader() + " looks new."
	case part.bit == security.PartNonce && x.hasID:
		return "A copy with another id looks new."
	}
	return part.risk
}

// explainIn adds the explanations of some requests to their view. If a key was
// given, the view fails unless a signature matches it and no other differs.
func explainIn(v *view.View, explained []*Explanation, requests int, key string) {
	var matching, differing int
	for _, x := range explained {
		if x.Matches != nil && *x.Matches {
			matching++
		} else if x.Matches != nil {
			differing++
		}
	}
	switch {
	case len(explained) == 1 && requests == 1:
		x := explained[0]
		v.Sentence, v.Notes = strings.TrimSpace(v.Sentence+" "+x.Check()), append(v.Notes, x.Summary())
		v.Basis = append(v.Basis, x.Scheme.Title())
		if x.Over != "" {
			v.Basis = append(v.Basis, "signed over "+x.Over)
		}
		v.Tables = append(v.Tables, x.Table())
	case len(explained) > 0:
		if v.Sentence += " Signed: " + view.Count(len(explained), "request") + "."; key != "" {
			v.Sentence += fmt.Sprintf(" Matching key %q: %s.", key, view.Figure(matching))
		}
		v.Tables = append(v.Tables, signaturesTable(explained))
	case key != "":
		v.Sentence += " There is no signature to check."
		v.Remedies = append(v.Remedies, view.Remedy{
			Goal: "read that of another scheme", Flag: "give --scheme FILE.toml",
			Control: "choose Your own… as the Scheme",
		})
	}
	switch {
	case key == "" && len(explained) > 0:
		v.Remedies = append(v.Remedies, view.Remedy{Goal: "see whether a signature matches", Flag: "give --key ID"})
	case key == "":
	case differing > 0:
		v.Verdict, v.Failed = view.Bad, true
	case matching == 0 || matching < len(explained):
		v.Verdict, v.Failed = view.Open, true
	}
}

func signaturesTable(explained []*Explanation) view.Table {
	columns := []view.Column{
		view.Figures("N"), view.Words("Scheme"), view.Words("Covers"), view.Words("Leaves open"), view.Words("Matches"),
	}
	return view.NewTable("Signatures", columns, explained, func(x *Explanation) []view.Cell {
		matches := "not checked"
		if x.Matches != nil {
			matches = map[bool]string{true: "yes", false: "no"}[*x.Matches]
		}
		return []view.Cell{
			plainInt(x.Request), view.Text(string(x.Scheme)),
			view.Text(strings.Join(x.Covers, ", ")), view.Text(strings.Join(x.Open, ", ")), view.Text(matches),
		}
	})
}
