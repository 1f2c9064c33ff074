package scenario

import (
	"errors"
	"time"

	"github.com/trustbench/trustbench/internal/film"
)

// Names is a list of names. In a file, a single one needs no brackets.
type Names []string

// UnmarshalTOML reads a name or a list of them.
func (n *Names) UnmarshalTOML(data any) error {
	*n = Names{} // an empty list is not a missing one
	for _, item := range itemsOf(data) {
		name, ok := item.(string)
		if !ok {
			return errors.New(`give a name in quotes, or a list such as ["a1", "r1"]`)
		}
		*n = append(*n, name)
	}
	return nil
}

// Moments are places in a step's film. In a file, a single one needs no brackets.
type Moments []film.Moment

// UnmarshalTOML reads the names of marks, ticks or seconds, and spans such as "10s".
func (m *Moments) UnmarshalTOML(data any) error {
	for _, item := range itemsOf(data) {
		var moment film.Moment
		switch value := item.(type) {
		case int64:
			moment.Reading = float64(value)
		case float64:
			moment.Reading = value
		case string:
			if span, err := time.ParseDuration(value); err == nil {
				moment.Reading = span.Seconds()
			} else {
				moment.Mark = value
			}
		default:
			return errors.New(`give a tick, a time such as "10s", or the name of an event`)
		}
		*m = append(*m, moment)
	}
	return nil
}

func itemsOf(data any) []any {
	if list, ok := data.([]any); ok {
		return list
	}
	return []any{data}
}
