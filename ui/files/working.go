package files

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
)

// workingView shows the working of the picked version.
type workingView struct {
	steps   []provenance.Working
	rows    *fyne.Container
	content fyne.CanvasObject
}

func newWorkingView() *workingView {
	v := &workingView{rows: container.New(layout.NewFormLayout())}
	v.content = scrollable(v.rows)
	return v
}

// show takes a zero Numbered for no version.
func (v *workingView) show(version provenance.Numbered) {
	v.steps, v.rows.Objects = nil, nil
	if version.Version == nil {
		v.rows.Objects = []fyne.CanvasObject{hint("Select a recorded file to see how its DNA comes about."), layout.NewSpacer()}
	} else {
		v.steps = version.Workings()
	}
	for i, s := range v.steps {
		v.rows.Objects = append(v.rows.Objects,
			widget.NewRichText(
				&widget.TextSegment{Text: fmt.Sprintf("%d. %s", i+1, s.Name), Style: widget.RichTextStyle{TextStyle: fyne.TextStyle{Bold: true}}},
				&widget.TextSegment{Text: view.Printable(s.How), Style: widget.RichTextStyle{ColorName: theme.ColorNamePlaceHolder, SizeName: theme.SizeNameCaptionText}},
			),
			&widget.Label{Text: fitted(s.Value), TextStyle: fyne.TextStyle{Monospace: true}, Wrapping: fyne.TextWrapBreak, Selectable: true})
	}
	v.rows.Refresh()
	v.content.Refresh()
}

// fitted keeps each line of a value short enough to draw.
func fitted(value string) string {
	lines := strings.Split(strings.TrimSuffix(value, "\n"), "\n")
	for i, line := range lines {
		lines[i] = lastDigits(line)
	}
	return strings.Join(lines, "\n")
}

func hint(text string) *widget.Label {
	return &widget.Label{Text: text, Importance: widget.LowImportance}
}
