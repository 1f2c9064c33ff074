package files

import (
	"errors"
	"slices"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
)

// describe asks for the metadata of the ticked objects, or else of the selected
// one, and records the fields that were changed.
func (t *Tab) describe() {
	objects := t.model.picked()
	if len(objects) == 0 {
		return
	}
	entries, recorded := metadataEntries(), metadataOf(objects)
	var fields []*field
	for _, entry := range entries {
		entry.startFrom(recorded)
		fields = append(fields, entry.field)
	}
	t.ask(form{
		title: "Metadata of" + " " + nameAll(objects), verb: "Record", fields: fields,
		about: "The fields that you change are signed as a new version, along with any edit that is not recorded yet.",
		submit: func() {
			var flags []string
			for _, entry := range entries {
				flags = append(flags, entry.flags()...)
			}
			if len(flags) > 0 {
				t.run(t.model.command("record", pathsOf(objects), flags...))
			}
		},
	})
}

// A metadataEntry is one field of the metadata form.
type metadataEntry struct {
	*field
	name   string // of its flag
	in     func(*provenance.Metadata) string
	shared string // what all the objects say, if they agree
}

func metadataEntries() []*metadataEntry {
	entry := func(name, hint string, in func(*provenance.Metadata) string) *metadataEntry {
		return &metadataEntry{field: &field{label: capitalised(name), hint: hint, optional: true}, name: name, in: in}
	}
	when := entry("when", "A date, such as 2024-03-09", func(m *provenance.Metadata) string { return m.When })
	when.check = when.checkDate
	return []*metadataEntry{
		entry("what", "What the data is", func(m *provenance.Metadata) string { return m.What }),
		when,
		entry("where", "Where it came about", func(m *provenance.Metadata) string { return m.Where }),
		entry("who", "Who made it", func(m *provenance.Metadata) string { return m.Who }),
		entry("how", "How it was made", func(m *provenance.Metadata) string { return m.How }),
		entry("why", "Why it was made", func(m *provenance.Metadata) string { return m.Why }),
		entry("copyright", "Who holds the rights", func(m *provenance.Metadata) string { return m.Copyright }),
	}
}

// checkDate refuses what an audit would object to, unless it is recorded already.
func (e *metadataEntry) checkDate(text string) error {
	if text != e.shared && !provenance.IsDateOrSpan(text) {
		return errors.New("write a date, as in 2026-03-14, 2026-03 or 2024/2026")
	}
	return nil
}

// startFrom fills the field in if all the objects agree on it.
func (e *metadataEntry) startFrom(all []*provenance.Metadata) {
	if slices.ContainsFunc(all, func(m *provenance.Metadata) bool { return e.in(m) != e.in(all[0]) }) {
		e.hint = "These differ; leave it empty to keep each"
	} else if len(all) > 0 {
		e.shared = e.in(all[0])
		e.value = e.shared
	}
}

// flags returns those that record what the user changed.
func (e *metadataEntry) flags() []string {
	switch e.value {
	case e.shared:
		return nil
	case "":
		return []string{"--clear=" + e.name}
	}
	return e.flag(e.name)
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
		return view.Printable(objects[0].name()) + " " + "and all in it"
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
