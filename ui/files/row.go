package files

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// A row is one line of the tree.
type row struct {
	widget.BaseWidget
	shown               rowContent
	tick, fold          *tapIcon
	badge               *widget.Icon
	name, number, state *widget.Label
}

// rowContent is what decides a row's look.
type rowContent struct {
	object       *object
	word         string
	verdict      view.Verdict
	open, ticked bool
}

func newRow(toggle, tick func(*object)) *row {
	cell := func() *widget.Label { return &widget.Label{Truncation: fyne.TextTruncateEllipsis} }
	r := &row{badge: widget.NewIcon(nil), name: cell(), number: cell(), state: cell()}
	r.number.Importance, r.state.Alignment = widget.LowImportance, fyne.TextAlignTrailing
	r.fold = newTapIcon(func() {
		if r.shown.object != nil && len(r.shown.object.children) > 0 {
			toggle(r.shown.object)
		}
	})
	r.tick = newTapIcon(func() {
		if r.shown.object != nil {
			tick(r.shown.object)
		}
	})
	r.tick.Resource = tickIcon(false)
	r.ExtendBaseWidget(r)
	return r
}

// show redraws only what has changed, since the list calls it for every row at each gesture,
// and Fyne parses an icon anew whenever it is given another resource.
func (r *row) show(o *object, open, ticked bool) {
	was := r.shown
	word, verdict := looksOf(o)
	r.shown = rowContent{object: o, word: word, verdict: verdict, open: open, ticked: ticked}
	if r.shown == was {
		return
	}
	if ticked != was.ticked {
		r.tick.Resource = tickIcon(ticked)
	}
	if verdict != was.verdict {
		r.badge.Resource = nil
		if verdict != view.None {
			r.badge.Resource = widgets.VerdictMark(verdict)
		}
	}
	switch {
	case len(o.children) == 0:
		r.fold.Resource = nil
	case open:
		r.fold.Resource = theme.MenuDropDownIcon()
	default:
		r.fold.Resource = theme.MenuExpandIcon()
	}
	r.name.TextStyle = fyne.TextStyle{Bold: o.isFolder(), Italic: o.state == unrecorded}
	r.name.Text, r.number.Text = view.Printable(o.name()), ""
	if o.version != nil {
		cversion, _ := o.version.Numbers()
		r.number.Text = dnacmd.Brief(cversion)
	}
	r.state.Text, r.state.Importance = word, importanceOf(verdict)
	r.Refresh()
}

func tickIcon(ticked bool) fyne.Resource {
	if ticked {
		return theme.NewPrimaryThemedResource(theme.CheckButtonCheckedIcon())
	}
	return theme.NewDisabledResource(theme.CheckButtonIcon())
}

// looksOf returns an object's state as a word and a verdict.
func looksOf(o *object) (string, view.Verdict) {
	switch {
	case o.state != "":
		return string(o.state), o.state.verdict()
	case o.problems > 0:
		return view.Count(o.problems, "problem"), o.gravest
	}
	return view.Count(o.files, "file"), view.None
}

// importanceOf colours only the words that ask for attention.
func importanceOf(verdict view.Verdict) widget.Importance {
	switch verdict {
	case view.Bad:
		return widget.DangerImportance
	case view.Open:
		return widget.WarningImportance
	default:
		return widget.LowImportance
	}
}

// CreateRenderer implements [fyne.Widget].
func (r *row) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.New(rowLayout{r}, r.tick, r.fold, r.name, r.number, r.state, r.badge))
}

// rowLayout indents the name and keeps the state at the right. A wide row has the version number too.
type rowLayout struct{ row *row }

func (l rowLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(16*theme.TextSize(), l.row.name.MinSize().Height-theme.Padding())
}

func (l rowLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	r, icon := l.row, theme.IconInlineSize()
	place := func(cell fyne.CanvasObject, x, width float32) {
		height := cell.MinSize().Height
		cell.Resize(fyne.NewSize(width, height))
		cell.Move(fyne.NewPos(x, (size.Height-height)/2))
	}
	text, pad := theme.TextSize(), theme.InnerPadding()
	stateWidth := fyne.MeasureText(r.state.Text, text, fyne.TextStyle{}).Width + 2*pad + 1
	stateEnd := size.Width - pad
	if r.badge.Resource != nil {
		stateEnd -= icon
	}
	nameEnd := stateEnd - stateWidth + pad
	r.number.Hidden = size.Width < 34*text
	if !r.number.Hidden {
		nameEnd = size.Width - 18*text
		place(r.number, nameEnd, 9*text)
	}
	foldX := pad/2 + icon
	if r.shown.object != nil {
		foldX += min(float32(r.shown.object.depth)*text, nameEnd/3)
	}
	nameX := foldX + icon - pad
	nameWidth := fyne.MeasureText(r.name.Text, text, r.name.TextStyle).Width + 2*pad
	// A narrow row leaves out a word that asks for no attention, or that would cut the name short.
	quiet := r.shown.verdict == view.Good || r.shown.word == string(unchecked) || r.shown.word == string(unchanged)
	crowded := nameX+nameWidth > nameEnd
	if r.state.Hidden = r.number.Hidden && (quiet || crowded); r.state.Hidden {
		nameEnd = stateEnd + pad/2
	}
	place(r.tick, pad/2, icon)
	place(r.fold, foldX, icon)
	place(r.name, nameX, nameEnd-nameX)
	place(r.state, stateEnd-stateWidth, stateWidth)
	place(r.badge, size.Width-pad-icon, icon)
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
