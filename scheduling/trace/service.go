package trace

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/trustbench/trustbench/internal/table"
)

// A ServiceColumn says where a trace records how long each request took.
type ServiceColumn struct {
	Name   string        // a column's name, or the key of a log's key=value field
	Number int           // or its place, from 1; in a log, [...] and "..." are one field each
	Unit   time.Duration // what 1 stands for; 0 if the name or the values say
}

// ParseServiceColumn reads NAME, NAME:UNIT or N:UNIT. A unit is s, ms, us or ns,
// or a time such as 20ms for a column that counts tokens or rows.
//
// In a log, the names request_time (nginx), %D and %T (Apache) stand for the
// number that follows the standard fields. They also say what the stamps are:
// nginx writes the time at which a request ends, and Apache that at which it starts.
func ParseServiceColumn(text string) (ServiceColumn, error) {
	name, unit, hasUnit := strings.Cut(text, ":")
	c := ServiceColumn{Name: strings.TrimPrefix(strings.TrimSpace(name), "$")}
	if hasUnit {
		per, _ := time.ParseDuration(unit)
		if c.Unit = cmp.Or(unitNamed(unit), per); c.Unit <= 0 {
			return c, fmt.Errorf("%.40q is not a unit; use s, ms, us or ns", unit)
		}
	}
	if n, err := strconv.Atoi(c.Name); err == nil {
		c.Name, c.Number = "", n
	}
	if c.Name == "" && c.Number < 1 {
		return c, errors.New("give a column's name, or its number from 1, as in latency:ms or 10:s")
	}
	return c, nil
}

// MarshalText implements [encoding.TextMarshaler]. The zero ServiceColumn has no text.
func (c ServiceColumn) MarshalText() ([]byte, error) {
	if !c.wanted() {
		return nil, nil
	}
	text := c.label()
	if strings.HasPrefix(text, "$") { // of which reading drops one
		text = "$" + text
	}
	if c.Unit == 0 {
		return []byte(text), nil
	}
	for _, name := range []string{"s", "ms", "us", "ns"} {
		if unitNamed(name) == c.Unit {
			return []byte(text + ":" + name), nil
		}
	}
	return []byte(text + ":" + c.Unit.String()), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *ServiceColumn) UnmarshalText(text []byte) (err error) {
	*c = ServiceColumn{}
	if len(text) > 0 {
		*c, err = ParseServiceColumn(string(text))
	}
	return err
}

func (c ServiceColumn) wanted() bool { return c.Name != "" || c.Number > 0 }

func (c ServiceColumn) label() string { return cmp.Or(c.Name, strconv.Itoa(c.Number)) }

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
