package widgets

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// List is Fyne's list for the keyboard: Return chooses a row as Space does, and
// Home, End and the page keys move.
type List struct {
	widget.List
	menuShutter
	ring ring
	row  int // the one that the keys are on
}

// NewList takes the arguments of [widget.NewList].
func NewList(
	length func() int, create func() fyne.CanvasObject, update func(widget.ListItemID, fyne.CanvasObject),
) *List {
	l := &List{}
	l.Length, l.CreateItem, l.UpdateItem = length, create, update
	l.extend(l)
	return l
}

func (l *List) extend(outer fyne.Widget) {
	l.OnHighlighted = func(row widget.ListItemID) { l.row = row }
	l.ExtendBaseWidget(outer)
}

// CreateRenderer implements [fyne.Widget].
func (l *List) CreateRenderer() fyne.WidgetRenderer {
	return l.ring.around(steadied(l.List.CreateRenderer()))
}

// FocusGained implements [fyne.Focusable].
func (l *List) FocusGained() {
	l.ring.show(true)
	l.List.FocusGained()
}

// FocusLost implements [fyne.Focusable].
func (l *List) FocusLost() {
	l.ring.show(false)
	l.List.FocusLost()
}

// TypedKey implements [fyne.Focusable].
func (l *List) TypedKey(key *fyne.KeyEvent) {
	switch row, moves := rowAfter(key, l.row, l.Length()); {
	case moves:
		l.Highlight(row)
	case isReturn(key) || key.Name == fyne.KeySpace:
		l.Select(l.row)
	default:
		passOn(key)
	}
}

// Grid is Fyne's table with the keys of a [List].
type Grid struct {
	widget.Table
	menuShutter
	ring ring
	cell widget.TableCellID // the one that the keys are on
}

func (g *Grid) extend(outer fyne.Widget) {
	g.OnHighlighted = func(cell widget.TableCellID) { g.cell = cell }
	g.ExtendBaseWidget(outer)
}

// CreateRenderer implements [fyne.Widget].
func (g *Grid) CreateRenderer() fyne.WidgetRenderer {
	return g.ring.around(steadied(g.Table.CreateRenderer()))
}

// FocusGained implements [fyne.Focusable].
func (g *Grid) FocusGained() {
	g.ring.show(true)
	g.Table.FocusGained()
}

// FocusLost implements [fyne.Focusable].
func (g *Grid) FocusLost() {
	g.ring.show(false)
	g.Table.FocusLost()
}

// Tapped implements [fyne.Tappable].
func (g *Grid) Tapped(event *fyne.PointEvent) {
	g.Table.Tapped(event)
	g.Table.FocusGained() // tells OnHighlighted where the click has put the keys
}

// TypedKey implements [fyne.Focusable].
func (g *Grid) TypedKey(key *fyne.KeyEvent) {
	rows, _ := g.Length()
	switch row, moves := rowAfter(key, g.cell.Row, rows); {
	case moves:
		g.Highlight(widget.TableCellID{Row: row, Col: max(g.cell.Col, 0)})
	case isReturn(key):
		g.Select(g.cell)
	case key.Name == fyne.KeyEscape:
		passOn(key)
	default:
		g.Table.TypedKey(key)
	}
}

// rowAfter returns where a key leads from a row, if it is one that moves up or down.
func rowAfter(key *fyne.KeyEvent, row, rows int) (next int, moves bool) {
	const page = 10
	step, moves := map[fyne.KeyName]int{
		fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -page, fyne.KeyPageDown: page,
		fyne.KeyHome: -row, fyne.KeyEnd: rows,
	}[key.Name]
	return max(0, min(row+step, rows-1)), moves && rows > 0
}

// steadied guards the scroll bars of a list or a table. If the rows come to fit
// while a bar is being dragged, Fyne divides zero by zero, and on that offset a
// table panics and a list goes blank.
func steadied(renderer fyne.WidgetRenderer) fyne.WidgetRenderer {
	for _, part := range renderer.Objects() {
		if scroll, ok := part.(*container.Scroll); ok {
			scrolled := scroll.OnScrolled
			scroll.OnScrolled = func(offset fyne.Position) {
				if math.IsNaN(float64(offset.X + offset.Y)) {
					scroll.Offset = fyne.Position{}
				}
				scrolled(scroll.Offset)
			}
		}
	}
	return renderer
}
