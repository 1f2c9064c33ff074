package record

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/trustbench/trustbench/provenance/change"
)

// Metadata is the copyright and the paper's six semantic fields. An empty field
// is absent.
type Metadata struct {
	Copyright, How, What, When, Where, Who, Why string
}

type metadataField struct {
	name  string
	value *string
}

// fields lists the fields sorted by name, the order of both the text and the diff.
func (m *Metadata) fields() [7]metadataField {
	return [...]metadataField{
		{"copyright", &m.Copyright}, {"how", &m.How}, {"what", &m.What}, {"when", &m.When},
		{"where", &m.Where}, {"who", &m.Who}, {"why", &m.Why},
	}
}

// Fields returns the fields that are present, sorted by their lower-case names.
func (m Metadata) Fields() []change.Field {
	var present []change.Field
	for _, field := range m.fields() {
		if *field.value != "" {
			present = append(present, change.Field{Name: field.name, Value: *field.value})
		}
	}
	return present
}

// Semantic returns the paper's six fields, sorted by name. One that is absent has an empty value.
func (m Metadata) Semantic() (six []change.Field) {
	all := m.fields()
	for _, field := range all[1:] { // the first is the copyright
		six = append(six, change.Field{Name: field.name, Value: *field.value})
	}
	return six
}

// Edited returns m without the fields named in drop, and with those present in set.
func (m Metadata) Edited(set Metadata, drop []string) Metadata {
	given := set.fields()
	for i, field := range m.fields() {
		if value := *given[i].value; value != "" || slices.Contains(drop, field.name) {
			*field.value = value
		}
	}
	return m
}

// CheckFieldNames returns an error for the first name that is no field's.
func CheckFieldNames(names []string) error {
	var known []string
	for _, field := range new(Metadata).fields() {
		known = append(known, field.name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("%q is not a metadata field; the fields are %s", name, strings.Join(known, ", "))
		}
	}
	return nil
}

// IsPlaceholder reports whether a value says nothing, as "TBD" does.
func IsPlaceholder(value string) bool {
	word := strings.TrimFunc(strings.ToLower(value), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r)
	})
	return slices.Contains([]string{"", "n/a", "none", "null", "tba", "tbd", "todo", "unknown", "xxx"}, word)
}

// IsDateOrSpan reports whether an audit accepts value as a When: a date, or two
// in order with "/" between them as in ISO 8601.
func IsDateOrSpan(value string) bool {
	first, second, span := strings.Cut(value, "/")
	start, ok := parseDate(first)
	if !ok || !span {
		return ok
	}
	end, ok := parseDate(second)
	return ok && !end.Before(start)
}

// parseDate takes the forms in which day and month cannot be mistaken for each other.
func parseDate(text string) (time.Time, bool) {
	for _, layout := range []string{
		"2006", "2006-01", time.DateOnly, time.DateTime, time.RFC3339,
		"2006-01-02 15:04", "2006-01-02T15:04", "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00",
		"January 2006", "2 January 2006", "January 2, 2006", "Jan 2006", "2 Jan 2006", "Jan 2, 2006",
	} {
		if date, err := time.Parse(layout, strings.TrimSpace(text)); err == nil {
			return date, true
		}
	}
	return time.Time{}, false
}
