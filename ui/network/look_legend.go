package network

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/ui/widgets"
)

// lookLegend is the row that explains the colours and sizes of a look. It is hidden while there are none.
type lookLegend struct {
	content fyne.CanvasObject
	row     *fyne.Container
	shown   look
}

func newLookLegend() *lookLegend {
	l := &lookLegend{row: container.NewHBox()}
	l.content = container.NewHScroll(l.row)
	l.content.Hide()
	return l
}

// show reports whether the row has appeared or gone.
func (l *lookLegend) show(now look) (toggled bool) {
	if now == l.shown {
		return false
	}
	l.shown, l.row.Objects = now, nil
	for _, legend := range now.legends() {
		l.add(legend)
	}
	l.content.Refresh()
	visible := len(l.row.Objects) > 0
	toggled = visible != l.content.Visible()
	widgets.SetVisible(l.content, visible)
	return toggled
}

func (l *lookLegend) add(legend picture.Legend) {
	l.row.Objects = append(l.row.Objects, &widget.Label{
		Text: widgets.Excerpt(legend.Title, draw.LongestLabel), TextStyle: fyne.TextStyle{Bold: true},
		SizeName: theme.SizeNameCaptionText,
	})
	for _, key := range legend.Keys {
		l.row.Objects = append(l.row.Objects, widgets.NewLegendKey(key))
	}
}
