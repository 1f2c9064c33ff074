package trace

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/trustbench/trustbench/internal/table"
)

// year2001 is when Unix times reached ten digits. A time before it is taken for an offset.
const year2001 = 1e9 * time.Second

// times reads the cells of a time column.
type times struct {
	column  Column                        // with the unit of its numbers; 0 if neither the user nor its name says
	number  func(string) (float64, error) // as the file writes them
	dates   calendar
	counted bool          // whether a number has been read
	clock   time.Duration // the last time of day that had no date; -1 before the first

	written string // the last time that was read; a busy log has many lines for each
	stamp   stamp
}

// newTimes goes by the first of the columns that a time may be in.
func newTimes(columns []Column, number func(string) (float64, error)) *times {
	t := &times{number: number, dates: calendar{}, clock: -1}
	if len(columns) > 0 {
		t.column = columns[0]
	}
	_, unit := cutUnit(t.column.Name)
	if strings.Contains(strings.ToLower(t.column.Name), "days") {
		unit = day
	} else if t.column.Name == "msec" { // nginx's, which is in seconds
		unit = 0
	}
	t.column.Unit = cmp.Or(t.column.Unit, unit)
	return t
}

func (t *times) parse(text string) (s stamp, err error) {
	if text == t.written && text != "" {
		return t.stamp, nil
	}
	if at, isUnix := unixSeconds(text); isUnix && t.column.Unit == 0 {
		t.counted = true
		return stamp{at: at, grain: grainOf(at)}, nil
	}
	date, clock := cutClock(text)
	switch {
	case clock == "" && (isDecimal(text) || table.IsNumber(text)):
		s, err = t.count(text)
	case date == "" && strings.Count(clock, ":") == 1 && strings.ContainsAny(clock, ".,"):
		err = refusal{errors.New("has lost its date and hour; " +
			"in the spreadsheet, format the column as yyyy-mm-dd hh:mm:ss.000")}
	default:
		if s, err = t.dates.parse(text); err == nil && date == "" {
			if t.clock >= 0 && (s.at-t.clock).Abs() > day/2 {
				err = refusal{errors.New("may be on another day than the row above; add the dates")}
			}
			t.clock = s.at
		}
	}
	if err != nil {
		return s, fmt.Errorf("%.40q %w", text, err)
	}
	t.written, t.stamp = text, s
	return s, nil
}

func (t *times) count(text string) (stamp, error) {
	if strings.Contains(text, ",") {
		if _, err := t.number(text); err != nil {
			return stamp{}, refusal{errors.New("has a comma that could mark thousands or decimals; " +
				"leave it out or use a point")}
		}
	}
	if !isDecimal(text) && strings.ContainsAny(text, "eE") { // as programs print floats
		mantissa, power, _ := strings.Cut(text, "E+")
		if exponent, _ := strconv.Atoi(power); exponent > max(len(mantissa)-len("1."), 0) {
			return stamp{}, refusal{errors.New("has lost digits; in the spreadsheet, format the column as a number")}
		}
		n, _ := parseNumber(text)
		text = strconv.FormatFloat(n, 'f', -1, 64)
	}
	if t.column.Unit == 0 && strings.HasPrefix(text, "20") {
		if compact, err := time.Parse("20060102150405", text); err == nil {
			at := time.Duration(compact.UnixNano())
			return stamp{at: at, grain: grainOf(at)}, nil
		}
	}
	s, err := parseCount(text, t.column.Unit)
	// A spreadsheet counts days, and these are the years from 1995 to 2050.
	if t.column.Unit == 0 && !t.counted && 34700*time.Second <= s.at && s.at < 54800*time.Second {
		err = errors.New(`could be seconds or a spreadsheet's days; name the column "time (s)" or "time (days)"`)
		inDays := Column{Name: t.column.Name, Number: t.column.Number, Unit: day}
		return s, refusal{columnFault{err, Columns{Time: inDays}}}
	}
	t.counted = t.counted || err == nil
	return s, err
}

// unixSeconds is a quick [parseCount] for the times of our own age, from 2001 to 2033, as in 1700158623.25.
func unixSeconds(text string) (at time.Duration, ok bool) {
	const width = len("1700158623")
	if len(text) < width || text[0] != '1' {
		return 0, false
	}
	for i := range width {
		if !isDigit(text[i]) {
			return 0, false
		}
		at = 10*at + time.Duration(text[i]-'0')
	}
	fraction, rest := cutFraction(text[width:], time.Second)
	return at*time.Second + fraction, rest == ""
}
