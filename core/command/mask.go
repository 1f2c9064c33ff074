package command

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/curl"
	"github.com/trustbench/trustbench/internal/mask"
)

// MaskedArgs returns the command line for showing, copying or reporting.
func (o Outcome) MaskedArgs() []string { return o.masked(mask.Embedded) }

// SavedArgs returns the command line for a saved scenario.
func (o Outcome) SavedArgs() []string { return o.masked(mask.Saved) }

// MaskedView returns the result's view for others to read, as in a report or an
// exported table. The user's own view may hold an answer or a revealed request.
func (o Outcome) MaskedView() action.View {
	if result, ok := o.Result.(interface{ MaskedView() action.View }); ok {
		return result.MaskedView()
	}
	return o.Result.View()
}

// masked masks the fields tagged secret, by the given policy if the request was
// for the embedded server. If the line does not parse, nothing tells what is
// secret, so only the first two words, which name the command, are kept.
func (o Outcome) masked(embedded mask.Policy) []string {
	parsed, err := parse(o.Args)
	if err != nil {
		return slices.Clone(o.Args[:min(2, len(o.Args))])
	}
	policy := mask.Foreign
	if o.forEmbedded() {
		policy = embedded
	}
	masked := slices.Clone(o.Args)
	for path, words := range wordsOf(parsed, masked) {
		switch {
		case path.Flag != nil && path.Flag.Tag.Has("secret"):
			last, value := &words[len(words)-1], flagField(path.Flag, words).Value
			*last = strings.TrimSuffix(*last, value) + hide(policy, path.Flag.Value, value)
		case path.Positional != nil && path.Positional.Tag.Has("secret"):
			for i, word := range words {
				if word != "--" {
					words[i] = hide(policy, path.Positional, word)
				}
			}
		}
	}
	for i, word := range masked {
		masked[i] = mask.PrivateKeys(word)
	}
	return masked
}

// forEmbedded reports whether the command's request is known to be for the embedded server.
func (o Outcome) forEmbedded() bool {
	var url string
	switch made := o.Action.(type) {
	case *httpcmd.Send:
		url = made.URL
	case *httpcmd.Load:
		url = made.URL
	case *httpcmd.Drill:
		url = made.URL
	case *httpcmd.Replay: // whose own path stays on the server of the stored request
		if delivery, ok := o.Result.(*httpcmd.Delivery); ok {
			url = delivery.Sent.Draft.URL
		}
	}
	return strings.HasPrefix(strings.TrimSpace(url), "/")
}

func hide(policy mask.Policy, field *kong.Value, value string) string {
	_, file := curl.NamedFile(value)
	switch kind := secretKind(field.Tag.Get("secret")); {
	case file && roleOf(field) == PathAt:
		return value
	case kind == secretInBody:
		return policy.Body(value)
	case kind == secretInCurl:
		return httpcmd.MaskedCurl(value)
	case field.Name == "header":
		return policy.HeaderLine(value)
	}
	return policy.URL(value)
}

// UsageError masks what the parser has to say about args, since it quotes the
// word that it could not place.
func UsageError(err error, args []string) error {
	message := mask.PrivateKeys(err.Error())
	lab := slices.Index(args, "http")
	for i, arg := range args {
		inRequest := lab >= 0 && i > lab+1
		if stray := "unexpected argument " + arg; inRequest && strings.HasSuffix(message, stray) {
			return errors.New("unexpected argument " + mask.Hidden + ", word " + strconv.Itoa(i+1) +
				" of the line; a header or a body goes in quotes, after its flag")
		}
		if strings.HasPrefix(arg, "-") {
			_, arg, _ = strings.Cut(arg, "=")
		}
		hidden := arg
		if strings.Contains(arg, "://") {
			hidden = mask.Foreign.URL(arg)
		} else if inRequest && strings.ContainsAny(arg, ":={") {
			hidden = mask.Hidden
		}
		if quoted := strconv.Quote(arg); hidden != arg {
			message = strings.NewReplacer(arg, hidden, quoted[1:len(quoted)-1], hidden).Replace(message)
		}
	}
	return errors.New(message)
}
