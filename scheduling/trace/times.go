package trace

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/trustbench/trustbench/internal/table"
)

// times reads the cells of a time column.
type times struct {
	dates   calendar
	unit    time.Duration // of numbers; 0 if the column's name does not say
	counted bool          // whether a number has been read
	clock   time.Duration // the last time of day that had no date; -1 before the first
}

func newTimes(name string) *times {
	_, unit := cutUnit(name)
	if strings.Contains(strings.ToLower(name), "days") {
		unit = day
	}
	return &times{dates: calendar{}, unit: unit, clock: -1}
}

func (t *times) parse(text string) (s stamp, err error) {
	date, clock := cutClock(text)
	switch {
	case table.IsNumber(text):
		s, err = t.count(text)
	case date == "" && strings.Count(clock, ":") == 1 && strings.ContainsAny(clock, ".,"):
		err = refusal{errors.New("has lost its date and hour; in the spreadsheet, format the column as yyyy-mm-dd hh:mm:ss.000")}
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
	return s, nil
}

func (t *times) count(text string) (stamp, error) {
	if strings.Contains(text, "E+") {
		return stamp{}, refusal{errors.New("has lost digits; in the spreadsheet, format the column as a number")}
	}
	if strings.ContainsAny(text, "eE") { // as programs print floats
		n, _ := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		text = strconv.FormatFloat(n, 'f', -1, 64)
	}
	if compact, err := time.Parse("20060102150405", text); err == nil && t.unit == 0 && strings.HasPrefix(text, "20") {
		return stamp{at: time.Duration(compact.UnixNano()), grain: grainOf(time.Duration(compact.Nanosecond()))}, nil
	}
	s, err := parseCount(text, t.unit)
	// A spreadsheet counts days, and these are the years from 1995 to 2050.
	if t.unit == 0 && !t.counted && 34700*time.Second <= s.at && s.at < 54800*time.Second {
		return s, refusal{errors.New(`could be seconds or a spreadsheet's days; name the column "time (s)" or "time (days)"`)}
	}
	t.counted = t.counted || err == nil
	return s, err
}
