package view

import (
	"regexp"
	"strings"
	"time"
)

var goDuration = regexp.MustCompile(`\b(\d+h)?(\d+m)?\d+(\.\d+)?(s|ms|µs|ns)\b`)

// SpellDurations rewrites the Go durations in a library's text for a reader: "-2s to 2m0s"
// becomes "-2 seconds to 2 minutes". The text itself is part of --json, and cannot change.
func SpellDurations(text string) string {
	return goDuration.ReplaceAllStringFunc(text, func(written string) string {
		d, err := time.ParseDuration(written)
		if err != nil {
			return written
		}
		number, unit, _ := strings.Cut(Span(d), " ")
		name, spelled := map[string]string{"s": "second", "min": "minute", "h": "hour"}[unit]
		switch {
		case !spelled:
			name = unit
		case number != "1":
			name += "s"
		}
		return number + " " + name
	})
}
