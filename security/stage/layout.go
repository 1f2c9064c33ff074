package stage

import "github.com/trustbench/trustbench/internal/scene"

// The least room that a diagram takes, and the room in which it looks best.
const (
	leastWidth  = 980
	leastHeight = 342
	IdealWidth  = 1000
	IdealHeight = 410
)

const (
	margin     = 14
	headHeight = 32 // of the boxes that name the lanes
	headTop    = 4
	footHeight = 106 // for the bars, and the seed's merging beside them
	foldHeight = 18
	belowLine  = 39 // of a row, for what came of it
)

// A layout is where the lanes and the rows in sight are.
type layout struct {
	area   scene.Rect
	lanes  [bankLane + 1]float64
	guard  scene.Rect
	lines  map[int]float64 // by row, the height of its line
	folds  []fold
	bottom float64 // of the lanes
}

// A fold stands for earlier events that there is no room for.
type fold struct {
	y      float64
	events int
}

// extent returns the room that a row needs above and below its line.
func (r *row) extent() (above, below float64) {
	switch {
	case r.tucked:
		return 12, -12
	case !r.travels():
		return 12, 12
	case r.Kind == Rehearsal:
		return 28, 12
	case r.race():
		return cardHeight + 8 + raceSpread/2, belowLine + raceSpread/2
	case r.Kind == Intercepted:
		return cardHeight + 8, 24
	}
	return cardHeight + 8, belowLine
}

func (d *Diagram) height(rows ...int) (sum float64) {
	for _, i := range rows {
		above, below := d.rows[i].extent()
		sum += above + below
	}
	return sum
}

// overhead is the height that is not for rows.
func (d *Diagram) overhead() float64 {
	return headTop + headHeight + 2 + d.foot()
}

// foot is the height below the lanes.
func (d *Diagram) foot() float64 {
	switch {
	case d.closed:
		return margin
	case d.filmed != nil:
		return barsHeight
	}
	return footHeight
}

// inSight chooses the rows that fit a height. They are the first ones for as long as the
// current row is among those, and then the request that it is about with the latest rows.
// A film has the rows of its end throughout.
func (d *Diagram) inSight(current int, room float64) (rows []int) {
	top := 0
	if d.filmed != nil {
		top, current = d.filmed.top, len(d.rows)-1
	}
	if current >= 0 && d.rows[current].tucked {
		current++
	}
	for i, used := top, 0.0; i < len(d.rows); i++ {
		if used += d.height(i); used > room {
			break
		}
		rows = append(rows, i)
	}
	if current < top+len(rows) {
		return rows
	}
	rows, room = nil, room-d.height(current)-foldHeight
	kept := d.rows[current].kept
	if kept >= 0 && kept < current && d.height(kept) <= room {
		rows, room = []int{kept}, room-d.height(kept)
	}
	first := current
	for ; first > kept+1 && d.height(first-1) <= room; first-- {
		room -= d.height(first - 1)
	}
	for i := first; i <= current; i++ {
		rows = append(rows, i)
	}
	return rows
}

func (d *Diagram) layout(area scene.Rect, current int) layout {
	mostSlack := 26.0
	if d.filmed != nil { // whose rows are all there from the start
		mostSlack = 90
	}
	width := area.Max.X - area.Min.X
	l := layout{area: area, lines: make(map[int]float64), bottom: area.Max.Y - d.foot()}
	for i, share := range [...]float64{0.061, 0.29, 0.566, 0.681, 0.796, 0.938} {
		l.lanes[i] = area.Min.X + share*width
	}
	half := (l.lanes[proofLane] - l.lanes[timeLane]) / 2
	left, right := l.lanes[timeLane]-half-2, l.lanes[newLane]+half+2
	if d.closed {
		left, right = area.Min.X+0.62*width, area.Max.X-margin
		l.lanes[timeLane] = left
	}
	l.guard = scene.Between(scene.Pt(left, area.Min.Y+1), scene.Pt(right, l.bottom))

	room := area.Max.Y - area.Min.Y - d.overhead()
	rows := d.inSight(current, room)
	slack := scene.Clamp((room-d.height(rows...)-foldHeight)/float64(len(rows)+1), 0, mostSlack)
	y := l.bottom - room
	for n, i := range rows {
		if n > 0 && i > rows[n-1]+1 {
			l.folds, y = append(l.folds, fold{y + foldHeight/2, d.events(rows[n-1]+1, i)}), y+foldHeight
		}
		above, below := d.rows[i].extent()
		l.lines[i] = y + slack + above
		if !d.rows[i].tucked {
			y = l.lines[i] + below
		}
	}
	return l
}

// events counts the rows of a range that are not waits.
func (d *Diagram) events(from, to int) (n int) {
	for _, r := range d.rows[from:to] {
		if r.waited == 0 {
			n++
		}
	}
	return n
}

// head returns the box that names a lane.
func (l *layout) head(of lane) scene.Rect {
	width := [...]float64{customerLane: 104, eavesdropperLane: 136, bankLane: 96}[of]
	if width == 0 {
		width = l.lanes[newLane] - l.lanes[proofLane] - 8
	}
	return scene.Rt(l.lanes[of]-width/2, l.area.Min.Y+headTop, width, headHeight)
}

// x returns the place of a lane, or of a point between two.
func (l *layout) x(lanes float64) float64 {
	before := min(int(lanes), int(newLane))
	return l.lanes[before] + (lanes-float64(before))*(l.lanes[before+1]-l.lanes[before])
}
