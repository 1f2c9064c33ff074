package httpcmd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/curl"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/mask"
)

// History lists, shows or clears the requests that the workspace keeps.
type History struct {
	Number *int   `arg:"" optional:"" name:"n" help:"Show this request in full."`
	Curl   bool   `xor:"what" help:"Write the request as a curl command. By default, the latest that was signed here."`
	Clear  bool   `xor:"what" help:"Remove every request, with its credentials."`
	Match  string `xor:"what" secret:"body" placeholder:"TEXT" help:"List only the requests that hold each of these words, in their method, URL, headers, body or date."`
	Reveal bool   `help:"Show the values that are otherwise masked, credentials included."`
	ExplainFlags
}

// Title implements [action.Action].
func (h *History) Title() string {
	switch {
	case h.Clear:
		return "Clearing the history of requests"
	case h.Number != nil:
		return fmt.Sprintf("Request %d of the history", *h.Number)
	}
	return "The history of requests"
}

// Run implements [action.Of].
func (h *History) Run(ctx context.Context, env *action.Env) (action.Result, error) {
	switch {
	case h.Clear && h.Number != nil:
		return nil, errors.New("--clear removes every request, and takes no number")
	case h.Match != "" && h.Number != nil:
		return nil, errors.New("--match lists requests, and takes no number")
	case h.ExplainFlags != ExplainFlags{} && (h.Number == nil || h.Curl):
		return nil, errors.New("--key, --keys and --scheme explain one request: give its number, and no --curl")
	case h.Reveal && env.Sandboxed():
		return nil, errors.New("a scenario may not reveal a request, since its results go into reports")
	case h.Clear:
		count, err := env.History().Clear()
		return &Cleared{Cleared: count}, err
	case h.Number == nil && !h.Curl:
		return h.list(ctx, env.History())
	}
	entry, err := Stored(env, h.Number)
	if err != nil {
		return nil, err
	}
	if h.Curl {
		command, err := AsCurl(entry, h.Reveal)
		return &CurlCommand{Curl: command}, err
	}
	wire, summary := entry.Shown(h.Reveal), entry.Summary()
	if h.Reveal {
		summary.URL = entry.Draft.URL
	}
	explainer, err := h.explainer(env)
	if err != nil {
		return nil, err
	}
	explained, err := explainer.explainAll([]history.Entry{entry})
	if err != nil {
		return nil, err
	}
	return &StoredRequest{
		Summary: summary, Headers: wireHeaders(wire), Body: string(wire.Body), Signature: explained[0],
		revealed: h.Reveal, key: explainer.keyID(),
	}, nil
}

func (h *History) list(ctx context.Context, stored history.History) (*Listing, error) {
	query := history.ParseQuery(h.Match)
	requests, err := stored.Search(ctx, query)
	for i := 0; h.Reveal && i < len(requests); i++ {
		if entry, err := stored.Get(requests[i].Number); err == nil { // else it is damaged, or was just dropped
			requests[i].URL = entry.Draft.URL
		}
	}
	return &Listing{Requests: requests, searched: len(query) > 0}, err
}

// AsCurl returns a bash command for a stored request, masked unless it is revealed.
func AsCurl(entry history.Entry, revealed bool) (string, error) {
	if entry.Draft.Incomplete { // the command would send the part as the whole
		return "", ErrIncomplete
	}
	return curl.Format(entry.Shown(revealed))
}

// MaskedCurl returns a command for the same request as another, masked. One that
// cannot be read is hidden whole.
func MaskedCurl(command string) string {
	var read Imported
	if read.readCurl(command) != nil {
		return mask.Hidden
	}
	masked, _ := curl.Format(read.Stored[0].Masked()) // what came from a command line fits one
	return masked
}

// Listing is the result of [History] without a number.
type Listing struct {
	Requests []history.Summary `json:"requests"` // oldest first

	searched bool
}

// View implements [action.Result].
func (l *Listing) View() view.View {
	if len(l.Requests) == 0 && !l.searched {
		return view.View{Sentence: "The history is empty.", Remedies: []view.Remedy{
			{Goal: "add to it", Flag: "run http send or http import", Control: "press Send"},
		}}
	}
	newestFirst := slices.Clone(l.Requests) // since a long table is cut short
	slices.Reverse(newestFirst)
	v := view.View{Sentence: "The history holds " + view.Count(len(l.Requests), "request") + "."}
	if l.searched {
		v.Sentence = "Found " + view.Count(len(l.Requests), "request") + " in the history."
	}
	if len(l.Requests) > 0 {
		v.Basis, v.Tables = []string{"newest first"}, []view.Table{requestsTable(newestFirst)}
	}
	return v
}

func requestsTable(requests []history.Summary) view.Table {
	columns := []view.Column{
		view.Figures("N"), view.Words("Time (UTC)"), view.Words("Source"), view.Words("Method"),
		view.Figures("Body bytes"), view.Words("URL"),
	}
	return view.NewTable("Requests", columns, requests, func(s history.Summary) []view.Cell {
		number, source := plainInt(s.Number), view.Text(string(s.Source))
		if s.Source == history.Damaged {
			return []view.Cell{number, {}, source, {}, {}, {}}
		}
		size := view.Int(s.BodyBytes)
		if s.Incomplete {
			size = view.Number(float64(s.BodyBytes), size.String()+", incomplete")
		}
		when, target := view.Text(s.Time.UTC().Format(time.DateTime)), view.Abridged(excerpt(s.URL).String(), s.URL)
		return []view.Cell{number, when, source, view.Text(s.Method), size, target}
	})
}

// StoredRequest is the result of [History] with a number. It is masked unless it was revealed.
type StoredRequest struct {
	history.Summary
	Headers []string `json:"headers"` // each "Name: value"
	Body    string   `json:"body"`
	// Signature is nil if the request has none of a known scheme.
	Signature *Explanation `json:"signature,omitempty"`

	revealed bool
	key      string // that the signature was checked with
}

// View implements [action.Result].
func (s *StoredRequest) View() view.View {
	v := view.View{Sentence: fmt.Sprintf("Request %d, %s: %s %s", s.Number, s.Source, s.Method, s.URL)}
	v.Basis = []string{"stored " + s.Time.UTC().Format(time.DateTime) + " UTC"}
	if s.Incomplete {
		v.Notes = append(v.Notes, "Its body was not recorded whole.")
	}
	var facts []view.Fact
	for _, line := range s.Headers {
		name, value, _ := strings.Cut(line, ": ")
		facts = append(facts, view.Fact{Name: name, Value: view.Text(value)})
	}
	if facts != nil {
		v.Tables = append(v.Tables, view.Facts("Headers", facts...))
	}
	if s.Body != "" {
		body := view.Text(s.Body)
		if !s.revealed {
			body = excerpt(s.Body)
		}
		v.Tables = append(v.Tables, view.Facts("Body", view.Fact{Name: view.Count(s.BodyBytes, "byte"), Value: body}))
	}
	var explained []*Explanation
	if s.Signature != nil {
		explained = append(explained, s.Signature)
	}
	request := v.Sentence // goes last, since it ends in a URL
	v.Sentence = ""
	explainIn(&v, explained, 1, s.key)
	v.Sentence = strings.TrimSpace(v.Sentence + " " + request)
	return v
}

// CurlCommand is the result of [History] with --curl.
type CurlCommand struct {
	Curl string `json:"curl"`
}

// View implements [action.Result]. It is the command alone, ready to paste.
func (c *CurlCommand) View() view.View { return view.View{Sentence: c.Curl} }

// Cleared is the result of [History] with --clear.
type Cleared struct {
	Cleared int `json:"cleared"`
}

// View implements [action.Result].
func (c *Cleared) View() view.View {
	return view.View{Sentence: "Removed " + view.Count(c.Cleared, "request") + " from the history."}
}
