package files

import (
	"errors"

	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/provenance"
)

// describe asks for the metadata of the ticked objects, or else of the selected
// one, and records the fields that were changed.
func (t *Tab) describe() {
	objects := t.model.picked()
	if len(objects) == 0 {
		return
	}
	shared, mixed := sharedMetadata(objects)
	names := []string{"what", "when", "where", "who", "how", "why", "copyright"}
	hints := []string{"What the data is", "A date, such as 2024-03-09", "Where it came about", "Who made it", "How it was made", "Why it was made", "Who holds the rights"}
	fields := make([]*field, len(names))
	for i, name := range names {
		fields[i] = &field{label: capitalised(name), hint: hints[i], value: shared[name], optional: true}
		if name == "when" {
			fields[i].check = checkWhen(shared[name])
		}
		if mixed[name] {
			fields[i].hint = "These differ; leave it empty to keep each"
		}
	}
	t.ask(form{
		title: lang.L("Metadata of") + " " + nameAll(objects), verb: "Record", fields: fields,
		about: "The fields that you change are signed as a new version, along with any edit that is not recorded yet.",
		submit: func() {
			var flags []string
			for i, name := range names {
				switch fields[i].value {
				case shared[name]:
				case "":
					flags = append(flags, "--clear="+name)
				default:
					flags = append(flags, fields[i].flag(name)...)
				}
			}
			if len(flags) > 0 {
				t.run(t.model.command("record", pathsOf(objects), flags...))
			}
		},
	})
}

// checkWhen refuses what an audit would object to, unless it is recorded already.
func checkWhen(recorded string) func(string) error {
	return func(text string) error {
		if text != recorded && !provenance.IsDateOrSpan(text) {
			return errors.New(lang.L("write a date, as in 2026-03-14, 2026-03 or 2024/2026"))
		}
		return nil
	}
}

// sharedMetadata returns the fields on which the objects and all files in them
// agree, and the names of those on which they differ.
func sharedMetadata(objects []*object) (shared map[string]string, mixed map[string]bool) {
	shared, mixed = map[string]string{}, map[string]bool{}
	total, agreeing := 0, map[string]int{}
	for _, top := range objects {
		top.walk(func(o *object) bool {
			if !o.isFolder() {
				total++
			}
			if o.isFolder() || o.version == nil {
				return true
			}
			for _, field := range o.version.Metadata.Fields() {
				if agreeing[field.Name] == 0 || shared[field.Name] == field.Value {
					shared[field.Name] = field.Value
					agreeing[field.Name]++
				}
			}
			return true
		})
	}
	for name, count := range agreeing {
		if count < total {
			mixed[name] = true
			delete(shared, name)
		}
	}
	return shared, mixed
}

func nameAll(objects []*object) string {
	switch {
	case len(objects) > 1:
		return action.Count(len(objects), "object")
	case objects[0].isFolder():
		return action.Printable(objects[0].name()) + " " + lang.L("and all in it")
	}
	return action.Printable(objects[0].name())
}

func pathsOf(objects []*object) []string {
	paths := make([]string, len(objects))
	for i, o := range objects {
		paths[i] = o.path
	}
	return paths
}
