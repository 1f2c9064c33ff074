package layout

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/trustbench/trustbench/internal/scene"
)

// gap is the room left between components, in link lengths.
const gap = 1

func (d *drawing) bounds() r2.Box {
	box := r2.Box{Min: d.at[0], Max: d.at[0]}
	for _, p := range d.at {
		box.Min = r2.Vec{X: min(box.Min.X, p.X), Y: min(box.Min.Y, p.Y)}
		box.Max = r2.Vec{X: max(box.Max.X, p.X), Y: max(box.Max.Y, p.Y)}
	}
	return box
}

// below returns the top left corner of the free space under the drawings. A few far nodes
// do not count, or whatever is put there would be as far.
func below(drawings []*drawing) r2.Vec {
	var places []scene.Point
	for _, d := range drawings {
		for _, p := range d.at {
			places = append(places, scene.Point(p))
		}
	}
	if len(places) == 0 {
		return r2.Vec{}
	}
	bulk := scene.Bulk(places)
	return r2.Vec{X: bulk.Min.X, Y: bulk.Max.Y + gap}
}

// pack moves the drawings into rows from corner, largest first, so that
// together they have about the shape of a screen.
func pack(drawings []*drawing, corner r2.Vec) {
	slices.SortStableFunc(drawings, func(a, b *drawing) int { return len(b.at) - len(a.at) })
	var area float64
	for _, d := range drawings {
		size := d.bounds().Size()
		area += (size.X + gap) * (size.Y + gap)
	}
	right := corner.X + math.Sqrt(area*16/9)
	next, rowHeight := corner, 0.0
	for _, d := range drawings {
		box := d.bounds()
		if next.X > corner.X && next.X+box.Size().X > right {
			next, rowHeight = r2.Vec{X: corner.X, Y: next.Y + rowHeight + gap}, 0
		}
		for i, p := range d.at {
			d.at[i] = r2.Add(r2.Sub(p, box.Min), next)
		}
		next.X += box.Size().X + gap
		rowHeight = max(rowHeight, box.Size().Y)
	}
}
