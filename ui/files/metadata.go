package files

import (
	"errors"
	"slices"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/form"
)

// askForMetadata asks for the metadata of the ticked objects, or else of the selected
// one, and records the fields that were changed.
func askForMetadata(x *explorer) {
	objects := x.model.picked()
	if len(objects) == 0 {
		return
	}
	f, record, recorded := form.New(nil, ""), x.model.record(pathsOf(objects)...), metadataOf(objects)
	fields := metadataFields(record)
	for _, field := range fields {
		field.addTo(f, recorded)
	}
	f.Ask(x.desk.Window, "Metadata of "+nameAll(objects),
		"The fields that you change are signed as a new version, along with any edit that is not recorded yet.",
		"Record", func() {
			changed := false
			for _, field := range fields {
				if *field.value == field.shared {
					*field.value = "" // which leaves each object's as it is
					continue
				}
				changed = true
				if *field.value == "" {
					record.Clear = append(record.Clear, field.name)
				}
			}
			if changed {
				run(x.runner, record)
			}
		})
}

// A metadataField is one field of the metadata dialog.
type metadataField struct {
	name, example string
	value         *string // in the action
	in            func(*provenance.Metadata) string
	shared        string // what all the objects say, if they agree
}

func metadataFields(r *dnacmd.Record) []*metadataField {
	type metadata = *provenance.Metadata
	field := func(name, example string, value *string, in func(metadata) string) *metadataField {
		return &metadataField{name: name, example: example, value: value, in: in}
	}
	return []*metadataField{
		field("what", "What the data is", &r.What, func(m metadata) string { return m.What }),
		field("when", "A date, such as 2024-03-09", &r.When, func(m metadata) string { return m.When }),
		field("where", "Where it came about", &r.Where, func(m metadata) string { return m.Where }),
		field("who", "Who made it", &r.Who, func(m metadata) string { return m.Who }),
		field("how", "How it was made", &r.How, func(m metadata) string { return m.How }),
		field("why", "Why it was made", &r.Why, func(m metadata) string { return m.Why }),
		field("copyright", "Who holds the rights", &r.Copyright, func(m metadata) string { return m.Copyright }),
	}
}

// addTo puts the field in a form, filled in if all the objects agree on it.
func (e *metadataField) addTo(f *form.Form, all []*provenance.Metadata) {
	if slices.ContainsFunc(all, func(m *provenance.Metadata) bool { return e.in(m) != e.in(all[0]) }) {
		e.example = "These differ; leave it empty to keep each"
	} else if len(all) > 0 {
		e.shared = e.in(all[0])
	}
	*e.value = e.shared
	form.Entry(f, view.Capital(e.name), e.value, form.Checked(e.check).Like(e.example))
}

// check refuses a date that an audit would object to, unless it is recorded already.
func (e *metadataField) check(text string) error {
	if e.name == "when" && text != "" && text != e.shared && !provenance.IsDateOrSpan(text) {
		return errors.New("write a date, as in 2026-03-14, 2026-03 or 2024/2026")
	}
	return nil
}

// metadataOf returns the metadata of the objects and of all that is in them.
func metadataOf(objects []*object) (all []*provenance.Metadata) {
	none := new(provenance.Metadata)
	for _, top := range objects {
		top.walk(func(o *object) bool {
			if o.version != nil {
				all = append(all, &o.version.Metadata)
			} else if !o.isFolder() {
				all = append(all, none)
			}
			return true
		})
	}
	return all
}

func nameAll(objects []*object) string {
	switch {
	case len(objects) > 1:
		return view.Count(len(objects), "object")
	case objects[0].isFolder():
		return view.Printable(objects[0].name()) + " and all in it"
	}
	return view.Printable(objects[0].name())
}

func pathsOf(objects []*object) []string {
	paths := make([]string, len(objects))
	for i, o := range objects {
		paths[i] = o.path
	}
	return paths
}
