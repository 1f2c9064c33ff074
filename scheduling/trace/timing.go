package trace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// nginx's names for the time that a request took in all, and in the server behind it.
const (
	nginxTotal    = "request_time"
	nginxUpstream = "upstream_response_time"
)

// measurer returns a function that fills in how long the current line's request took.
func (l *logLine) measurer(m *mapping) func(*entry) error {
	columns := m.to.options.Columns
	if columns.Time.wanted() || columns.End.wanted() || columns.Total.wanted() {
		return m.measureFields
	}
	service := l.find(columns.Service)
	return func(e *entry) error {
		if !columns.Service.wanted() {
			return l.ownTiming(e)
		}
		text, err := l.serviceText(columns.Service, service())
		if err != nil {
			return err
		}
		if text == "-" && !m.needsService {
			e.total, e.ended = l.nginxTotal()
			return nil
		}
		return l.timing(columns.Service, text, e)
	}
}

// ownTiming finds the times that only Traefik or nginx would have written.
func (l *logLine) ownTiming(e *entry) (err error) {
	if len(l.extras()) == 0 {
		return nil
	}
	if text := l.traefikTime(); text != "" {
		return l.timing(Column{}, text, e)
	}
	text := cmp.Or(l.keyed("urt"), l.keyed(nginxUpstream))
	if isNginxList(text) {
		return l.timing(Column{Unit: time.Second}, l.withRetries(text), e)
	}
	e.total, e.ended = l.nginxTotal()
	e.service, e.timed = e.total, e.ended
	return nil
}

// timing reads the text of a service column, and finds whether the stamp is the request's end.
//
// Servers share the log format but not the moment: nginx stamps a line when the
// request ends, and Apache and Traefik when it starts. The service column's name
// tells which. Failing that, a time written as only nginx writes it does.
func (l *logLine) timing(c Column, text string, e *entry) (err error) {
	c.Unit = cmp.Or(c.Unit, serverUnit(c.Name))
	if e.service, err = sumOfTries(c, text, parseNumber); err != nil {
		return err
	}
	e.timed = true
	switch {
	case c.Name == "%D" || c.Name == "%T" || l.traefikTime() != "":
	case c.Name == nginxTotal:
		e.ended, e.total = true, e.service
	default:
		e.total, e.ended = l.nginxTotal()
		if c.Unit == time.Second && isNginxList(text) {
			e.ended, e.total = true, max(e.total, e.service)
		}
	}
	return nil
}

// isNginxList reports whether text begins with a time as nginx writes it.
func isNginxList(text string) bool {
	firstTry, _, _ := strings.Cut(text, " ")
	_, isNginx := nginxSeconds(strings.TrimSuffix(firstTry, ","))
	return isNginx
}

// serviceText returns the field that holds the service time, given what the line has under its name.
func (l *logLine) serviceText(c Column, named string) (text string, err error) {
	if named != "" {
		return l.withRetries(named), nil
	}
	if serverUnit(c.Name) != 0 {
		text, err = l.timeTaken(c)
	}
	if text == "" && err == nil {
		err = fmt.Errorf("there is no field %.40q for the service time; "+
			`the line has %d fields, counting [...] and "..." as one each`, c.label(), len(l.before)+2+len(l.after))
	}
	return text, err
}

// timeTaken finds the number that one of the servers' own names stands for.
// nginx always writes a fraction and %D never has one, so a counter or a size
// cannot pass for the one, nor seconds for the other.
func (l *logLine) timeTaken(c Column) (text string, err error) {
	if text = l.traefikTime(); text != "" {
		return text, nil
	}
	extras := l.extras()
	for i, field := range extras {
		field = unquote(field)
		mark := strings.Trim(field, digits)
		number := len(l.before) + 2 + len(l.after) - len(extras) + i + 1
		switch {
		case field == "" || mark != "" && mark != ".":
		case c.Unit == 0 && (c.Name == nginxTotal && mark == "" || c.Name == "%D" && mark != ""):
			err = fmt.Errorf("%.20s is not written as %s is; if it is the service time, "+
				"give its number and unit, such as %d:ms", field, c.Name, number)
		case text != "":
			err = fmt.Errorf("%s could be %.20s or %.20s; give the field's number, such as %d for the second",
				c.Name, text, field, number)
			second := Column{Number: number, Unit: cmp.Or(c.Unit, serverUnit(c.Name))}
			return "", refusal{columnFault{err, Columns{Service: second}}}
		default:
			text = field
		}
	}
	if text != "" {
		return text, nil
	}
	return "", err
}

// traefikTime returns the time taken if the line is Traefik's, which ends in a
// count of requests, a router, a server and a time such as 75ms.
func (l *logLine) traefikTime() string {
	if extras := l.extras(); len(extras) == 4 && isWhole(extras[0]) {
		if amount, found := strings.CutSuffix(extras[3], "ms"); found && isWhole(amount) {
			return extras[3]
		}
	}
	return ""
}

// nginxTotal returns nginx's request_time, if the line has it. Of the times with
// no key it is the longest, since each of the others is a part of it.
func (l *logLine) nginxTotal() (total time.Duration, found bool) {
	for _, field := range l.extras() {
		field = strings.TrimPrefix(strings.TrimPrefix(field, "rt="), nginxTotal+"=")
		if took, ok := nginxSeconds(unquote(field)); ok {
			total, found = max(total, took), true
		}
	}
	return total, found
}

// nginxSeconds reads seconds with exactly three decimals. Apache writes only whole numbers.
func nginxSeconds(text string) (time.Duration, bool) {
	point := len(text) - len(".000")
	if point < 1 || point > len("86400") || text[point] != '.' {
		return 0, false
	}
	var took time.Duration
	for i := range len(text) {
		if i == point {
			continue
		}
		if !isDigit(text[i]) {
			return 0, false
		}
		took = 10*took + time.Duration(text[i]-'0')*time.Millisecond
	}
	return took, took <= maxService
}

func isWhole(text string) bool { return text != "" && strings.TrimLeft(text, digits) == "" }

// withRetries adds to a time those that follow it in a list. nginx lists the
// times of all the servers that it tried, as in "5.000, 0.020 : 0.001", and
// unless the list is in quotes, its spaces have cut it into fields.
func (l *logLine) withRetries(first string) string {
	extras := l.extras()
	for i, field := range extras {
		if !strings.HasSuffix(field, first) {
			continue
		}
		end := i + 1
		for end < len(extras) && (strings.HasSuffix(extras[end-1], ",") || slices.Contains(extras[end-1:end+1], ":")) {
			end++
		}
		if end > i+1 {
			return first + " " + strings.Join(extras[i+1:end], " ")
		}
	}
	return first
}

// sumOfTries reads one service time, or a list of them.
func sumOfTries(c Column, text string, number func(string) (float64, error)) (sum time.Duration, err error) {
	if strings.IndexByte(text, ' ') < 0 || !strings.Contains(text, ", ") && !strings.Contains(text, " : ") {
		return c.parse(text, number)
	}
	for try := range strings.FieldsSeq(text) {
		if try = strings.TrimSuffix(try, ","); try == ":" || try == "-" {
			continue
		}
		took, err := c.parse(try, number)
		if err != nil {
			return 0, err
		}
		sum = min(sum+took, maxService)
	}
	return sum, nil
}
