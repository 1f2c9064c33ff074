package stage

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/trustbench/trustbench/security"
)

const day = 24 * time.Hour

// inWords writes a length of time in its two largest units, as "2 minutes 5 seconds".
func inWords(d time.Duration) string {
	d = max(d, 0).Round(time.Second)
	var words []string
	for _, unit := range []struct {
		length time.Duration
		name   string
	}{{day, "day"}, {time.Hour, "hour"}, {time.Minute, "minute"}, {time.Second, "second"}} {
		begun := len(words) > 0
		if d >= unit.length {
			words = append(words, english.Plural(int(d/unit.length), unit.name, ""))
		}
		if d %= unit.length; begun {
			break
		}
	}
	return cmp.Or(strings.Join(words, " "), "0 seconds")
}

func (r Request) action() string {
	if r.Amount != 0 {
		return "move " + humanize.Comma(r.Amount)
	}
	return r.Method + " " + r.Path
}

// actionParts are those that a seal must cover for the action to be as it is written.
func (r Request) actionParts() security.Parts {
	if r.Amount != 0 {
		return security.PartBody
	}
	return security.PartMethod | security.PartPath
}

func (r Request) date() string {
	switch {
	case !r.Dated.IsZero():
		return "date " + r.Dated.UTC().Format(time.TimeOnly)
	case r.Covered.Has(security.PartDate):
		return "a date"
	}
	return "no date"
}

func (r Request) nonce() string {
	switch {
	case r.Nonce != "":
		return "nonce " + r.shortNonce()
	case r.Covered.Has(security.PartNonce):
		return "a nonce"
	}
	return "no nonce"
}

// shortNonce is the end of the nonce, since the ids of some schemes all begin alike.
func (r Request) shortNonce() string {
	const letters = 4
	nonce := []rune(r.Nonce)
	return string(nonce[max(0, len(nonce)-letters):])
}

func (r Request) seal() string {
	const all = security.PartMethod | security.PartPath | security.PartDate | security.PartNonce
	switch {
	case r.Covered == 0:
		return "nothing is sealed"
	case r.Covered.Has(all | r.actionParts()):
		return "the seal covers all of it"
	}
	body := "body"
	if r.Amount != 0 {
		body = "amount"
	}
	var names []string
	for _, part := range []struct {
		security.Parts
		name string
	}{
		{security.PartMethod, "method"}, {security.PartPath, "path"}, {security.PartBody, body},
		{security.PartDate, "date"}, {security.PartNonce, "nonce"},
	} {
		if r.Covered.Has(part.Parts) {
			names = append(names, part.name)
		}
	}
	return "sealed: only " + strings.Join(names, ", ")
}

// reason says why a sending went no further.
func (a Answer) reason() string {
	if a.Trace == nil || a.Trace.Refusal == nil {
		return a.status()
	}
	return cmp.Or(map[security.Code]string{
		security.CodeMissingSignature: "it has no seal",
		security.CodeMalformed:        "it cannot be read",
		security.CodeUnknownKey:       "its key is unknown",
		security.CodeUncovered:        "too little is sealed",
		security.CodeWrongHost:        "it is for another server",
		security.CodeStale:            "too old",
		security.CodeEarly:            "dated in the future",
		security.CodeBadSignature:     "the seal does not match",
		security.CodeBadDigest:        "the body is not the sealed one",
		security.CodeReplay:           "seen before",
		security.CodeTooLarge:         "too large",
		security.CodeStoreUnavailable: "it may have run before",
	}[a.Trace.Refusal.Code], a.status())
}

func (a Answer) status() string {
	if a.Status == 0 {
		return "no answer"
	}
	return strings.TrimSpace(strconv.Itoa(a.Status) + " " + http.StatusText(a.Status))
}

func times(n int) string { return humanize.Comma(int64(n)) + " times" }

func copies(n int) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, "copy", "copies")
}
