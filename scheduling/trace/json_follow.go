package trace

import (
	"strings"

	"github.com/buger/jsonparser"
)

// follow reads the object at the start of text, if it has the keys that the parser
// last saw there, and returns its length. Otherwise it returns 0.
//
// A server writes the same keys on line after line. Comparing them, and only
// looking for the end of each value, takes a third of the time of parsing.
func (l *jsonLine) follow(parent *jsonKey, text string) int {
	at := 0
	for k := parent.first; k != nil && strings.HasPrefix(text[at:], k.lead); k = k.next {
		at += len(k.lead)
		size, kind := l.measure(k, text[at:])
		if size == 0 {
			return 0
		}
		if k.value >= 0 {
			raw := text[at : at+size]
			if kind == jsonparser.String {
				raw = raw[1 : size-1]
			}
			l.values[k.value] = jsonValue{raw, kind}
		}
		if at += size; at < len(text) && text[at] == '}' {
			return at + 1
		}
	}
	return 0
}

// measure returns the length of the value at the start of text, or 0.
func (l *jsonLine) measure(k *jsonKey, text string) (size int, kind jsonparser.ValueType) {
	switch {
	case text == "":
		return 0, jsonparser.NotExist
	case text[0] == '"':
		return stringSize(text), jsonparser.String
	case isDigit(text[0]) || text[0] == '-':
		for size = 1; size < len(text) && (isDigit(text[size]) || text[size] == '.'); {
			size++
		}
		return size, jsonparser.Number
	case text[0] == '{' && k.holds:
		return l.follow(k, text), jsonparser.Object
	case text[0] == '{':
		return nestedSize(text, '{', '}'), jsonparser.Object
	case text[0] == '[':
		return nestedSize(text, '[', ']'), jsonparser.Array
	case strings.HasPrefix(text, "null"):
		return len("null"), jsonparser.Null
	case strings.HasPrefix(text, "true"):
		return len("true"), jsonparser.Boolean
	case strings.HasPrefix(text, "false"):
		return len("false"), jsonparser.Boolean
	}
	return 0, jsonparser.Unknown
}

// stringSize counts the quotes too.
func stringSize(text string) int {
	end := 1 + strings.IndexByte(text[1:], '"')
	if end > 0 && text[end-1] == '\\' {
		end = closingQuote(text, 1)
	}
	if end == 0 || end == len(text) {
		return 0
	}
	return end + 1
}

func nestedSize(text string, opening, closing byte) int {
	for at, depth := 0, 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			size := stringSize(text[at:])
			if size == 0 {
				return 0
			}
			at += size - 1
		case opening:
			depth++
		case closing:
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return 0
}
