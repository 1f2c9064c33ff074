package command

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/mask"
)

// Masked returns the action's line for showing, copying or reporting.
func (o Outcome) Masked() Line { return o.masked(mask.Embedded) }

// Saved returns the action's line for a saved scenario.
func (o Outcome) Saved() Line { return o.masked(mask.Saved) }

// MaskedView returns the result's view for others to read, as in a report or an
// exported table. The user's own view may hold an answer or a revealed request.
func (o Outcome) MaskedView() view.View {
	if result, ok := o.Result.(interface{ MaskedView() view.View }); ok {
		return result.MaskedView()
	}
	return o.Result.View()
}

// masked masks the fields tagged secret, by the given policy if the request was for the embedded server.
func (o Outcome) masked(embedded mask.Policy) Line {
	policy := mask.Foreign
	if o.forEmbedded() {
		policy = embedded
	}
	line := LineOf(o.Action)
	for i, field := range line.Fields {
		line.Fields[i].Value = mask.PrivateKeys(hide(policy, field))
	}
	return line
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

func hide(policy mask.Policy, field Field) string {
	switch {
	case field.secret == nil || field.Path == PathAt:
		return field.Value
	case *field.secret == secretInBody:
		return policy.Body(field.Value)
	case *field.secret == secretInCurl:
		return httpcmd.MaskedCurl(field.Value)
	case field.Name == "header":
		return policy.HeaderLine(field.Value)
	}
	return policy.URL(field.Value)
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
