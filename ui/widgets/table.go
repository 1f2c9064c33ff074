package widgets

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
)

// Table shows a [view.Table] of any length, making only the rows in view. A click on a
// header sorts by its column, as does the key S in a column: up, then down, then not at all.
type Table struct {
	Grid
	OnRow     func(i int)      // the user chose a row; i counts as the data does, however it is sorted
	Marked    func(i int) bool // whether a row is shown as chosen; may be nil
	LeastRows int              // how many rows it keeps room for, if it has them

	data   view.Table
	widths []float32

	order rowOrder
	rows  []int              // the data's rows in that order; nil for all of them as they are
	stop  context.CancelFunc // ends the work on the order of a long table
}

// NewTable returns an empty table.
func NewTable() *Table {
	t := &Table{stop: func() {}}
	t.Length = func() (int, int) { return t.shownRows(), len(t.data.Columns) }
	t.CreateCell = func() fyne.CanvasObject { return newCell(fyne.TextStyle{}) }
	t.UpdateCell = func(id widget.TableCellID, cell fyne.CanvasObject) {
		if id.Row < t.shownRows() && id.Col < len(t.data.Columns) {
			t.mark(cell.(*widget.Label), t.dataRow(id.Row))
			t.fill(cell.(*widget.Label), id.Col, t.data.Row(t.dataRow(id.Row))[id.Col].String())
		}
	}
	t.CreateHeader = func() fyne.CanvasObject { return newHeader(t.SortBy) }
	t.UpdateHeader = func(id widget.TableCellID, cell fyne.CanvasObject) {
		if h := cell.(*header); id.Col >= 0 && id.Col < len(t.data.Columns) {
			h.set(id.Col, t.order.arrow(id.Col))
			t.fill(h.name, id.Col, t.data.Columns[id.Col].Name)
		}
	}
	t.OnSelected = func(id widget.TableCellID) {
		t.Unselect(id)
		if t.OnRow != nil && id.Row < t.shownRows() {
			t.OnRow(t.dataRow(id.Row))
		}
	}
	t.extend(t)
	return t
}

func (t *Table) shownRows() int {
	if t.rows == nil {
		return t.data.Len
	}
	return len(t.rows)
}

func (t *Table) dataRow(shown int) int {
	if t.rows == nil {
		return shown
	}
	return t.rows[shown]
}

func newCell(style fyne.TextStyle) *widget.Label {
	cell := &widget.Label{TextStyle: style, Truncation: fyne.TextTruncateEllipsis}
	cell.ExtendBaseWidget(cell) // or the first Resize would not reach its text, which would not align
	return cell
}

// Set replaces the rows. The filter stays, and so does the sorting if its column is still in place.
func (t *Table) Set(data view.Table) {
	c := t.order.column
	if c >= min(len(data.Columns), len(t.data.Columns)) || data.Columns[c] != t.data.Columns[c] {
		t.order.direction = unsorted
	}
	const few = 100
	if data.Len > few && t.Size().IsZero() {
		// With no room for a row, Fyne takes all rows to be in sight, and makes a separator for each.
		t.Resize(fyne.NewSquareSize(100))
	}
	t.data, t.ShowHeaderRow, t.rows = data, data.Headed(), nil
	t.reorder()
}

// SortBy does what a click on a column's header does.
func (t *Table) SortBy(column int) {
	if column >= 0 && column < len(t.data.Columns) {
		t.order = t.order.next(column)
		t.ScrollToTop()
		t.reorder()
	}
}

// Filter shows only the rows that hold each word of a text in some cell, in either case.
func (t *Table) Filter(text string) {
	if text = strings.ToLower(strings.TrimSpace(text)); text != t.order.filter {
		t.order.filter = text
		t.ScrollToTop()
		t.reorder()
	}
}

// TypedRune implements [fyne.Focusable].
func (t *Table) TypedRune(r rune) {
	if r == 's' || r == 'S' {
		t.SortBy(t.cell.Col)
	}
}

// reorder redraws the table in its order. A long one stays as it is until that is worked out.
func (t *Table) reorder() {
	t.stop()
	data, order := t.data, t.order
	switch {
	case order.direction == unsorted && order.filter == "":
		t.rows = nil
	case data.Len <= rowsAtOnce:
		t.rows = order.sorted(order.keys(nil, data, 0))
	default:
		ctx, stop := context.WithCancel(context.Background())
		t.stop = stop
		go order.inBackground(ctx, data, func(rows []int) {
			t.rows = rows
			t.Refresh()
		})
	}
	t.Refresh()
}

// MinSize implements [fyne.CanvasObject].
func (t *Table) MinSize() fyne.Size {
	least := t.Grid.MinSize()
	if rows := min(t.LeastRows, t.data.Len); rows > 0 {
		row := fyne.MeasureText("0", theme.TextSize(), fyne.TextStyle{}).Height +
			2*theme.InnerPadding() + theme.Padding()
		least.Height = float32(1+rows) * row // with the header
	}
	return least
}

// Data returns what was set, in its own order.
func (t *Table) Data() view.Table { return t.data }

// Rows lists the rows that pass the filter, as they are sorted.
func (t *Table) Rows() []int {
	rows := make([]int, t.shownRows())
	for shown := range rows {
		rows[shown] = t.dataRow(shown)
	}
	return rows
}

// Column returns the column that was last clicked, or that the keys are on.
func (t *Table) Column() int { return max(t.cell.Col, 0) }

// Refresh fits the columns to the first and last rows in the current theme, and redraws.
func (t *Table) Refresh() {
	const sampled, widest = 30, 640
	widths := make([]float32, len(t.data.Columns))
	measure := func(row []string, style fyne.TextStyle) {
		for c, text := range row {
			width := fyne.MeasureText(cellText(text), theme.TextSize(), style).Width + 3*theme.InnerPadding()
			widths[c] = min(max(widths[c], width), widest)
		}
	}
	measure(t.data.Header(), fyne.TextStyle{Bold: true})
	if t.order.direction != unsorted {
		widths[t.order.column] += theme.IconInlineSize() + theme.Padding()
	}
	widestStyle := fyne.TextStyle{Bold: t.Marked != nil} // any row may come to be marked
	for i := range min(t.shownRows(), sampled) {
		measure(t.data.Shown(t.dataRow(i)), widestStyle)
		if last := t.shownRows() - 1 - i; last >= sampled {
			measure(t.data.Shown(t.dataRow(last)), widestStyle)
		}
	}
	old := t.widths
	t.widths = widths
	for c, width := range widths {
		if c >= len(old) || old[c] != width { // each call redraws the whole table
			t.SetColumnWidth(c, width)
		}
	}
	t.Table.Refresh()
}

func (t *Table) mark(label *widget.Label, row int) {
	importance := widget.MediumImportance
	if t.Marked != nil && t.Marked(row) {
		importance = widget.HighImportance
	}
	if label.Importance != importance {
		label.Importance, label.TextStyle.Bold = importance, importance == widget.HighImportance
		label.Refresh()
	}
}

func (t *Table) fill(label *widget.Label, column int, text string) {
	alignment := fyne.TextAlignLeading
	if t.data.Columns[column].Number {
		alignment = fyne.TextAlignTrailing
	}
	if text = cellText(text); label.Text != text || label.Alignment != alignment {
		label.Alignment = alignment
		label.SetText(text)
	}
}

// cellText keeps a cell to one line that is quick to lay out.
func cellText(s string) string { return Excerpt(s, 240) }
