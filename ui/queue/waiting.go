package queue

import (
	"fmt"
	"image/color"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/stage"
	"github.com/trustbench/trustbench/ui/widgets"
)

// waitingView draws the waiting requests in a lane for each class. They enter
// on the left and move right as they age, towards the timeout.
type waitingView struct {
	widget.BaseWidget
	playback *playback
	onPick   func()
	// tallied has the counts that are written beside the lanes. They change less often
	// than the requests move, since each new text takes room in the glyph cache.
	tallied []stage.Class

	painter painter
	spots   spots
	focused bool
}

func newWaitingView(p *playback, onPick func()) *waitingView {
	v := &waitingView{playback: p, onPick: onPick}
	v.ExtendBaseWidget(v)
	return v
}

// CreateRenderer implements [fyne.Widget].
func (v *waitingView) CreateRenderer() fyne.WidgetRenderer { return waitingRenderer{v} }

type waitingRenderer struct{ view *waitingView }

func (r waitingRenderer) Layout(size fyne.Size)        { r.view.draw(size) }
func (r waitingRenderer) MinSize() fyne.Size           { return fyne.NewSize(400, 7*theme.TextSize()) }
func (r waitingRenderer) Objects() []fyne.CanvasObject { return r.view.painter.objects }
func (r waitingRenderer) Destroy()                     {}

func (r waitingRenderer) Refresh() {
	r.view.draw(r.view.Size())
	canvas.Refresh(r.view)
}

// A geometry is the geometry of one drawing.
type geometry struct {
	row         float32 // the height of a line of text
	left, right float32 // where the youngest and the oldest requests stand
	top, bottom float32 // of all lanes
	lane        float32 // the height of each
	pitch       float32 // from one request of a stack to the next
	stackHeight int
	chosen      uint64        // the number of the request to ring
	colours     []color.Color // by class, as in the charts
}

func newGeometry(size fyne.Size) geometry {
	p := geometry{row: 1.7 * labelSize()}
	p.left, p.right = 7.2*p.row, size.Width-1.6*p.row
	p.top, p.bottom = 1.4*p.row, size.Height-1.1*p.row
	return p
}

func (p geometry) mostLanes() int { return max(int((p.bottom-p.top)/(1.1*p.row)), 1) }

// divide shrinks the requests until neighbours clear each other and a stack holds three.
func (p *geometry) divide(lanes int) {
	p.lane = (p.bottom - p.top) / float32(max(lanes, 1))
	room := p.lane - 0.5*p.row
	p.pitch = max(min((p.right-p.left)/ageSteps, room/3, 0.7*p.row), 0.45*p.row)
	p.stackHeight = max(int(room/p.pitch+0.01), 1)
}

func (p geometry) x(share float64) float32 { return p.left + float32(share)*(p.right-p.left) }

func (v *waitingView) draw(size fyne.Size) {
	v.painter.clear()
	v.spots = v.spots[:0]
	s, p := v.playback.state, newGeometry(size)
	if s.Waiting == nil {
		return // the panel is about to go
	}
	lanes := lanesOf(s, p.mostLanes())
	p.divide(len(lanes))
	p.chosen, p.colours = v.playback.selection().Number, make([]color.Color, len(s.Classes))
	palette := scene.Light()
	if widgets.IsDark() {
		palette = scene.Dark()
	}
	for class := range s.Classes {
		p.colours[class] = palette.Inks[v.playback.key.Colour(class)]
	}
	histogram := newHistogram(s, lanes, p.stackHeight, p.chosen)
	v.drawLegend(p)
	v.drawAxis(p, histogram)
	for i := range histogram.lanes {
		top := p.top + float32(i)*p.lane
		v.drawName(p, top, &histogram.lanes[i])
		v.drawStacks(p, top, &histogram.lanes[i])
	}
	if v.focused {
		outline := v.painter.box(fyne.Position{}, size, color.Transparent)
		outline.CornerRadius = theme.InputRadiusSize()
		outline.StrokeWidth, outline.StrokeColor = 2, theme.Color(theme.ColorNameForeground)
	}
}

func (v *waitingView) drawLegend(p geometry) {
	p.pitch = 0.6 * p.row
	ink := theme.Color(theme.ColorNamePlaceHolder)
	at := fyne.NewPos(p.left-p.row/2, p.top/2)
	explain := func(meaning string) {
		at.X += v.painter.label(meaning, at.AddXY(1.1*p.pitch, 0), 0).Size().Width + 3*p.pitch
	}
	v.mark(p, ink, at, false)
	explain("a waiting request")
	if len(v.playback.state.departed) > 0 {
		v.mark(p, ink, at, true)
		explain("one that has left")
	}
	v.bar(p, ink, at.AddXY(0, p.pitch*0.7), 1.4*p.pitch)
	explain("many of one age")
	v.ring(p, at)
	how := " (click another to follow it)"
	if v.focused {
		how = " (the arrow keys pick another)"
	}
	explain("explained below" + view.When(p.right-at.X > 17*p.row, how)) // or it would run into the timeout's label
}

// drawAxis draws the lanes' ground, the ages below them and the line of the timeout.
func (v *waitingView) drawAxis(p geometry, c histogram) {
	const gap, ticks = 2, 5
	for lane := range c.lanes {
		at := fyne.NewPos(p.left-p.row, p.top+float32(lane)*p.lane)
		ground := v.painter.box(at, fyne.NewSize(p.right-p.left+2*p.row, p.lane-gap),
			theme.Color(theme.ColorNameHeaderBackground))
		ground.CornerRadius = theme.InputRadiusSize()
	}
	height, below := p.bottom-gap-p.top, p.bottom+0.5*p.row
	v.painter.label("Wait (ms)", fyne.NewPos(p.row/2, below), 0)
	for tick := range ticks + 1 {
		x, age := p.x(float64(tick)/ticks), c.span/ticks*time.Duration(tick)
		v.painter.box(fyne.NewPos(x, p.top), fyne.NewSize(1, height), theme.Color(theme.ColorNameInputBorder))
		v.painter.label(humanize.Commaf(scheduling.Milliseconds(age)), fyne.NewPos(x, below), 0.5)
	}
	if c.timeout {
		warning, x := theme.Color(theme.ColorNameError), p.right+p.row-2
		v.painter.box(fyne.NewPos(x, p.top), fyne.NewSize(2, height), warning)
		v.painter.label("timeout", fyne.NewPos(x+2, p.top/2), 1).Color = warning
	}
}

// drawName writes whose lane it is and how many wait in it, and if there is room how many have left.
func (v *waitingView) drawName(p geometry, top float32, l *lane) {
	at, count := fyne.NewPos(p.row/2, top+p.lane/2), view.Figure(l.waiting)
	name := fmt.Sprintf("%d more classes", len(l.classes))
	if len(l.classes) == 1 {
		name = v.playback.state.Classes[l.classes[0]].Name
	}
	if p.lane < 2*p.row {
		v.painter.label(shorten(name, 15), at, 0)
		v.painter.label(count, fyne.NewPos(p.left-1.2*p.row, at.Y), 1)
		return
	}
	lines := []string{count + " waiting"}
	if p.lane >= 4*p.row {
		var sum scheduling.Counts
		for _, class := range l.classes {
			if class < len(v.tallied) {
				sum = sum.Plus(v.tallied[class].Counts)
			}
		}
		lines = append(lines, view.Figure(sum.Served)+" served", view.Figure(sum.Dropped())+" dropped")
	}
	at.Y -= 0.45 * p.row * float32(len(lines))
	v.painter.label(shorten(name, 17), at, 0)
	for _, line := range lines {
		at.Y += 0.9 * p.row
		v.painter.label(line, at, 0).Color = theme.Color(theme.ColorNamePlaceHolder)
	}
}

// drawStacks draws each request, or for a stack that is too high a bar, whose
// height is in proportion to the lane's highest.
func (v *waitingView) drawStacks(p geometry, top float32, l *lane) {
	floor, highest := top+p.lane-0.3*p.row, 0
	for _, s := range l.stacks {
		highest = max(highest, s.count)
	}
	for step, s := range l.stacks {
		at := fyne.NewPos(p.x(float64(step)/ageSteps), floor-p.pitch/2)
		rise := p.pitch * min(float32(p.stackHeight)/float32(highest), 1)
		if s.count > 1 && rise < p.pitch {
			v.bar(p, p.colours[s.shown[0].Class], fyne.NewPos(at.X, floor), max(rise*float32(s.count), 0.84*p.pitch))
		}
		for _, r := range s.shown {
			if s.count == 1 || rise == p.pitch {
				_, gone := v.playback.state.departure(r.Number)
				v.mark(p, p.colours[r.Class], at, gone)
			}
			if r.Number == p.chosen {
				defer v.ring(p, at) // over its neighbours
			}
			v.spots = append(v.spots, spot{r, v.playback.track, at})
			at.Y -= rise
		}
	}
}

// mark draws a request, hollow if it has left.
func (v *waitingView) mark(p geometry, ink color.Color, centre fyne.Position, gone bool) {
	side := 0.84 * p.pitch
	box := v.bar(p, ink, centre.AddXY(0, side/2), side)
	box.CornerRadius = side / 2
	if gone {
		box.FillColor, box.StrokeColor, box.StrokeWidth = color.Transparent, ink, 2
	}
}

func (v *waitingView) bar(p geometry, ink color.Color, foot fyne.Position, height float32) *canvas.Rectangle {
	width := 0.84 * p.pitch
	return v.painter.box(foot.SubtractXY(width/2, height), fyne.NewSize(width, height), ink)
}

func (v *waitingView) ring(p geometry, centre fyne.Position) {
	side := 1.55 * p.pitch
	box := v.painter.box(centre.SubtractXY(side/2, side/2), fyne.NewSquareSize(side), color.Transparent)
	box.CornerRadius, box.StrokeWidth, box.StrokeColor = side/2, 2, theme.Color(theme.ColorNameForeground)
}

// shorten keeps a class's name to one line of at most so many letters.
func shorten(name string, most int) string {
	letters := []rune(view.Printable(name))
	if len(letters) > most {
		letters = append(letters[:most-1], '…')
	}
	return string(letters)
}
