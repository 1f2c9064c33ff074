package form

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/ui/widgets"
)

// Entry adds a value that is typed.
func Entry[T any](f *Form, label string, value *T, kind Kind[T]) *Field {
	return typed(f, label, value, kind, func(entry *widgets.Entry) fyne.CanvasObject { return entry }, func() {})
}

// typed adds an entry within the control that around makes. follow is told of each new value.
func typed[T any](
	f *Form, label string, value *T, kind Kind[T], around func(*widgets.Entry) fyne.CanvasObject, follow func(),
) *Field {
	entry := widgets.NewEntry("")
	entry.PlaceHolder = kind.Example
	field := f.add(label, around(entry), binding{
		read: func() string { return kind.Format(*value) },
		write: func(text string) error {
			parsed, err := kind.Parse(text)
			if err == nil && kind.Format(parsed) != kind.Format(*value) { // or a value would be rounded to its text
				*value = parsed
			}
			follow()
			return err
		},
		display: entry.SetText,
	})
	field.Entry, entry.OnChanged = entry, field.edited
	entry.OnSubmitted = func(string) {
		if f.OnSubmit != nil {
			f.OnSubmit()
		}
	}
	return field
}

// A number is any type that a slider can stand for.
type number interface {
	~int | ~int32 | ~int64 | ~uint64 | ~float64
}

// Slider adds a slider that stops at round values, beside an entry that takes any.
func Slider[T number](f *Form, label string, value *T, kind Kind[T], stops ...T) *Field {
	const entryWidth = 4.8
	slider := widgets.NewSlider(float64(len(stops) - 1))
	beside := func(entry *widgets.Entry) fyne.CanvasObject {
		return widgets.Columns([]float32{0, entryWidth}, slider, entry)
	}
	field := typed(f, label, value, kind, beside, func() {
		distance := func(stop T) float64 { return math.Abs(float64(stop) - float64(*value)) }
		nearest := slices.MinFunc(stops, func(a, b T) int { return cmp.Compare(distance(a), distance(b)) })
		slider.Value = float64(slices.Index(stops, nearest))
		slider.Refresh()
	})
	slider.OnChanged = func(stop float64) { field.Type(kind.Format(stops[int(stop)])) }
	return field
}

// Path adds a file's name, with a button that calls browse.
func Path[T any](f *Form, label string, value *T, kind Kind[T], browse func(chosen func(path string))) *Field {
	const buttonWidth = 2.4
	button := widgets.PlainButton("", nil)
	button.Icon = theme.FolderOpenIcon()
	field := typed(f, label, value, kind, func(entry *widgets.Entry) fyne.CanvasObject {
		return widgets.Columns([]float32{0, buttonWidth}, entry, button)
	}, func() {})
	button.OnTapped = func() { browse(field.Type) }
	return field
}

// Choice adds a value that is picked from a list, in which name tells the options apart.
func Choice[T any](f *Form, label string, value *T, options []T, name func(T) string) *Field {
	return ChoiceOf(f, label, value, func() []T { return options }, name)
}

// ChoiceOf is [Choice] for options that change. It asks for them whenever the field is shown.
func ChoiceOf[T any](f *Form, label string, value *T, list func() []T, name func(T) string) *Field {
	var options []T
	menu := widgets.NewSelect(nil, nil)
	field := f.add(label, menu, binding{
		read: func() string { return name(*value) },
		write: func(text string) error {
			i := slices.Index(menu.Options, text)
			if i < 0 {
				return errors.New("choose one from the list")
			}
			*value = options[i]
			return nil
		},
		display: func(text string) {
			options, menu.Options = list(), nil
			for _, option := range options {
				menu.Options = append(menu.Options, name(option))
			}
			menu.SetSelected(text)
		},
	})
	menu.OnChanged = field.edited
	return field
}

// Switch adds a tick box.
func Switch(f *Form, label string, value *bool) *Field {
	box := widgets.NewCheck(label, nil)
	field := f.add(label, box, binding{
		read: func() string { return strconv.FormatBool(*value) },
		write: func(text string) (err error) {
			*value, err = strconv.ParseBool(text)
			return err
		},
		display: func(text string) { box.SetChecked(text == "true") },
	})
	box.OnChanged = func(ticked bool) { field.edited(strconv.FormatBool(ticked)) }
	return field
}
