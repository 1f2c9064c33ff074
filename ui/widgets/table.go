package widgets

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
)

// Table shows an [view.Table] of any length, making only the rows in view.
type Table struct {
	Grid
	OnRow     func(i int) // the user chose a row
	LeastRows int         // how many rows it keeps room for, if it has them

	data   view.Table
	widths []float32
}

// NewTable returns an empty table.
func NewTable() *Table {
	t := &Table{}
	t.Length = func() (int, int) { return t.data.Len, len(t.data.Columns) }
	t.CreateCell = func() fyne.CanvasObject { return newCell(fyne.TextStyle{}) }
	t.UpdateCell = func(id widget.TableCellID, cell fyne.CanvasObject) {
		if id.Row < t.data.Len && id.Col < len(t.data.Columns) {
			t.fill(cell, id.Col, t.data.Shown(id.Row)[id.Col])
		}
	}
	t.CreateHeader = func() fyne.CanvasObject { return newCell(fyne.TextStyle{Bold: true}) }
	t.UpdateHeader = func(id widget.TableCellID, cell fyne.CanvasObject) {
		if id.Col >= 0 && id.Col < len(t.data.Columns) {
			t.fill(cell, id.Col, t.data.Columns[id.Col].Name)
		}
	}
	t.OnSelected = func(id widget.TableCellID) {
		t.Unselect(id)
		if t.OnRow != nil {
			t.OnRow(id.Row)
		}
	}
	t.extend(t)
	return t
}

func newCell(style fyne.TextStyle) *widget.Label {
	cell := &widget.Label{TextStyle: style, Truncation: fyne.TextTruncateEllipsis}
	cell.ExtendBaseWidget(cell) // or the first Resize would not reach its text, and a number would end at the cell's left edge
	return cell
}

// Set replaces the rows.
func (t *Table) Set(data view.Table) {
	t.data, t.ShowHeaderRow = data, data.Headed()
	t.Refresh()
}

// MinSize implements [fyne.CanvasObject].
func (t *Table) MinSize() fyne.Size {
	least := t.Grid.MinSize()
	if rows := min(t.LeastRows, t.data.Len); rows > 0 {
		row := fyne.MeasureText("0", theme.TextSize(), fyne.TextStyle{}).Height + 2*theme.InnerPadding() + theme.Padding()
		least.Height = float32(1+rows) * row // with the header
	}
	return least
}

// Data returns what is shown.
func (t *Table) Data() view.Table { return t.data }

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
	for i := range min(t.data.Len, sampled) {
		measure(t.data.Shown(i), fyne.TextStyle{})
		if last := t.data.Len - 1 - i; last >= sampled {
			measure(t.data.Shown(last), fyne.TextStyle{})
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

func (t *Table) fill(cell fyne.CanvasObject, column int, text string) {
	label, alignment := cell.(*widget.Label), fyne.TextAlignLeading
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

// Excerpt makes a text safe to show, and cuts it off after so many characters.
func Excerpt(s string, longest int) string {
	start := fmt.Sprintf("%.*s", longest, s)
	if len(start) < len(s) {
		start += "…"
	}
	return view.Printable(start)
}
