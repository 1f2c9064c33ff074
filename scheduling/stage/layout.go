package stage

import (
	"math"

	"github.com/trustbench/trustbench/internal/scene"
)

// IdealWidth is that at which a picture has its usual size.
const IdealWidth = 980

const (
	leastWidth   = 880
	usualHeight  = 217 // of a machine
	mostHeight   = 430
	legendHeight = 26
	margin       = 16
)

// A layout says where the parts of one machine are. It is comparable, so that it can be a backdrop's key.
type layout struct {
	area        scene.Rect
	text        float64     // the size of the usual font
	door        scene.Point // the middle of its opening
	queue, crew scene.Rect  // the places, and the workers
	places      grid
	workers     grid

	served, turnedAway, timedOut, calls scene.Rect
}

// newLayout lays a machine out in an area, with so many counts in each bin and text of at least a size.
func newLayout(m *Machine, area scene.Rect, counts int, leastText float64) layout {
	const gap = 14
	width, height := area.Max.X-area.Min.X, area.Max.Y-area.Min.Y
	roomy := scene.Clamp((height-240)/(mostHeight-240), 0, 1)
	l := layout{area: area, text: max(13+2.5*roomy, leastText)}
	left, right := area.Min.X+0.175*width, area.Max.X-margin

	binWidth := (right - left - 24 - 2*gap) / 3
	if !m.state.Clients.React() && counts <= 2 {
		binWidth = min(binWidth, 17*l.text)
	}
	binHeight, floor := l.binHeight(binWidth, counts), area.Max.Y-8
	if m.state.Clients.Retries > 0 {
		floor -= 10
	}
	l.turnedAway = scene.Rt(left+24, floor-binHeight, binWidth, binHeight)
	l.timedOut = scene.Rt(l.turnedAway.Max.X+gap, floor-binHeight, binWidth, binHeight)
	l.calls = scene.Rt(l.timedOut.Max.X+gap, floor-binHeight, binWidth, binHeight)

	top, bottom := area.Min.Y+2.9*l.text+14*roomy, floor-binHeight-1.7*l.text-12*roomy
	middle, servedWidth := (top+bottom)/2, 15.5*l.text
	if counts > 4 {
		servedWidth = 18 * l.text
	}
	servedHeight := l.binHeight(servedWidth, counts)
	l.served = scene.Rt(right-servedWidth, middle-servedHeight/2, servedWidth, servedHeight)
	crewWidth := 5.2 * l.text
	if len(m.workers) > 1 {
		crewWidth = 9.5 * l.text
	}
	l.crew = scene.Between(scene.Pt(l.served.Min.X-42-crewWidth, top), scene.Pt(l.served.Min.X-42, bottom))
	l.queue = scene.Between(scene.Pt(left, top), scene.Pt(l.crew.Min.X-42, bottom))
	l.door = scene.Pt(left-18, middle)
	l.places = newGrid(l.queue.Grown(-6), len(m.places), 36)
	l.workers = newGrid(l.crew, max(len(m.workers), 1), 5.2*l.text)
	return l
}

// table returns the columns and rows in which so many counts are set in a width. They never take more than two rows.
func (l layout) table(width float64, counts int) (columns, rows int) {
	columns = max(min(int((width-12)/(6.1*l.text)), counts), (counts+1)/2, 1)
	return columns, (max(counts, 1)-1)/columns + 1
}

func (l layout) binHeight(width float64, counts int) float64 {
	_, rows := l.table(width, counts)
	return l.text * (2.1 + 1.4*float64(rows))
}

// A grid sets things in columns, the first at the top right.
type grid struct {
	first, step scene.Point
	rows, count int
	pitch       float64 // the room that each has
}

func newGrid(area scene.Rect, count int, mostPitch float64) grid {
	size, best, bestScore := area.Max.Sub(area.Min), grid{count: count}, 0.0
	for rows := 1; rows <= min(count, 20); rows++ {
		columns := (count + rows - 1) / rows
		step := scene.Pt(size.X/float64(columns), size.Y/float64(rows))
		pitch := min(step.X, step.Y, mostPitch)
		score := pitch
		if count%rows == 0 { // a full rectangle is worth a little size
			score *= 1.15
		}
		if score > bestScore {
			step = scene.Pt(min(step.X, 1.4*pitch), min(step.Y, 1.4*pitch))
			first := area.Middle().Add(scene.Pt(step.X*float64(columns-1), -step.Y*float64(rows-1)).Mul(0.5))
			best, bestScore = grid{first, step, rows, count, pitch}, score
		}
	}
	return best
}

func (g grid) at(i int) scene.Point {
	return g.first.Add(scene.Pt(-g.step.X*float64(i/g.rows), g.step.Y*float64(i%g.rows)))
}

func (l layout) worker(i int) scene.Point {
	if i == nowhere || i >= l.workers.count {
		return l.crew.Middle()
	}
	return l.workers.at(i)
}

// radius is that of a request, in its place or on its way.
func (l layout) radius() float64 {
	if l.places.count == 0 {
		return l.text / 2
	}
	return 0.39 * l.places.pitch
}

// approach returns where a newcomer is, from 1 at the edge to 0 at the door, and from -1 to 1 across.
func (l layout) approach(distance, across float64) scene.Point {
	edge, reach := l.area.Min.X+margin+4, 0.36*(l.queue.Max.Y-l.queue.Min.Y)
	return scene.Pt(l.door.X+distance*(edge-l.door.X), l.door.Y+across*reach*math.Sqrt(min(2*distance, 1)))
}

func (l layout) servedMouth() scene.Point { return scene.Pt(l.served.Min.X, l.door.Y) }

// chute is the way down from the places into a bin.
func (l layout) chute(bin scene.Rect) scene.Polyline {
	x := bin.Min.X + 22
	return scene.Polyline{{X: x, Y: l.queue.Max.Y + 2}, {X: x, Y: bin.Min.Y}}
}

// bounce is the curve from the door to the bin of those turned away.
func (l layout) bounce() (path scene.Polyline) {
	const steps = 16
	from, to := l.door.Sub(scene.Pt(6, 0)), scene.Pt(l.turnedAway.Min.X, l.turnedAway.Middle().Y)
	pull := scene.Pt(from.X-62, to.Y+4)
	for i := range steps + 1 {
		t := float64(i) / steps
		path = append(path, from.Toward(pull, t).Toward(pull.Toward(to, t), t))
	}
	return path
}

// wayBack leads from under the bins round to those who are arriving.
func (l layout) wayBack() scene.Polyline {
	const corner = 14
	x, y, edge := l.timedOut.Min.X-7, l.timedOut.Max.Y+9, l.area.Min.X+margin+4
	return scene.Polyline{
		{X: x, Y: y}, {X: edge + corner, Y: y}, {X: edge, Y: y - corner}, {X: edge, Y: l.queue.Max.Y - 4},
	}
}
