package network

import (
	"errors"
	"fmt"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/widgets"
)

// row is one line of a form.
type row struct {
	name  string
	field fyne.CanvasObject
}

func form(rows ...row) *fyne.Container {
	c := container.New(layout.NewFormLayout())
	for _, r := range rows {
		c.Objects = append(c.Objects, widget.NewLabel(r.name), r.field)
	}
	return c
}

func note(text string) *widget.Label {
	return &widget.Label{Text: text, Wrapping: fyne.TextWrapWord, SizeName: theme.SizeNameCaptionText}
}

// preset makes a choice, and tells nobody.
func preset(s *widgets.Select, option string) {
	s.Selected = option
	s.Refresh()
}

// namesOf returns the options of a choice among values.
func namesOf[T any](values []T) []string {
	names := make([]string, len(values))
	for i, v := range values {
		names[i] = fmt.Sprint(v)
	}
	return names
}

// parseShare reads a number from 0 to 1.
func parseShare(text string) (float64, error) {
	v, err := widgets.ParseDecimal(text)
	if err != nil || !(v >= 0 && v <= 1) {
		return 0, errors.New("Give a number from 0 to 1.")
	}
	return v, nil
}

func formatShare(v float64) string { return strconv.FormatFloat(v, 'g', -1, 64) }
