package trace

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
	"time"
)

const (
	digits = "0123456789"
	day    = 24 * time.Hour

	// The span between these years fits a time.Duration.
	firstYear, lastYear = 1950, 2200
)

// A stamp is a time as a trace writes it.
type stamp struct {
	at    time.Duration // since 1970; of two readings, the one with the day first
	grain time.Duration // a minute if no seconds are written, a second if they are whole, else 0
	order order         // what the date shows about the order of day and month
	shift time.Duration // what to add if the month comes first after all
}

// A calendar reads stamps, and remembers each date so as to parse it once.
type calendar map[string]stamp

var errNotTime = errors.New("is not a time such as 2024-02-01 18:17:03")

// parse reads a date, a clock and a zone. With no zone the time is in UTC, and
// with no date it is on the first day of 1970.
func (c calendar) parse(text string) (stamp, error) {
	date, clock := cutClock(text)
	s, err := c.date(date)
	if err != nil || clock == "" {
		return s, cmp.Or(err, errors.New("has no time of day"))
	}
	since, grain, ok := parseClock(clock)
	if !ok {
		return s, errNotTime
	}
	s.at, s.grain = s.at+since, grain
	return s, nil
}

// cutClock divides a stamp before its hour.
func cutClock(text string) (date, clock string) {
	colon := strings.IndexByte(text, ':')
	if colon < 0 {
		return text, ""
	}
	hour := len(strings.TrimRight(text[:colon], digits))
	if colon-hour > 2 { // a year, as in 17/May/2015:10:05:03
		return text[:colon], text[colon+1:]
	}
	return strings.TrimRight(text[:hour], "Tt_,@ "), text[hour:]
}

func (c calendar) date(text string) (stamp, error) {
	if s, known := c[text]; known || text == "" {
		return s, nil
	}
	s, err := parseDate(text)
	if err == nil {
		c[strings.Clone(text)] = s
	}
	return s, err
}

func parseDate(text string) (stamp, error) {
	words := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("-/., ", r) }), " ")
	if at, ok := parseLayouts(words, "2006 1 2", "20060102", "2 Jan 2006", "2 Jan 06", "Jan 2 2006", "2 January 2006",
		"January 2 2006", "2006 Jan 2", "Mon 2 Jan 2006", "Mon Jan 2 2006",
		"Monday January 2 2006", "Monday 2 January 2006"); ok {
		return stamp{at: at}, nil
	}
	dayFirstAt, mayBeDay := parseLayouts(words, "2 1 2006", "2 1 06")
	monthFirstAt, mayBeMonth := parseLayouts(words, "1 2 2006", "1 2 06")
	switch {
	case mayBeDay && strings.Contains(text, "."): // nobody writes the month first between dots
		return stamp{at: dayFirstAt}, nil
	case mayBeDay && mayBeMonth:
		return stamp{at: dayFirstAt, shift: monthFirstAt - dayFirstAt}, nil
	case mayBeDay:
		return stamp{at: dayFirstAt, order: dayFirst}, nil
	case mayBeMonth:
		return stamp{at: monthFirstAt, order: monthFirst}, nil
	}
	return stamp{}, errNotTime
}

func parseLayouts(text string, layouts ...string) (time.Duration, bool) {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil && firstYear <= t.Year() && t.Year() < lastYear {
			return time.Duration(t.UnixNano()), true
		}
	}
	return 0, false
}

// parseClock reads what follows a date, as in 6:17:03.98 PM +01:00, and returns
// the time since that date began in UTC.
func parseClock(text string) (since, grain time.Duration, ok bool) {
	hour, text, okHour := cutField(text, "", 23)
	minute, text, okMinute := cutField(text, ":", 59)
	since, grain = minute*time.Minute, time.Minute
	if second, rest, found := cutField(text, ":", 60); found {
		var fraction time.Duration
		fraction, text = cutFraction(rest, time.Second)
		since += second*time.Second + fraction
		grain = grainOf(fraction)
	}
	text = strings.TrimLeft(text, " \u00a0\u202f")
	if len(text) >= 2 {
		switch strings.ToUpper(text[:2]) {
		case "AM":
			hour, text = hour%12, text[2:]
		case "PM":
			hour, text = hour%12+12, text[2:]
		}
	}
	east, okZone := parseZone(strings.TrimSpace(text))
	return since + hour*time.Hour - east, grain, okHour && okMinute && okZone
}

func grainOf(at time.Duration) time.Duration {
	if at%time.Second == 0 {
		return time.Second
	}
	return 0
}

// parseZone returns how far a zone is ahead of UTC. It knows no name such as
// CST, which means different zones in different countries.
func parseZone(text string) (east time.Duration, ok bool) {
	text = strings.TrimPrefix(strings.TrimPrefix(text, "UTC"), "GMT")
	if text == "" || text == "Z" || text == "z" {
		return 0, true
	}
	hours, rest, ok := cutField(text[1:], "", 14)
	minutes, rest, _ := cutField(strings.TrimPrefix(rest, ":"), "", 59)
	if east = hours*time.Hour + minutes*time.Minute; text[0] == '-' {
		east = -east
	}
	return east, ok && (text[0] == '+' || text[0] == '-') && (rest == "" || rest[0] == ' ')
}

// cutField takes a mark and one or two digits from the start of text.
func cutField(text, mark string, most time.Duration) (n time.Duration, rest string, ok bool) {
	rest, marked := strings.CutPrefix(text, mark)
	width := 0
	for ; marked && width < min(2, len(rest)) && isDigit(rest[width]); width++ {
		n = 10*n + time.Duration(rest[width]-'0')
	}
	if width == 0 || n > most {
		return 0, text, false
	}
	return n, rest[width:], true
}

// cutFraction takes a decimal mark and its digits from the start of text. It
// avoids floats, which cannot hold a Unix time to the nanosecond.
func cutFraction(text string, unit time.Duration) (fraction time.Duration, rest string) {
	if len(text) < 2 || text[0] != '.' && text[0] != ',' || !isDigit(text[1]) {
		return 0, text
	}
	for rest = text[1:]; rest != "" && isDigit(rest[0]); rest = rest[1:] {
		unit /= 10
		fraction += unit * time.Duration(rest[0]-'0')
	}
	return fraction, rest
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// parseCount reads a time written as a number of units, since 1970 or since
// the trace began. With no unit, it is the one that suits a Unix time of that size.
func parseCount(text string, unit time.Duration) (stamp, error) {
	size, negative := strings.CutPrefix(text, "-")
	rest := strings.TrimLeft(size, digits)
	whole, err := strconv.ParseInt("0"+size[:len(size)-len(rest)], 10, 64)
	if unit == 0 {
		unit = time.Second
		for n := whole; n >= 1e11; n /= 1000 {
			unit /= 1000
		}
	}
	fraction, rest := cutFraction(rest, unit)
	most := int64((lastYear - 1970) * 365 * day / unit)
	if negative {
		most = int64((1970 - firstYear) * 365 * day / unit)
	}
	if err != nil || size == "" || rest != "" || whole > most {
		return stamp{}, errNotTime
	}
	at := time.Duration(whole)*unit + fraction
	if unit == day { // a spreadsheet's days are good to about a millisecond
		at = at.Round(time.Millisecond) - spreadsheetDaysTo1970*day
	}
	if negative {
		at = -at
	}
	return stamp{at: at, grain: grainOf(at)}, nil
}

const spreadsheetDaysTo1970 = 25569
