package files

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/view"
)

// A row is one line of the tree.
type row struct {
	widget.BaseWidget
	object              *object
	tick, fold          *tapIcon
	kind, badge         *widget.Icon
	name, number, state *widget.Label
}

func newRow(toggle, tick func(*object)) *row {
	cell := func() *widget.Label { return &widget.Label{Truncation: fyne.TextTruncateEllipsis} }
	r := &row{kind: widget.NewIcon(nil), badge: widget.NewIcon(nil), name: cell(), number: cell(), state: cell()}
	r.fold = newTapIcon(func() {
		if r.object != nil && len(r.object.children) > 0 {
			toggle(r.object)
		}
	})
	r.tick = newTapIcon(func() {
		if r.object != nil {
			tick(r.object)
		}
	})
	r.ExtendBaseWidget(r)
	return r
}

func newHeader() *row {
	r := newRow(nil, nil)
	for label, text := range map[*widget.Label]string{r.name: "Name", r.number: "Version", r.state: "State"} {
		label.Text, label.TextStyle.Bold = text, true
	}
	return r
}

func (r *row) show(o *object, open, ticked bool) {
	r.object = o
	if r.tick.Resource = theme.NewDisabledResource(theme.CheckButtonIcon()); ticked {
		r.tick.Resource = theme.NewPrimaryThemedResource(theme.CheckButtonCheckedIcon())
	}
	var fold fyne.Resource
	kind := theme.FileIcon()
	switch {
	case len(o.children) > 0 && open:
		fold, kind = theme.MenuDropDownIcon(), theme.FolderOpenIcon()
	case len(o.children) > 0:
		fold, kind = theme.MenuExpandIcon(), theme.FolderIcon()
	case o.isFolder():
		kind = theme.FolderIcon()
	}
	r.fold.Resource, r.kind.Resource = fold, kind
	r.name.Text, r.number.Text = view.Printable(o.name()), ""
	if o.version != nil {
		cversion, _ := o.version.Numbers()
		r.number.Text = dnacmd.Brief(cversion)
	}
	r.state.Text, r.badge.Resource, r.state.Importance = looksOf(o)
	r.Refresh()
}

// looksOf returns an object's state as a word, an icon and a colour.
func looksOf(o *object) (string, fyne.Resource, widget.Importance) {
	warning := theme.NewErrorThemedResource(theme.WarningIcon())
	if o.state == "" {
		if o.problems > 0 {
			return view.Count(o.problems, "problem"), warning, widget.DangerImportance
		}
		return view.Count(o.files, "file"), nil, widget.LowImportance
	}
	word := string(o.state)
	switch {
	case o.state.isProblem():
		return word, warning, widget.DangerImportance
	case o.state.isPass():
		return word, theme.NewSuccessThemedResource(theme.ConfirmIcon()), widget.SuccessImportance
	case o.state == recorded:
		return word, theme.NewPrimaryThemedResource(theme.DocumentSaveIcon()), widget.HighImportance
	case o.state == unchanged:
		return word, theme.ContentRemoveIcon(), widget.MediumImportance
	case o.state == unchecked:
		return word, theme.NewDisabledResource(theme.HistoryIcon()), widget.LowImportance
	}
	return word, theme.NewDisabledResource(theme.RadioButtonIcon()), widget.LowImportance
}

// CreateRenderer implements [fyne.Widget].
func (r *row) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.New(rowLayout{r}, r.tick, r.fold, r.kind, r.name, r.number, r.badge, r.state))
}

// rowLayout indents the name and keeps the other cells in columns.
type rowLayout struct{ row *row }

func (l rowLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(28*theme.TextSize(), l.row.name.MinSize().Height-theme.Padding())
}

func (l rowLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	r, icon := l.row, theme.IconInlineSize()
	place := func(cell fyne.CanvasObject, x, width float32) {
		height := cell.MinSize().Height
		cell.Resize(fyne.NewSize(width, height))
		cell.Move(fyne.NewPos(x, (size.Height-height)/2))
	}
	column := min(size.Width/4, 13*theme.TextSize())
	numberX, stateX := size.Width-2*column, size.Width-column
	place(r.tick, theme.InnerPadding(), icon)
	x := theme.InnerPadding() + icon
	if r.object != nil {
		x += min(float32(r.object.depth)*icon, numberX/2)
	}
	place(r.fold, x, icon)
	place(r.kind, x+icon, icon)
	place(r.name, x+2*icon, numberX-x-2*icon)
	place(r.number, numberX, column-icon)
	place(r.badge, stateX-icon, icon)
	place(r.state, stateX, column)
}

// A tapIcon is a row's tick box, or the arrow that opens and closes a folder.
type tapIcon struct {
	widget.Icon
	tapped func()
}

func newTapIcon(tapped func()) *tapIcon {
	i := &tapIcon{tapped: tapped}
	i.ExtendBaseWidget(i)
	return i
}

// Tapped implements [fyne.Tappable].
func (i *tapIcon) Tapped(*fyne.PointEvent) { i.tapped() }
