package requests

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// requestLine shows the request that Send would sign, in one line that a class may see.
type requestLine struct {
	content      fyne.CanvasObject
	method, rest *widget.Label
	edit         *widgets.Button
}

func newRequestLine(edit *widgets.Button) *requestLine {
	l := &requestLine{
		method: &widget.Label{TextStyle: fyne.TextStyle{Bold: true}, Importance: widget.HighImportance},
		rest:   &widget.Label{TextStyle: fyne.TextStyle{Monospace: true}, Truncation: fyne.TextTruncateEllipsis},
		edit:   edit,
	}
	edit.Importance, edit.Icon = widget.LowImportance, theme.DocumentCreateIcon()
	row := container.NewBorder(nil, nil, l.method, edit, l.rest)
	gap := theme.InnerPadding()
	padded := container.New(layout.NewCustomPaddedLayout(0, 0, gap, 1.5*gap), row)
	l.content = container.NewStack(widgets.NewTint(), padded)
	return l
}

func (l *requestLine) show(draft history.Draft) {
	const longest = 200
	body := "(a body of " + view.Count(len(draft.Body), "byte") + ")"
	if len(draft.Body) <= longestEditable {
		body = strings.Join(strings.Fields(draft.Policy().Body(draft.Body)), " ")
	}
	widgets.SetText(l.method, widgets.Excerpt(draft.Method, 20))
	widgets.SetText(l.rest, widgets.Excerpt(draft.Policy().URL(draft.URL)+"   "+body, longest))
	l.content.Refresh() // the method may have grown
}
