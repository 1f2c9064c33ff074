package queue

import (
	"image/color"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/ui/widgets"
)

// waitingView draws the waiting requests in a lane for each class. They enter
// on the left and move right as they age, towards the timeout.
type waitingView struct {
	widget.BaseWidget
	playback *playback
	onPick   func()

	sketch sketch
	spots  []spot
}

// A spot is where a request was last drawn.
type spot struct {
	request
	centre fyne.Position
}

func newWaitingView(p *playback, onPick func()) *waitingView {
	v := &waitingView{playback: p, onPick: onPick}
	v.ExtendBaseWidget(v)
	return v
}

// Tapped picks the nearest request, or none if none is near.
func (v *waitingView) Tapped(event *fyne.PointEvent) {
	v.playback.unpick()
	nearest := theme.TextSize() * theme.TextSize()
	for _, s := range v.spots {
		if d := s.centre.Subtract(event.Position); d.X*d.X+d.Y*d.Y < nearest {
			nearest = d.X*d.X + d.Y*d.Y
			v.playback.pick(s.request)
		}
	}
	v.onPick()
}

// Cursor implements [desktop.Cursorable].
func (v *waitingView) Cursor() desktop.Cursor { return desktop.PointerCursor }

// CreateRenderer implements [fyne.Widget].
func (v *waitingView) CreateRenderer() fyne.WidgetRenderer { return waitingRenderer{v} }

type waitingRenderer struct{ view *waitingView }

func (r waitingRenderer) Layout(size fyne.Size)        { r.view.draw(size) }
func (r waitingRenderer) MinSize() fyne.Size           { return fyne.NewSize(400, 8*theme.TextSize()) }
func (r waitingRenderer) Objects() []fyne.CanvasObject { return r.view.sketch.objects }
func (r waitingRenderer) Destroy()                     {}

func (r waitingRenderer) Refresh() {
	r.view.draw(r.view.Size())
	canvas.Refresh(r.view)
}

// A plan is the geometry of one drawing.
type plan struct {
	row          float32 // the height of a line of text
	left, right  float32 // where the youngest and the oldest requests stand
	top, lane    float32 // of the first lane, and the height of each
	pitch        float32 // from one request of a stack to the next
	stackHeight  int
	chosenNumber uint64
}

func newPlan(size fyne.Size) plan {
	p := plan{row: 1.7 * theme.CaptionTextSize()}
	p.left, p.right = 6.2*p.row, size.Width-1.6*p.row
	p.top = 1.5 * p.row
	p.lane = (size.Height - p.top - 1.3*p.row) / 2
	// Requests shrink until neighbours clear each other and a stack holds three.
	room := p.lane - 1.1*p.row
	p.pitch = max(min((p.right-p.left)/ageSteps, room/3, 0.7*p.row), 0.35*p.row)
	p.stackHeight = max(int(room/p.pitch+0.01), 1)
	return p
}

func (p plan) x(share float64) float32 { return p.left + float32(share)*(p.right-p.left) }

func (v *waitingView) draw(size fyne.Size) {
	v.sketch.clear()
	v.spots = v.spots[:0]
	p := newPlan(size)
	if chosen := v.playback.choice(); chosen.inQueue() {
		p.chosenNumber = chosen.Number
	}
	crowd := newCrowd(v.playback.Experiment, p.stackHeight, p.chosenNumber)
	v.drawLegend(p)
	v.drawAxis(p, crowd)
	for class, stacks := range crowd.stacks {
		v.drawLane(p, class, stacks)
	}
}

func className(class int) string {
	return [...]string{scheduling.High: lang.L("High"), scheduling.Low: lang.L("Low")}[class]
}

func (v *waitingView) drawLegend(p plan) {
	at := fyne.NewPos(p.row, p.top/2)
	explain := func(meaning string) {
		at.X += v.sketch.label(meaning, at.AddXY(p.pitch, 0), 0).Size().Width + 2.6*p.pitch
	}
	v.mark(p, scheduling.High, at)
	explain(lang.L("a high request"))
	v.mark(p, scheduling.Low, at)
	explain(lang.L("a low request"))
	v.ring(p, at)
	if v.playback.choice().state == leading {
		explain(lang.L("highest priority (click a request to follow it)"))
	} else {
		explain(lang.L("the request you follow"))
	}
	v.sketch.label(lang.L("+n: more of that age"), at.SubtractXY(p.pitch/2, 0), 0)
}

// drawAxis draws the lanes' ground, the ages below them and the line of the timeout.
func (v *waitingView) drawAxis(p plan, c crowd) {
	const gap, ticks = 3, 5
	for lane := range c.stacks {
		at := fyne.NewPos(p.left-p.row, p.top+float32(lane)*p.lane)
		ground := v.sketch.box(at, fyne.NewSize(p.right-p.left+2*p.row, p.lane-gap), theme.Color(theme.ColorNameHeaderBackground))
		ground.CornerRadius = theme.InputRadiusSize()
	}
	bottom := p.top + 2*p.lane - gap
	v.sketch.label(lang.L("Wait (ms)"), fyne.NewPos(p.row/2, bottom+0.65*p.row), 0)
	for tick := range ticks + 1 {
		x, age := p.x(float64(tick)/ticks), c.span/ticks*time.Duration(tick)
		v.sketch.box(fyne.NewPos(x, p.top), fyne.NewSize(1, bottom-p.top), theme.Color(theme.ColorNameInputBorder))
		v.sketch.label(humanize.Commaf(scheduling.Milliseconds(age)), fyne.NewPos(x, bottom+0.65*p.row), 0.5)
	}
	if c.timeout {
		warning, x := theme.Color(theme.ColorNameError), p.right+p.row-2
		v.sketch.box(fyne.NewPos(x, p.top), fyne.NewSize(2, bottom-p.top), warning)
		v.sketch.label(lang.L("timeout"), fyne.NewPos(x+2, p.top/2), 1).Color = warning
	}
}

func (v *waitingView) drawLane(p plan, class int, stacks []stack) {
	floor := p.top + float32(class+1)*p.lane - 0.4*p.row
	total := 0
	for step, s := range stacks {
		at := fyne.NewPos(p.x(float64(step)/ageSteps), floor-p.pitch/2)
		for _, r := range s.shown {
			v.mark(p, class, at)
			if r.Number == p.chosenNumber {
				defer v.ring(p, at) // over its neighbours
			}
			v.spots = append(v.spots, spot{r, at})
			at.Y -= p.pitch
		}
		if hidden := s.count - len(s.shown); hidden > 0 {
			v.sketch.label("+"+action.Figure(hidden), at, 0.5)
		}
		total += s.count
	}
	middle := fyne.NewPos(p.row/2, p.top+(float32(class)+0.5)*p.lane)
	v.sketch.label(className(class), middle.SubtractXY(0, p.row/2), 0)
	v.sketch.label(lang.L("{{.N}} waiting", map[string]string{"N": action.Figure(total)}), middle.AddXY(0, p.row/2), 0)
}

// mark draws a request: round if it is high and square if it is low, in the
// colour that its class has in the charts.
func (v *waitingView) mark(p plan, class int, centre fyne.Position) {
	side := 0.84 * p.pitch
	box := v.sketch.box(centre.SubtractXY(side/2, side/2), fyne.NewSquareSize(side), chart.Colour(class, widgets.IsDark()))
	if class == scheduling.High {
		box.CornerRadius = side / 2
	}
}

func (v *waitingView) ring(p plan, centre fyne.Position) {
	side := 1.55 * p.pitch
	box := v.sketch.box(centre.SubtractXY(side/2, side/2), fyne.NewSquareSize(side), color.Transparent)
	box.CornerRadius, box.StrokeWidth, box.StrokeColor = side/2, 2, theme.Color(theme.ColorNameForeground)
}
