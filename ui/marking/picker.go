package marking

import (
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// newLessonPicker returns a choice of the built-in lessons, with a button that adds a file to them.
func newLessonPicker(d *desk.Desk, first string, chosen func(lesson string)) (fyne.CanvasObject, error) {
	builtIn, err := scenario.Lessons()
	if err != nil {
		return nil, err
	}
	var lessons, labels []string
	for _, lesson := range builtIn {
		lessons, labels = append(lessons, lesson.Name), append(labels, lesson.Name+": "+lesson.Title)
	}
	choice := widgets.NewSelect(labels, nil)
	choice.PlaceHolder = "A built-in lesson, or a file"
	choice.OnChanged = func(string) { chosen(lessons[choice.SelectedIndex()]) }
	pick := func(lesson string) {
		if !slices.Contains(lessons, lesson) {
			label := view.Printable(filepath.Base(lesson) + " in " + filepath.Dir(lesson))
			lessons, choice.Options = slices.Insert(lessons, 0, lesson), slices.Insert(choice.Options, 0, label)
		}
		choice.SetSelectedIndex(slices.Index(lessons, lesson))
	}
	if first != "" {
		pick(first)
	}
	return beside(choice, widgets.PlainButton("File…", func() { d.ChooseFile([]string{".toml"}, pick) })), nil
}

func beside(field fyne.CanvasObject, browse *widgets.Button) fyne.CanvasObject {
	return widgets.Columns([]float32{0, 6}, field, browse)
}
