package format

import (
	"cmp"
	"encoding/xml"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

func isXMLSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

// pastXMLSpace returns the first place in text, from at on, that is not white space.
func pastXMLSpace(text string, at int) int {
	for at < len(text) && isXMLSpace(text[at]) {
		at++
	}
	return at
}

// leadingXMLName returns the name that text begins with. Its length is 0 if there is none.
func leadingXMLName(text string) (name xml.Name, length int) {
	colon := 0
	for length < len(text) {
		switch c := text[length]; {
		case c|0x20-'a' < 26, c == '_':
			length++
		case length > 0 && (c-'0' < 10 || c == '-' || c == '.'):
			length++
		case c == ':':
			colon = cmp.Or(colon, length)
			length++
		case c < utf8.RuneSelf:
			return splitXMLName(text[:length], colon), length
		default:
			char, size := utf8.DecodeRuneInString(text[length:])
			// A character that is cut short is at the end of a block, and will be read again.
			if !unicode.In(char, unicode.L, unicode.M, unicode.N) && utf8.FullRuneInString(text[length:]) {
				return splitXMLName(text[:length], colon), length
			}
			if length += size; char == utf8.RuneError {
				length = len(text)
			}
		}
	}
	return splitXMLName(text, colon), length
}

func isXMLName(text string) bool {
	_, length := leadingXMLName(text)
	return length > 0 && length == len(text) && utf8.ValidString(text)
}

func splitXMLName(name string, colon int) xml.Name {
	if colon == 0 {
		return xml.Name{Local: name}
	}
	return xml.Name{Space: name[:colon], Local: name[colon+1:]}
}

func qualified(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	return name.Space + ":" + name.Local
}

// plainLength measures the start of text that needs no checks and no decoding, up to any quote.
func plainLength(text string) int {
	const special = 1<<' ' - 1 | 1<<'"' | 1<<'&' | 1<<'\'' | 1<<'<' // a bit for each byte below 64
	for i := range len(text) {
		if c := text[i]; uint64(special)>>c&1|uint64(c>>7) != 0 {
			return i
		}
	}
	return len(text)
}

// unescape returns what the text of an XML attribute or element says.
func unescape(written string) (string, error) {
	if plainLength(written) == len(written) {
		return written, nil
	}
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
	code, err := strconv.ParseUint(digits, base, 31)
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
