package format

import (
	"encoding/xml"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// pastXMLSpace returns text without the white space at its start.
func pastXMLSpace(text string) string {
	i := 0
	for i < len(text) && (text[i] == ' ' || text[i] == '\n' || text[i] == '\t' || text[i] == '\r') {
		i++
	}
	return text[i:]
}

// isXMLName reports whether name can be that of an element or an attribute.
func isXMLName(name string) bool {
	for i, r := range name {
		switch {
		case r >= 'a' && r <= 'z', unicode.IsLetter(r), r == '_', r == ':':
		case i > 0 && (unicode.IsDigit(r) || unicode.IsMark(r) || r == '-' || r == '.' || r == '·'):
		default:
			return false
		}
	}
	return name != ""
}

// splitName is the inverse of [qualified].
func splitName(name string) xml.Name {
	for i := 1; i < len(name)-1; i++ {
		if name[i] == ':' {
			return xml.Name{Space: name[:i], Local: name[i+1:]}
		}
	}
	return xml.Name{Local: name}
}

func qualified(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	return name.Space + ":" + name.Local
}

// unescape returns what the text of an XML attribute or element says.
func unescape(written string) (string, error) {
	for i := range len(written) {
		if c := written[i]; c < ' ' || c >= utf8.RuneSelf || c == '&' || c == '<' {
			return resolveEntities(written)
		}
	}
	return written, nil
}

func resolveEntities(written string) (string, error) {
	if strings.Contains(written, "<") {
		return "", invalidXML("there is a < inside quotes, or a quote is not closed")
	}
	rest, err := literalText(written)
	if err != nil || !strings.Contains(rest, "&") {
		return rest, err
	}
	var text strings.Builder
	for {
		before, after, found := strings.Cut(rest, "&")
		text.WriteString(before)
		if !found {
			return text.String(), nil
		}
		name, after, closed := strings.Cut(after, ";")
		char, known := xmlEntity(name)
		if !closed || !known {
			return "", invalidXML("%.12q is no entity; write & as &amp;", "&"+name)
		}
		text.WriteRune(char)
		rest = after
	}
}

// xmlEntity returns the character that &name; stands for.
func xmlEntity(name string) (char rune, known bool) {
	switch name {
	case "amp":
		return '&', true
	case "lt":
		return '<', true
	case "gt":
		return '>', true
	case "quot":
		return '"', true
	case "apos":
		return '\'', true
	}
	digits, isNumber := strings.CutPrefix(name, "#")
	base := 10
	if hex, isHex := strings.CutPrefix(digits, "x"); isHex {
		digits, base = hex, 16
	}
	code, err := strconv.ParseInt(digits, base, 32)
	return rune(code), isNumber && err == nil && code <= unicode.MaxRune && isXMLChar(rune(code))
}

// literalText checks text in which entities mean nothing, and ends its lines as XML does.
func literalText(written string) (string, error) {
	switch {
	case !utf8.ValidString(written):
		return "", invalidXML("invalid UTF-8")
	case !fitsXML(written):
		return "", invalidXML("there is a control character")
	}
	return withLineFeeds(written), nil
}

// escape makes text safe in an XML attribute or element.
func escape(text string) string {
	if !strings.ContainsAny(text, "<>&\"\t\n\r") {
		return text
	}
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a strings.Builder cannot fail
	return escaped.String()
}

// escapeText is escape for the inside of an element, where line breaks can stay.
func escapeText(text string) string { return strings.ReplaceAll(escape(text), "&#xA;", "\n") }

// fitsXML reports whether XML 1.0 has a way to write all of text.
func fitsXML(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !isXMLChar(r) })
}

func isXMLChar(r rune) bool {
	return r >= ' ' && r != 0xFFFE && r != 0xFFFF || r == '\t' || r == '\n' || r == '\r'
}
