package widgets

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
)

// rowsAtOnce is as many rows as can be made between two frames.
const rowsAtOnce = 5000

// The directions of a sort, as the factor of a comparison.
const (
	unsorted   = 0
	ascending  = 1
	descending = -1
)

// rowOrder is which rows of a table are shown, and in what order. The zero value shows all as they are.
type rowOrder struct {
	column, direction int
	filter            string // in lower case
}

// sortKey is a row that passes the filter, with the cell that it is sorted by.
type sortKey struct {
	row  int
	cell view.Cell
}

func (k sortKey) emptiness() int {
	if k.cell.Whole() == "" {
		return 1
	}
	return 0
}

// next returns the order after a click on a column's header.
func (o rowOrder) next(column int) rowOrder {
	switch {
	case column != o.column || o.direction == unsorted:
		o.column, o.direction = column, ascending
	case o.direction == ascending:
		o.direction = descending
	default:
		o.direction = unsorted
	}
	return o
}

// arrow returns the sign for a column's header, which is nil unless the rows are sorted by it.
func (o rowOrder) arrow(column int) fyne.Resource {
	switch {
	case column != o.column || o.direction == unsorted:
		return nil
	case o.direction == ascending:
		return theme.MenuDropUpIcon()
	}
	return theme.MenuDropDownIcon()
}

// keys appends those of the next [rowsAtOnce] rows that pass the filter.
func (o rowOrder) keys(keys []sortKey, data view.Table, from int) []sortKey {
	words := strings.Fields(o.filter)
	for i := from; i < min(from+rowsAtOnce, data.Len); i++ {
		cells := data.Row(i)
		if slices.ContainsFunc(words, func(word string) bool { return !holds(cells, word) }) {
			continue
		}
		key := sortKey{row: i}
		if o.direction != unsorted {
			key.cell = cells[o.column]
		}
		keys = append(keys, key)
	}
	return keys
}

// sorted returns the rows of the keys, which is never nil. Equal rows keep their order,
// and empty cells come last either way.
func (o rowOrder) sorted(keys []sortKey) []int {
	slices.SortFunc(keys, func(a, b sortKey) int {
		return cmp.Or(a.emptiness()-b.emptiness(), o.direction*a.cell.Compare(b.cell), a.row-b.row)
	})
	rows := make([]int, len(keys))
	for i, key := range keys {
		rows[i] = key.row
	}
	return rows
}

// inBackground orders a long table, and calls done on the window's goroutine unless ctx has ended.
// The rows are made there too, a few at a time, since a tab's table may read the tab's state.
func (o rowOrder) inBackground(ctx context.Context, data view.Table, done func(rows []int)) {
	var keys []sortKey
	for from := 0; from < data.Len && ctx.Err() == nil; from += rowsAtOnce {
		fyne.DoAndWait(func() {
			if ctx.Err() == nil {
				keys = o.keys(keys, data, from)
			}
		})
	}
	if ctx.Err() != nil {
		return
	}
	rows := o.sorted(keys)
	fyne.Do(func() {
		if ctx.Err() == nil {
			done(rows)
		}
	})
}

// header is the name of a column, which sorts by it when it is clicked.
type header struct {
	widget.BaseWidget
	name   *widget.Label
	arrow  *widget.Icon
	column int
	sortBy func(column int)
}

func newHeader(sortBy func(column int)) *header {
	h := &header{name: newCell(fyne.TextStyle{Bold: true}), arrow: widget.NewIcon(nil), sortBy: sortBy}
	h.arrow.Hide()
	h.ExtendBaseWidget(h)
	return h
}

func (h *header) set(column int, arrow fyne.Resource) {
	h.column = column
	if arrow != h.arrow.Resource {
		h.arrow.Resource, h.arrow.Hidden = arrow, arrow == nil
		h.Refresh()
	}
}

func (h *header) Tapped(*fyne.PointEvent) { h.sortBy(h.column) }

func (h *header) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewBorder(nil, nil, nil, h.arrow, h.name))
}

// holds reports whether some cell holds a word, which is in lower case.
func holds(cells []view.Cell, word string) bool {
	return slices.ContainsFunc(cells, func(c view.Cell) bool {
		return strings.Contains(strings.ToLower(c.String()), word) || strings.Contains(strings.ToLower(c.Whole()), word)
	})
}
