package files

import (
	"errors"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/widgets"
)

// A form asks for the values of one command.
type form struct {
	title, about, verb string
	fields             []*field
	submit             func()
}

// A field is one value of a form: what it starts with, and later what was typed.
type field struct {
	label, hint string
	value       string
	optional    bool
	check       func(string) error
	// choose makes the value a path. One within the open folder is shown and
	// typed relative to it.
	choose func(chosen func(path string))
}

// ask shows a form. While a value is missing or wrong its verb stays disabled,
// and a line above it says why.
func (t *Tab) ask(f form) {
	width, root := 44*theme.TextSize(), t.model.root()
	entries, inputs := make([]*widgets.Entry, len(f.fields)), widget.NewForm()
	confirm := widgets.PlainButton(f.verb, func() {
		for i, field := range f.fields {
			if field.value = entries[i].Text; field.choose != nil && field.value != "" {
				field.value = pathFrom(root, field.value)
			}
		}
		f.submit()
	}).AsPrimary()
	whyNot := &widget.Label{SizeName: theme.SizeNameCaptionText, Alignment: fyne.TextAlignCenter, Truncation: fyne.TextTruncateEllipsis}
	review := func(string) {
		if whyNot.SetText(f.problem(entries)); whyNot.Text == "" {
			confirm.Enable()
		} else {
			confirm.Disable()
		}
	}
	for i, field := range f.fields {
		var input fyne.CanvasObject
		entries[i], input = field.input(t.desk.Window.Canvas(), root)
		entries[i].OnChanged = review
		inputs.Append(field.label, input)
	}
	review("")

	about := widgets.Paragraph(f.about)
	about.Resize(fyne.NewSize(width, about.MinSize().Height))
	content := container.NewVBox(container.NewGridWrap(fyne.NewSize(width, about.MinSize().Height), about), inputs, whyNot)
	widgets.ShowDialog(t.desk.Window, widgets.NewDialog(t.desk.Window, f.title, "Cancel", content, confirm))
	widgets.FocusEntry(t.desk.Window, firstEmpty(entries))
}

// problem names the first value that is missing or wrong, if there is one.
func (f form) problem(entries []*widgets.Entry) string {
	for i, field := range f.fields {
		if err := field.fault(entries[i].Text); err != nil {
			return field.label + ": " + err.Error()
		}
	}
	return ""
}

func firstEmpty(entries []*widgets.Entry) *widgets.Entry {
	for _, entry := range entries {
		if entry.Text == "" {
			return entry
		}
	}
	return entries[0]
}

func (f *field) input(window fyne.Canvas, root string) (*widgets.Entry, fyne.CanvasObject) {
	entry := widgets.NewEntry(f.value)
	if f.hint != "" {
		entry.PlaceHolder = f.hint
	}
	if f.choose == nil {
		return entry, entry
	}
	entry.Text = relativeTo(root, f.value)
	browse := widgets.PlainButton("", func() {
		f.choose(func(path string) {
			entry.SetText(relativeTo(root, path))
			entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEnd}) // so that a long path shows its name
			window.Focus(entry)                               // from where Return submits the form
		})
	})
	browse.Icon = theme.FolderOpenIcon()
	return entry, container.NewBorder(nil, nil, nil, browse, entry)
}

func (f *field) fault(text string) error {
	switch {
	case strings.TrimSpace(text) != "" && f.check != nil:
		return f.check(text)
	case strings.TrimSpace(text) == "" && !f.optional:
		return errors.New("this is needed")
	}
	return nil
}

// flag writes the field as an option, or as nothing if it was left empty.
func (f *field) flag(name string) []string {
	if f.value == "" {
		return nil
	}
	return []string{"--" + name + "=" + f.value}
}

// relativeTo shortens a path that lies beneath root. [pathFrom] undoes it.
func relativeTo(root, path string) string {
	if short, err := filepath.Rel(root, path); err == nil && short != "." && filepath.IsLocal(short) {
		return short
	}
	return path
}

func pathFrom(root, typed string) string {
	if filepath.IsAbs(typed) || typed == root {
		return typed
	}
	return filepath.Join(root, typed)
}
