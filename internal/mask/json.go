package mask

import (
	"encoding/json"
	"strings"
)

// level is an object or an array that a [jsonWalk] is in.
type level struct {
	secret       bool // all of it lies under a secret name
	secretMember bool // its current member has a secret name
	secretPair   bool // it began {"name": "password", so its "value" is one
	member       string
}

// jsonWalk rewrites the values of a JSON text where they stand. The text may be
// cut short or malformed, as what a user types may be.
type jsonWalk struct {
	hide    hider
	depth   int
	levels  []level
	secrets map[string]bool // by name, since names repeat
}

func (hide hider) json(text string, depth int) string {
	walk := jsonWalk{hide: hide, depth: depth, levels: []level{{}}, secrets: make(map[string]bool)}
	var out strings.Builder
	out.Grow(len(text))
	for text != "" {
		token := nextToken(text)
		text = text[len(token):]
		out.WriteString(walk.take(token, text))
	}
	return out.String()
}

// nextToken returns the string or the number that text starts with, or else its first byte.
func nextToken(text string) string {
	if startsNumber(text[0]) {
		return text[:len(text)-len(strings.TrimLeft(text, "0123456789+-.eE"))]
	} else if text[0] != '"' {
		return text[:1]
	}
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return text[:i+1]
		}
	}
	return text
}

func startsNumber(c byte) bool { return c == '-' || '0' <= c && c <= '9' }

// take returns what to write for a token, which rest follows.
func (w *jsonWalk) take(token, rest string) string {
	in := &w.levels[len(w.levels)-1]
	switch first := token[0]; {
	case first == '{' || first == '[':
		w.levels = append(w.levels, level{secret: in.secret || in.secretMember})
	case (first == '}' || first == ']') && len(w.levels) > 1:
		w.levels = w.levels[:len(w.levels)-1]
	case first == '"' && strings.HasPrefix(strings.TrimLeft(rest, " \t\r\n"), ":"):
		name := unquote(token)
		in.member = strings.ToLower(name)
		in.secretMember = w.isSecret(name) || in.secretPair && in.member == "value"
	case first == '"':
		return w.takeString(in, token)
	case (in.secret || in.secretMember) && startsNumber(first):
		return `"` + w.hide(token) + `"`
	}
	return token
}

func (w *jsonWalk) takeString(in *level, token string) string {
	value := unquote(token)
	if in.member == "name" || in.member == "key" {
		in.secretPair = len(value) < 100 && w.isSecret(value)
	}
	if in.secret || in.secretMember {
		return `"` + w.hide(value) + `"`
	}
	hidden := w.hide.text(value, w.depth+1)
	if hidden == value {
		return token
	}
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(hidden) // a string always encodes
	return strings.TrimSpace(quoted.String())
}

func (w *jsonWalk) isSecret(name string) bool {
	secret, known := w.secrets[name]
	if !known {
		secret = Secret(name)
		w.secrets[name] = secret
	}
	return secret
}

// unquote returns what a JSON string holds, or as much as a malformed one shows.
func unquote(token string) string {
	var value string
	if strings.Contains(token, `\`) && json.Unmarshal([]byte(token), &value) == nil {
		return value
	}
	return strings.TrimSuffix(token[1:], `"`)
}
