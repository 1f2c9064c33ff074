package webhook

import (
	"encoding/base64"
	"encoding/hex"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// A place is where a request carries a value: in a header, after a prefix.
type place struct{ header, prefix string }

// overlaps reports whether one item of a header could be taken for both.
func (p place) overlaps(q place) bool {
	return p.header == q.header && (strings.HasPrefix(p.prefix, q.prefix) || strings.HasPrefix(q.prefix, p.prefix))
}

// find returns every value at a place. Items with another prefix, such as another version's, are passed over.
func (s *Scheme) find(header http.Header, at place) []string {
	var values []string
	for _, line := range header.Values(at.header) {
		items := []string{line}
		if s.separator != "" && at.header == s.signature.header {
			items = strings.Split(line, s.separator)
		}
		for _, item := range items {
			if value, ok := strings.CutPrefix(strings.TrimSpace(item), at.prefix); ok && value != "" {
				values = append(values, value)
			}
		}
	}
	return values
}

// put writes a value at a place. In the signature's header it goes after the items that are there.
func (s *Scheme) put(header http.Header, at place, value string) {
	value = at.prefix + value
	if before := header.Get(at.header); before != "" && at.header == s.signature.header {
		value = before + s.separator + value
	}
	header.Set(at.header, value)
}

// An encoding writes bytes as text.
type encoding struct {
	name   string
	encode func([]byte) string
	decode func(string) ([]byte, error)
}

func encodings() map[string]encoding {
	anyPadding := func(e *base64.Encoding) func(string) ([]byte, error) {
		return func(text string) ([]byte, error) { return e.DecodeString(strings.TrimRight(text, "=")) }
	}
	return map[string]encoding{
		"hex":       {"hex", hex.EncodeToString, hex.DecodeString},
		"base64":    {"base64", base64.StdEncoding.EncodeToString, anyPadding(base64.RawStdEncoding)},
		"base64url": {"base64url", base64.RawURLEncoding.EncodeToString, anyPadding(base64.RawURLEncoding)},
	}
}

// A timeFormat writes a request's date.
type timeFormat struct {
	tick   time.Duration
	kind   string // for a message
	format func(time.Time) string
	parse  func(string) (time.Time, bool)
}

func timeFormats() map[string]timeFormat {
	return map[string]timeFormat{
		"seconds":      unixFormat(time.Second, "seconds"),
		"milliseconds": unixFormat(time.Millisecond, "milliseconds"),
		"rfc3339": {
			tick: time.Second, kind: "a time as in RFC 3339",
			format: func(t time.Time) string { return t.UTC().Format(time.RFC3339) },
			parse: func(text string) (time.Time, bool) {
				t, err := time.Parse(time.RFC3339, text)
				return t.UTC(), err == nil && t.Unix() >= 0 && t.UnixMilli() <= lastMilli
			},
		},
	}
}

// lastMilli ends the year 9997, so that a date and its window can still be written in JSON.
const lastMilli = 253_339_228_800_000 - 1

func unixFormat(tick time.Duration, unit string) timeFormat {
	millis := tick.Milliseconds()
	return timeFormat{
		tick: tick, kind: "whole " + unit + " since 1970",
		format: func(t time.Time) string { return strconv.FormatInt(t.UnixMilli()/millis, 10) },
		parse: func(text string) (time.Time, bool) {
			n, err := strconv.ParseInt(text, 10, 64)
			plain := err == nil && n >= 0 && n <= lastMilli/millis && strconv.FormatInt(n, 10) == text
			return time.UnixMilli(n * millis).UTC(), plain
		},
	}
}
