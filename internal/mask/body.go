package mask

import (
	"encoding/json"
	"regexp"
	"strings"
)

// formStart tells a form from other text with an = in it, such as base64.
var formStart = regexp.MustCompile(`^[\w.%\[\]-]+=[^=]`)

// Body masks the body of a request or of an answer. Of a foreign one, JSON and a
// form keep their names, and anything else is hidden whole.
func (p Policy) Body(text string) string {
	switch {
	case p != Foreign:
		return PrivateKeys(text)
	case json.Valid([]byte(text)):
		return jsonValues(text)
	case formStart.MatchString(text) && !strings.ContainsAny(strings.TrimSpace(text), " \t\r\n"):
		return parameters(text)
	}
	return hide(text)
}

// jsonValues hides the strings and numbers of valid JSON where they stand, so
// that it keeps its order and layout.
func jsonValues(text string) string {
	const hidden = `"` + Hidden + `"`
	var out strings.Builder
	tokens := make(map[string]bool) // by name, since names repeat
	for {
		between, rest := cutBefore(text, `"-0123456789`)
		out.WriteString(between)
		if rest == "" {
			return out.String()
		}
		if rest[0] != '"' {
			text = strings.TrimLeft(rest, "0123456789+-.eE")
			out.WriteString(hidden)
			continue
		}
		quoted := firstString(rest)
		text = rest[len(quoted):]
		secret := quoted != `""`
		if strings.HasPrefix(strings.TrimLeft(text, " \t\r\n"), ":") {
			var known bool
			if secret, known = tokens[quoted]; !known {
				secret = isToken(quoted[1 : len(quoted)-1])
				tokens[quoted] = secret
			}
		}
		if secret {
			quoted = hidden
		}
		out.WriteString(quoted)
	}
}

// firstString returns the JSON string that text starts with.
func firstString(text string) string {
	end := 1
	for ; text[end] != '"'; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	return text[:end+1]
}
