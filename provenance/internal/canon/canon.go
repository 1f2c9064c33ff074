// Package canon writes and reads canonical text: lines of "name value" in a
// fixed order, which have one spelling and so one hash. Start at [Text].
package canon

import (
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"strings"
	"time"
)

// Text is the lines so far. Its methods append, as the built-in does.
type Text []byte

// Line adds a value that holds no line break.
func (t Text) Line(name, value string) Text {
	return append(append(append(append(t, name...), ' '), value...), '\n')
}

// HexLine adds bytes in lower-case hex.
func (t Text) HexLine(name string, value []byte) Text {
	return append(hex.AppendEncode(append(append(t, name...), ' '), value), '\n')
}

// Base64Line adds bytes in standard base64.
func (t Text) Base64Line(name string, value []byte) Text {
	return append(base64.StdEncoding.AppendEncode(append(append(t, name...), ' '), value), '\n')
}

// TimeLine adds a time in UTC, to the second.
func (t Text) TimeLine(name string, value time.Time) Text {
	return append(value.UTC().AppendFormat(append(append(t, name...), ' '), time.RFC3339), '\n')
}

// EscapedLine adds any string.
func (t Text) EscapedLine(name, value string) Text { return t.Line(name, Escape(value)) }

// Escape percent-encodes all but printable ASCII. Any name then fits on a line,
// and no editor or transport can change its bytes by normalising them.
func Escape(s string) string {
	plain := func(c rune) bool { return c >= ' ' && c <= '~' && c != '%' }
	if !strings.ContainsFunc(s, func(c rune) bool { return !plain(c) }) {
		return s
	}
	const digits = "0123456789ABCDEF"
	var out []byte
	for _, c := range []byte(s) {
		if plain(rune(c)) {
			out = append(out, c)
		} else {
			out = append(out, '%', digits[c>>4], digits[c&15])
		}
	}
	return string(out)
}

// A Reader takes lines in order. It is lenient: a missing or bad value reads as
// zero. The caller writes out what it has read and compares, which refuses every
// spelling but the canonical one.
type Reader struct{ Rest string }

// Has reports whether the next line has this name.
func (r *Reader) Has(name string) bool {
	return len(r.Rest) > len(name) && r.Rest[len(name)] == ' ' && r.Rest[:len(name)] == name
}

// Line takes the next line if it has this name.
func (r *Reader) Line(name string) (value string) {
	if r.Has(name) {
		value, r.Rest, _ = strings.Cut(r.Rest[len(name)+1:], "\n")
	}
	return value
}

// HexLine fills into from a line of just that many bytes.
func (r *Reader) HexLine(name string, into []byte) {
	if value := r.Line(name); len(value) == 2*len(into) {
		_, _ = hex.Decode(into, []byte(value))
	}
}

// EscapedLine returns a copy, so that keeping the value does not keep the text.
func (r *Reader) EscapedLine(name string) string {
	value, _ := url.PathUnescape(r.Line(name))
	return strings.Clone(value)
}
