package editor

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/widgets"
)

const formWidth = 460

// checkedEntry returns an entry that is marked unless parse accepts its text.
func checkedEntry[T any](text string, parse func(string) (T, error)) *widgets.Entry {
	entry := widgets.NewEntry(text)
	entry.Validator = func(text string) error {
		_, err := parse(text)
		return err
	}
	return entry
}

// ask shows a form, and calls confirmed if the user accepts it with every entry right.
func (e *Editor) ask(title, verb string, confirmed func(), items ...*widget.FormItem) {
	widgets.ShowForm(e.desk.Window, title, verb, formWidth, confirmed, items...)
}

// parsePositive reads a number above 0, with a decimal point or comma.
func parsePositive(text string) (float64, error) {
	v, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
	if err != nil || !(v > 0) || math.IsInf(v, 0) {
		return 0, errors.New(lang.L("Give a number above 0."))
	}
	return v, nil
}
