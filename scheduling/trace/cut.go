package trace

import (
	"fmt"
	"strings"
	"time"
)

// A Bound is one end of the part of a trace to keep: a date and time, or an
// offset from the trace's first arrival. The zero Bound cuts nothing.
type Bound struct {
	text     string
	at       time.Duration // since 1970, or since the first arrival
	isOffset bool
}

// ParseBound reads an offset such as 90s or 1h30m, or a date with or without a
// time, such as 2024-02-01 18:17. With no zone it is in UTC, as a trace's times are.
func ParseBound(text string) (Bound, error) {
	text = strings.TrimSpace(text)
	if offset, err := time.ParseDuration(text); err == nil && offset >= 0 {
		return Bound{text: text, at: offset, isOffset: true}, nil
	}
	date, clock := cutClock(text)
	s, err := parseDate(date)
	if err == nil && clock != "" {
		s, err = calendar{}.parse(text)
	}
	switch {
	case err != nil:
		return Bound{}, fmt.Errorf("%.40q is not a date and time such as 2024-02-01T18:17:03Z, "+
			"nor an offset from the first request such as 90s", text)
	case s.shift != 0:
		return Bound{}, fmt.Errorf("%.40q could have the day or the month first; %s", text, yearFirst)
	}
	return Bound{text: text, at: s.at}, nil
}

// String returns what [ParseBound] was given.
func (b Bound) String() string { return b.text }

// MarshalText implements [encoding.TextMarshaler].
func (b Bound) MarshalText() ([]byte, error) { return []byte(b.text), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (b *Bound) UnmarshalText(text []byte) (err error) {
	*b = Bound{}
	if len(text) > 0 {
		*b, err = ParseBound(string(text))
	}
	return err
}

// within returns the bound's time in t, or open if it is the zero Bound.
func (b Bound) within(t *Trace, open time.Duration) time.Duration {
	switch {
	case b == Bound{}:
		return open
	case b.isOffset:
		return t.first + min(b.at, t.Span()+1)
	}
	return b.at
}

// cut keeps the requests that arrive at from or later, and before to. It comes
// after the reading, since any line of any file may hold the first arrival.
func (t *Trace) cut(from, to Bound) error {
	begin, end := from.within(t, t.first), to.within(t, t.last+1)
	if begin <= t.first && t.last < end {
		return nil
	}
	var kept sorter
	for _, run := range t.runs {
		for r := range run.records {
			if begin <= r.at && r.at < end {
				kept.add(r)
			}
		}
		kept.seal(run.grain)
	}
	runs, before := kept.pack(), t.count
	if len(runs) == 0 {
		return fmt.Errorf("no request arrives in the part to keep; the trace runs for %v, from %s to %s", t.Span(),
			t.Start().Format(time.RFC3339Nano), t.Start().Add(t.Span()).Format(time.RFC3339Nano))
	}
	t.setRuns(runs)
	t.Outside = before - t.count
	return nil
}
