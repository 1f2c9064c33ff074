package queue

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/trace"
)

// A kind of value says what is wrong with a text, and how it is best entered.
type kind struct {
	problem func(text string) string
	scale   scale    // has stops if the value gets a slider
	choices []string // all the values there are, if they are few
	example string   // shown in an empty field
	tight   bool     // spaces mean nothing in it
}

func unless(ok bool, problem string) string {
	if ok {
		return ""
	}
	return problem
}

// problemOf words an error for a field, whose label already names the setting.
func problemOf(err error) string {
	if err == nil {
		return ""
	}
	return strings.TrimPrefix(err.Error(), "service ")
}

func readNumber(text string) (float64, error) {
	return strconv.ParseFloat(strings.TrimSpace(text), 64)
}

func readSpan(text string) (float64, error) {
	span, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
	return float64(span), err
}

func anyText(example string) kind {
	return kind{problem: func(string) string { return "" }, example: example}
}

func whole(stops string) kind {
	return kind{scale: scale{strings.Fields(stops), readNumber}, problem: func(text string) string {
		_, err := strconv.ParseUint(text, 10, 64)
		return unless(err == nil, "must be a whole number, such as 100")
	}}
}

func workerCount() kind { return whole("1 2 3 4 5 6 8 10 12 16 24 32 48 64 128") }

func placeCount() kind { return whole("1 2 5 10 20 50 100 200 500 1000 2000 5000 10000") }

func weight() kind {
	const stops = "0 0.0001 0.0005 0.001 0.002 0.005 0.01 0.02 0.05 0.1 0.2 0.3 0.4 0.5 0.6 0.8 1"
	return kind{scale: scale{strings.Fields(stops), readNumber}, problem: func(text string) string {
		value, err := readNumber(text)
		return unless(err == nil && 0 <= value && value <= 1, "must be a number from 0 to 1")
	}}
}

func positive() kind {
	return kind{problem: func(text string) string {
		value, err := readNumber(text)
		return unless(err == nil && value > 0, "must be a number above 0")
	}}
}

func span(stops string) kind {
	return kind{scale: scale{strings.Fields(stops), readSpan}, tight: true, problem: func(text string) string {
		_, err := readSpan(text)
		return unless(err == nil, "must be a time with a unit, such as 10ms or 2m")
	}}
}

func timeout() kind { return span("10ms 20ms 50ms 100ms 200ms 300ms 500ms 1s 2s 3s 5s 10s 30s") }

func policy() kind {
	k := anyText("")
	for _, p := range scheduling.Policies() {
		k.choices = append(k.choices, string(p))
	}
	return k
}

func service() kind {
	return kind{example: "exp:10ms", tight: true, problem: func(text string) string {
		_, err := sim.ParseService(text)
		return problemOf(err)
	}}
}

func serviceColumn() kind {
	return kind{example: "request_time:s", problem: func(text string) string {
		_, err := trace.ParseServiceColumn(text)
		return problemOf(err)
	}}
}

// optional lets a kind's field be empty.
func optional(k kind) kind {
	problem := k.problem
	k.problem = func(text string) string { return unless(text == "", problem(text)) }
	return k
}

// classPart is one third of NAME:LEVEL:RATE. form has the other two, and %s for it.
func classPart(form, stops string) kind {
	return kind{scale: scale{strings.Fields(stops), readNumber}, problem: func(text string) string {
		_, _, err := parseClass(fmt.Sprintf(form, text))
		return problemOf(err)
	}}
}

// spanText writes whole seconds as the charts count them: 120s, and not 2m0s.
func spanText(d time.Duration) string {
	if d%time.Second == 0 {
		return strconv.FormatInt(int64(d/time.Second), 10) + "s"
	}
	return d.String()
}

func numberText(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }
