package draw

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/trustbench/trustbench/internal/scene"
)

// placeLabel takes the room for a node's label. That of a marked node may lie some way off, at the end of a line.
func (f *frame) placeLabel(i int32, size image.Point) (image.Rectangle, bool) {
	boxes := f.boxesBeside(i, size)
	if !f.graph.Nodes[i].Marks.standOut() {
		return f.space.claim(boxes...)
	}
	slices.SortStableFunc(boxes, func(a, b image.Rectangle) int {
		return cmp.Or(f.crowd.overlap(a)-f.crowd.overlap(b), f.signs.overlap(a)-f.signs.overlap(b))
	})
	if f.Large && !slices.ContainsFunc(boxes, f.isClear) {
		if box, found := f.clearBoxNear(i, size); found {
			f.space.take(box)
			f.pointAt(i, box)
			return box, true
		}
	}
	return f.space.claim(boxes...)
}

// boxesBeside returns the places for a label that touch its node, the best first.
func (f *frame) boxesBeside(i int32, size image.Point) []image.Rectangle {
	away := int(f.reach(&f.graph.Nodes[i])) + cellSize + 1
	boxes := make([]image.Rectangle, 0, 12)
	offer := func(side image.Point, off image.Point) {
		centre := f.rounded(i).Add(image.Pt(side.X*(off.X+size.X/2), side.Y*(off.Y+size.Y/2)))
		boxes = append(boxes, boxAround(centre, size))
	}
	for _, side := range sidesFor(f.pull[i]) {
		offer(side, image.Pt(away, away))
	}
	if f.Large { // long words may fit only at a corner
		for _, corner := range []image.Point{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
			offer(corner, image.Pt(-away/3, away))
			offer(corner, image.Pt(3*away/4, 3*away/4))
		}
	}
	return boxes
}

func boxAround(centre, size image.Point) image.Rectangle {
	return image.Rectangle{Max: size}.Add(centre.Sub(size.Div(2)))
}

// sidesFor returns the four sides of a node, starting with the one that its
// links leave clearest. Text reads best below, and then above.
func sidesFor(pull Point) [4]image.Point {
	sides := [4]image.Point{{0, 1}, {0, -1}, {1, 0}, {-1, 0}}
	crowding := func(side image.Point) float64 {
		const below, upright = 0.2, 1.1
		return pull.Dot(pointOf(side)) - below*float64(side.Y) - upright*float64(side.Y*side.Y)
	}
	slices.SortStableFunc(sides[:], func(a, b image.Point) int { return cmp.Compare(crowding(a), crowding(b)) })
	return sides
}

// isClear reports whether a box is in the picture, and would cover no node and no label.
func (f *frame) isClear(box image.Rectangle) bool {
	return box.In(f.space.bounds) && f.crowd.isFree(box) && f.space.isFree(box)
}

// clearBoxNear searches outwards from a node, in rings. It gives up among so many marked nodes
// that their lines would be a tangle.
func (f *frame) clearBoxNear(i int32, size image.Point) (image.Rectangle, bool) {
	const mostMarked, step, directions = 24, 8, 32
	if len(f.marked) > mostMarked {
		return image.Rectangle{}, false
	}
	for away := f.reach(&f.graph.Nodes[i]) + step; away < f.view.Size.X/2; away += step {
		for k := range directions {
			sin, cos := math.Sincos(2 * math.Pi * float64(k) / directions)
			off := image.Pt(int(sin*(away+float64(size.X)/2)), int(cos*(away+float64(size.Y)/2)))
			if box := boxAround(f.rounded(i).Add(off), size); f.isClear(box) {
				return box, true
			}
		}
	}
	return image.Rectangle{}, false
}

// pointAt draws a line from a label to its node. It is dotted, and in the ink of text, so as not to pass for a link.
func (f *frame) pointAt(i int32, label image.Rectangle) {
	at, from, to := f.at[i], pointOf(label.Min), pointOf(label.Max)
	edge := scene.Pt(scene.Clamp(at.X, from.X, to.X), scene.Clamp(at.Y, from.Y, to.Y))
	reach, length := f.reach(&f.graph.Nodes[i]), edge.Sub(at).Length()
	if length <= reach {
		return
	}
	f.canvas.Stroke(scene.Polyline{at.Toward(edge, reach/length), edge}, scene.Pen{Colour: f.Text, Width: 1.5, Dash: 2})
	for along := reach; along < length; along += cellSize { // or other labels would hide it
		on := at.Toward(edge, along/length)
		f.space.take(cellsOf(Between(on, on).Grown(1)))
	}
}
