package provenance

import (
	"fmt"
	"slices"
	"strings"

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

// edited returns m without the fields named in drop, and with those present in set.
func (m Metadata) edited(set Metadata, drop []string) Metadata {
	given := set.fields()
	for i, field := range m.fields() {
		if value := *given[i].value; value != "" || slices.Contains(drop, field.name) {
			*field.value = value
		}
	}
	return m
}

func checkFieldNames(names []string) error {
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
