package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Pills is a row of names of which at most one is chosen. It is one stop for the
// Tab key, where the left and right arrows move the choice.
type Pills struct {
	widget.BaseWidget
	// OnChosen is told of the user's choice, even of the name that was chosen already.
	OnChosen func(i int)
	// Tabs draws the row as the window's tabs: larger, and with a line under the choice.
	Tabs bool

	names  []string
	chosen int
	ring   ring
}

// NewPills returns a row with nothing chosen.
func NewPills(chosen func(i int), names ...string) *Pills {
	p := &Pills{OnChosen: chosen, names: names, chosen: -1}
	p.ExtendBaseWidget(p)
	return p
}

// Set shows the names and marks one, or none with -1. It tells nobody.
func (p *Pills) Set(names []string, chosen int) {
	p.names, p.chosen = names, chosen
	p.Refresh()
}

// Turn chooses the next name, or with -1 the one before.
func (p *Pills) Turn(by int) {
	if count := len(p.names); count > 0 {
		p.OnChosen((max(p.chosen, min(0, -by)) + by + count) % count)
	}
}

// Tapped implements [fyne.Tappable].
func (p *Pills) Tapped(event *fyne.PointEvent) {
	for i, end := 0, float32(0); i < len(p.names); i++ {
		end += p.pillSize(p.names[i]).Width
		if event.Position.X < end {
			p.OnChosen(i)
			return
		}
	}
}

// FocusGained implements [fyne.Focusable].
func (p *Pills) FocusGained() {
	p.ring.show(true)
	p.Refresh()
	revealFocus()
}

// FocusLost implements [fyne.Focusable].
func (p *Pills) FocusLost() {
	p.ring.show(false)
	p.Refresh()
}

// TypedRune implements [fyne.Focusable].
func (*Pills) TypedRune(rune) {}

// TypedKey implements [fyne.Focusable].
func (p *Pills) TypedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeyLeft:
		p.Turn(-1)
	case fyne.KeyRight, fyne.KeySpace:
		p.Turn(1)
	default:
		passOn(key)
	}
}

// CreateRenderer implements [fyne.Widget].
func (p *Pills) CreateRenderer() fyne.WidgetRenderer {
	r := &pillsRenderer{pills: p, mark: new(canvas.Rectangle)}
	r.Refresh()
	return p.ring.around(r)
}

func (p *Pills) textSize() float32 {
	if p.Tabs {
		return theme.TextSubHeadingSize()
	}
	return theme.TextSize()
}

// pillSize leaves room for the bold of the chosen name, so that the row stays still.
func (p *Pills) pillSize(name string) fyne.Size {
	text := fyne.MeasureText(name, p.textSize(), fyne.TextStyle{Bold: true})
	return text.AddWidthHeight(4*theme.InnerPadding(), 2*theme.InnerPadding())
}

type pillsRenderer struct {
	pills   *Pills
	mark    *canvas.Rectangle
	objects []fyne.CanvasObject // the mark, and then a text for each name
}

func (r *pillsRenderer) Refresh() {
	r.mark.FillColor, r.mark.CornerRadius = theme.Color(theme.ColorNameSelection), theme.InputRadiusSize()
	if r.pills.Tabs {
		r.mark.FillColor, r.mark.CornerRadius = theme.Color(theme.ColorNamePrimary), 0
	}
	r.mark.Hidden = r.pills.chosen < 0
	r.objects = []fyne.CanvasObject{r.mark}
	for i, name := range r.pills.names {
		text := canvas.NewText(name, theme.Color(theme.ColorNameForeground))
		text.Alignment, text.TextSize, text.TextStyle.Bold = fyne.TextAlignCenter, r.pills.textSize(), r.pills.Tabs
		if i == r.pills.chosen {
			text.Color, text.TextStyle.Bold = theme.Color(theme.ColorNamePrimary), true
		}
		r.objects = append(r.objects, text)
	}
	r.Layout(r.pills.Size())
	canvas.Refresh(r.pills)
}

func (r *pillsRenderer) Layout(size fyne.Size) {
	var at fyne.Position
	for i, text := range r.objects[1:] {
		pill := fyne.NewSize(r.pills.pillSize(text.(*canvas.Text).Text).Width, size.Height)
		text.Move(at)
		text.Resize(pill)
		if i == r.pills.chosen {
			r.placeMark(at, pill)
		}
		at.X += pill.Width
	}
}

func (r *pillsRenderer) placeMark(at fyne.Position, size fyne.Size) {
	if r.pills.Tabs {
		const thickness = 3
		inset := theme.InnerPadding()
		at, size = at.AddXY(inset, size.Height-thickness), fyne.NewSize(size.Width-2*inset, thickness)
	}
	r.mark.Move(at)
	r.mark.Resize(size)
}

func (r *pillsRenderer) MinSize() fyne.Size {
	least := fyne.NewSize(0, r.pills.pillSize("M").Height)
	for _, name := range r.pills.names {
		least.Width += r.pills.pillSize(name).Width
	}
	return least
}

func (r *pillsRenderer) Objects() []fyne.CanvasObject { return r.objects }
func (*pillsRenderer) Destroy()                       {}
