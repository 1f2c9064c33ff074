package trace

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// timing fills in how long the request took, and whether its stamp is its end.
//
// Servers share the log format but not the moment: nginx stamps a line when the
// request ends, and Apache and Traefik when it starts. The service column's name
// tells which. Failing that, a time written as only nginx writes it does.
func (l *logLine) timing(c ServiceColumn, e *entry) error {
	var text string
	if c.wanted() {
		var err error
		if text, err = l.serviceText(c); err != nil {
			return err
		}
		c.Unit = cmp.Or(c.Unit, serverUnit(c.Name))
		if e.service, err = sumOfTries(c, text); err != nil {
			return err
		}
	}
	switch {
	case c.Name == "%D" || c.Name == "%T" || l.traefikTime() != "":
	case c.Name == nginxTotal:
		e.ended, e.total = true, e.service
	default:
		e.total, e.ended = l.nginxTotal()
		firstTry, _, _ := strings.Cut(text, " ")
		if _, isNginx := nginxSeconds(strings.TrimSuffix(firstTry, ",")); isNginx && c.Unit == time.Second {
			e.ended, e.total = true, max(e.total, e.service)
		}
	}
	return nil
}

// serviceText returns the field that holds the service time.
func (l *logLine) serviceText(c ServiceColumn) (text string, err error) {
	if text = l.column(c.label()); text != "" {
		return l.withRetries(text), nil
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
func (l *logLine) timeTaken(c ServiceColumn) (text string, err error) {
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
			return "", refusal{fmt.Errorf("%s could be %.20s or %.20s; give the field's number, such as %d for the second",
				c.Name, text, field, number)}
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
func sumOfTries(c ServiceColumn, text string) (sum time.Duration, err error) {
	number := func(text string) (float64, error) { return strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64) }
	if !strings.Contains(text, ", ") && !strings.Contains(text, " : ") {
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
