package trace

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/trustbench/trustbench/internal/table"
)

// serverUnit returns the unit of a web server's own name for the time taken, or 0.
func serverUnit(name string) time.Duration {
	switch name {
	case nginxTotal, "%T":
		return time.Second
	case "%D":
		return time.Microsecond
	}
	return 0
}

func unitNamed(word string) time.Duration {
	switch strings.ToLower(strings.TrimSpace(word)) {
	case "s", "sec", "secs", "seconds":
		return time.Second
	case "ms", "msec", "millis", "milliseconds":
		return time.Millisecond
	case "us", "µs", "μs", "usec", "micros", "microseconds":
		return time.Microsecond
	case "ns", "nanos", "nanoseconds":
		return time.Nanosecond
	case "min", "minutes":
		return time.Minute
	}
	return 0
}

// cutUnit divides a column's name from the unit that ends it, as in
// latency_ms, latencyMs and Latency (ms).
func cutUnit(name string) (bare string, unit time.Duration) {
	words := strings.TrimRight(name, ")] ")
	for i, r := range words {
		apart := i == 0 || unicode.IsUpper(r) && unicode.IsLower(rune(words[i-1])) || strings.IndexByte("_-. ([/", words[i-1]) >= 0
		if apart && unitNamed(words[i:]) != 0 {
			return strings.TrimRight(words[:i], "_-. ([/"), unitNamed(words[i:])
		}
	}
	return name, 0
}

// ungroup drops the marks of thousands from 1,200.25, 1.200,25 and 1 200. A lone
// comma or point stays, since it may be the decimal mark.
func ungroup(amount string) string {
	first := strings.IndexAny(amount, ",.' \u00a0\u202f")
	if first < 1 || first > 3 {
		return amount
	}
	_, size := utf8.DecodeRuneInString(amount[first:])
	mark := amount[first : first+size]
	if (mark == "," || mark == ".") && !strings.ContainsAny(amount[first+1:], ",.") {
		return amount
	}
	groups := strings.Split(amount, mark)
	for _, group := range groups[1:] {
		if len(group)-len(strings.TrimLeft(group, digits)) != 3 {
			return amount
		}
	}
	return strings.Join(groups, "")
}

// maxService keeps any sum of service times within a time.Duration's reach.
const maxService = day

// parse reads one service time. number reads a number as the file writes them.
func (c ServiceColumn) parse(text string, number func(string) (float64, error)) (time.Duration, error) {
	amount := strings.TrimRightFunc(text, unicode.IsLetter)
	unit := unitNamed(text[len(amount):])
	if unit == 0 {
		amount, unit = text, c.Unit
	}
	n, err := number(ungroup(strings.TrimSpace(amount)))
	switch service := n * float64(unit); {
	case err != nil && table.IsNumber(amount):
		return 0, refusal{err}
	case err != nil || !(0 <= service && service <= float64(maxService)):
		return 0, fmt.Errorf("%.40q is not a service time from 0 to 24 hours", text)
	case unit == 0:
		return 0, refusal{fmt.Errorf("the service time %.40q has no unit; name one, as in %s:ms", text, c.label())}
	default:
		return time.Duration(service + 0.5), nil
	}
}
