package mask

import (
	"net/url"
	"regexp"
	"strings"
)

// A parameter may begin inside another's value, which may go on with ;name=value or be a URL.
var parameterName = regexp.MustCompile(`(?:^|[?&#;{])([^?&#;=\s]+)=`)

// parameters hides the credentials among the name=value pairs of a query or a form.
func (hide hider) parameters(text string, depth int) string {
	if !strings.Contains(text, "=") {
		return text
	}
	var out strings.Builder
	for at := parameterName.FindStringSubmatchIndex(text); at != nil; at = parameterName.FindStringSubmatchIndex(text) {
		rest := text[at[1]:]
		value, hidden := hide.parameter(unescape(text[at[2]:at[3]]), rest, depth)
		out.WriteString(text[:at[1]])
		out.WriteString(hidden)
		text = rest[len(value):]
	}
	return out.String() + text
}

// parameter returns the start of rest that it has dealt with, and what to write for it.
func (hide hider) parameter(name, rest string, depth int) (value, hidden string) {
	head := upTo(rest, "&#;?{")
	after := rest[len(head):]
	switch {
	// These two are ordinary words in a header or a JSON text, but OAuth's and a signed link's secrets here.
	case Secret(name) || (name == "code" && len(head) >= 16) || strings.EqualFold(name, "signature"):
		value = upTo(rest, "&#")
		return value, hide(value)
	case strings.Contains(head, "%") && unescape(head) != head || strings.HasPrefix(after, "{%22"):
		value = upTo(rest, "&#")
		return value, hide.escaped(value, depth+1)
	case strings.HasPrefix(after, "{") && jsonStart.MatchString(after):
		object := upTo(after, "&#")
		if end := strings.LastIndex(object, "}"); end >= 0 {
			object = object[:end+1]
		}
		return head + object, head + hide.text(object, depth+1)
	}
	return head, head
}

// escaped looks into a value that may be an escaped URL or JSON text.
func (hide hider) escaped(value string, depth int) string {
	plain := unescape(value)
	switch hidden := hide.text(plain, depth); {
	case hidden == plain:
		return value
	case plain == value:
		return hidden
	default:
		return strings.ReplaceAll(url.QueryEscape(hidden), "%2A", "*")
	}
}

// upTo returns what comes before the first of the stops.
func upTo(text, stops string) string {
	if end := strings.IndexAny(text, stops); end >= 0 {
		return text[:end]
	}
	return text
}

func unescape(text string) string {
	if plain, err := url.QueryUnescape(text); err == nil {
		return plain
	}
	return text
}
