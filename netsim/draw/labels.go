package draw

import "image"

const (
	labelGap   = 20   // the least gap between nodes, in units, at which all are labelled
	mostLabels = 1500 // tried in one frame; more than a screen has room for
	cellSize   = 3    // of the grid of taken space, in pixels
)

// space records which parts of the picture are taken, on a coarse grid.
type space struct {
	bounds  image.Rectangle
	columns int
	taken   []bool
}

func (s *space) reset(bounds image.Rectangle) {
	s.bounds, s.columns = bounds, bounds.Dx()/cellSize+1
	s.taken = resize(s.taken, s.columns*(bounds.Dy()/cellSize+1))
	clear(s.taken)
}

// cells yields every cell that a box touches.
func (s *space) cells(box image.Rectangle) func(yield func(*bool) bool) {
	box = box.Intersect(s.bounds)
	return func(yield func(*bool) bool) {
		for y := box.Min.Y / cellSize; y*cellSize < box.Max.Y; y++ {
			for x := box.Min.X / cellSize; x*cellSize < box.Max.X; x++ {
				if !yield(&s.taken[y*s.columns+x]) {
					return
				}
			}
		}
	}
}

func (s *space) take(box image.Rectangle) {
	for cell := range s.cells(box) {
		*cell = true
	}
}

// claim takes the first of the boxes that is wholly in the picture and free.
func (s *space) claim(boxes ...image.Rectangle) (image.Rectangle, bool) {
next:
	for _, box := range boxes {
		if !box.In(s.bounds) {
			continue
		}
		for cell := range s.cells(box) {
			if *cell {
				continue next
			}
		}
		s.take(box)
		return box, true
	}
	return image.Rectangle{}, false
}

// labels names the marked nodes, and then the rest if the view has room.
func (f *frame) labels() {
	f.space.reset(f.image.Rect)
	labelled := f.marked
	if f.view.gap(f.scene) >= labelGap {
		labelled = append(labelled, f.plain...)
	}
	for _, i := range labelled {
		at, r := f.pixel(i), int(f.radius)
		f.space.take(image.Rect(at.X-r, at.Y-r, at.X+r, at.Y+r))
	}
	for _, i := range labelled[:min(len(labelled), mostLabels)] {
		f.label(i)
	}
}

// label writes a node's texts on the first free side of it.
func (f *frame) label(i int32) {
	n := &f.scene.Nodes[i]
	label, caption := shorten(n.Label), shorten(n.Caption)
	size := image.Pt(max(f.text.width(label), f.text.width(caption))+4, 0)
	for _, line := range []string{label, caption} {
		if line != "" {
			size.Y += f.text.height
		}
	}
	if size.Y == 0 {
		return
	}
	away := int(f.radius) + cellSize + 1
	if n.Marks&Ring != 0 {
		away = int(f.ringRadius()) + cellSize + 1
	}
	place := func(x, y int) image.Rectangle {
		return image.Rectangle{Max: size}.Add(f.pixel(i)).Add(image.Pt(x, y))
	}
	box, ok := f.space.claim(
		place(-size.X/2, away), place(-size.X/2, -away-size.Y),
		place(away, -size.Y/2), place(-away-size.X, -size.Y/2))
	if !ok {
		return
	}
	f.image.wash(box, f.Background, 0.72)
	middle := box.Min.X + size.X/2
	f.text.write(f.image, label, middle, box.Min.Y, f.Text)
	f.text.write(f.image, caption, middle, box.Max.Y-f.text.height, f.Faint)
}

func (f *frame) pixel(node int32) image.Point {
	return image.Pt(int(f.at[node].X), int(f.at[node].Y))
}
