package history

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
)

// A Query is words that must all occur in a request, in any order and letter case.
type Query []string

// ParseQuery splits text at its spaces. An empty query matches everything.
func ParseQuery(text string) Query { return strings.Fields(strings.ToLower(text)) }

// Matches reports whether each word occurs in one of the texts.
func (q Query) Matches(texts ...string) bool {
	missing := slices.Clone(q)
	for _, text := range texts {
		if len(missing) == 0 {
			break
		}
		text = strings.ToLower(text)
		missing = slices.DeleteFunc(missing, func(word string) bool { return strings.Contains(text, word) })
	}
	return len(missing) == 0
}

// Search is [History.List] for the entries whose source, date, method, URL, headers
// and body match. It looks under the masks too, and returns none of what they hide.
// A damaged entry is listed, since it may match.
func (h History) Search(ctx context.Context, q Query) ([]Summary, error) {
	all, err := h.List()
	if err != nil || len(q) == 0 {
		return all, err
	}
	found := all[:0]
	for _, summary := range all {
		switch entry, err := h.Get(summary.Number); {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, ErrNoEntry): // it was dropped a moment ago
		case err != nil:
			found = append(found, Summary{Number: summary.Number, Source: Damaged})
		case q.Matches(entry.texts()...):
			found = append(found, summary)
		}
	}
	return found, nil
}

// texts has the body last, since it is the dearest to search.
func (e Entry) texts() []string {
	return slices.Concat(
		[]string{string(e.Source), e.Time.UTC().Format(time.DateTime), e.Signed.Method, e.Draft.URL},
		HeaderLines(e.Signed.Header), []string{string(e.Signed.Body)})
}
