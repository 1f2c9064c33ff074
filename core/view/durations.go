package view

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Span writes a length of time exactly, in the largest unit that suits it: "2 minutes", "90 s", "1.5 ms".
func Span(d time.Duration) string {
	unit, name := time.Millisecond, "ms"
	switch {
	case d != 0 && d%time.Hour == 0:
		return Count(d/time.Hour, "hour")
	case d != 0 && d%time.Minute == 0:
		return Count(d/time.Minute, "minute")
	case d == 0 || d.Abs() >= time.Second:
		unit, name = time.Second, "s"
	}
	return strconv.FormatFloat(float64(d)/float64(unit), 'f', -1, 64) + " " + name
}

var goDuration = regexp.MustCompile(`\b(\d+h)?(\d+m)?\d+(\.\d+)?(s|ms|µs|ns)\b`)

// SpellDurations rewrites the Go durations in a library's text as [Span] does: "-2s to 2m0s"
// becomes "-2 s to 2 minutes". The text itself is part of --json, and cannot change.
func SpellDurations(text string) string {
	if !strings.ContainsAny(text, "0123456789") { // as most have not, and the pattern is slow to say so
		return text
	}
	return goDuration.ReplaceAllStringFunc(text, func(written string) string {
		d, err := time.ParseDuration(written)
		if err != nil {
			return written
		}
		return Span(d)
	})
}
