package trace

import (
	"fmt"
	"strconv"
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
		apart := i == 0 || unicode.IsUpper(r) && unicode.IsLower(rune(words[i-1])) ||
			strings.IndexByte("_-. ([/", words[i-1]) >= 0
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
func (c Column) parse(text string, number func(string) (float64, error)) (time.Duration, error) {
	if n, plain := smallDecimal(text); plain && c.Unit > 0 && n*float64(c.Unit) <= float64(maxService) {
		return time.Duration(n*float64(c.Unit) + 0.5), nil
	}
	if took, err := time.ParseDuration(text); err == nil && 0 < took && took <= maxService {
		return took, nil // as Go programs write it, such as 1m2.5s
	}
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
		err = fmt.Errorf("the service time %.40q has no unit; name one, as in %s:ms", text, c.label())
		return 0, refusal{columnFault{err, Columns{Service: withLikelyUnit(c, text)}}}
	default:
		return time.Duration(service + 0.5), nil
	}
}

func parseNumber(text string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
}

// smallDecimal reads digits with at most one point, as nearly every time taken is
// written. With up to 15 of them, the one division is as exact as [strconv.ParseFloat].
func smallDecimal(text string) (n float64, ok bool) {
	if text == "" || len(text) > 15 {
		return 0, false
	}
	var whole, scale int64
	for i := range len(text) {
		switch c := text[i]; {
		case isDigit(c):
			whole, scale = 10*whole+int64(c-'0'), 10*scale
		case c == '.' && scale == 0 && len(text) > 1:
			scale = 1
		default:
			return 0, false
		}
	}
	return float64(whole) / float64(max(scale, 1)), true
}

// isDecimal reports whether text is digits, with at most one point between them.
func isDecimal(text string) bool {
	points := 0
	for i := range len(text) {
		if text[i] == '.' && i > 0 && i < len(text)-1 {
			points++
		} else if !isDigit(text[i]) {
			return false
		}
	}
	return text != "" && points < 2
}
