package editor

import (
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/widgets"
)

const formWidth = 460

// checkedEntry returns an entry that is marked unless parse accepts its text.
func checkedEntry[T any](text string, parse func(string) (T, error)) *widgets.Entry {
	entry := widgets.NewEntry(text)
	entry.Validator = widgets.Checking(parse)
	return entry
}

// ask shows a form, and calls confirmed if the user accepts it with every entry right.
func (e *Editor) ask(title, verb string, confirmed func(), items ...*widget.FormItem) {
	widgets.ShowForm(e.desk.Window, title, verb, formWidth, confirmed, items...)
}
