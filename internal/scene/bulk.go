package scene

import "slices"

// Bulk returns the bounds of most of the points. It leaves out those that are far from the rest,
// if they are at most a tenth on each side and would shrink the rest to under half their size.
func Bulk(points []Point) Rect {
	const samples, reach = 2000, 1.25
	if len(points) == 0 {
		return Rect{}
	}
	var xs, ys []float64
	for i := 0; i < len(points); i += len(points)/samples + 1 {
		xs, ys = append(xs, points[i].X), append(ys, points[i].Y)
	}
	slices.Sort(xs)
	slices.Sort(ys)
	low, high := len(xs)/10, len(xs)-1-len(xs)/10
	middle := Between(Pt(xs[low], ys[low]), Pt(xs[high], ys[high]))
	all, bulk, near := middle, middle, middle.Grown(reach*middle.longerSide())
	for _, p := range points {
		all = all.including(p)
		if near.Contains(p) {
			bulk = bulk.including(p)
		}
	}
	if side := bulk.longerSide(); side == 0 || 2*side > all.longerSide() {
		return all
	}
	return bulk
}

func (r Rect) longerSide() float64 { return max(r.Max.X-r.Min.X, r.Max.Y-r.Min.Y) }

func (r Rect) including(p Point) Rect {
	return Rect{Min: Pt(min(r.Min.X, p.X), min(r.Min.Y, p.Y)), Max: Pt(max(r.Max.X, p.X), max(r.Max.Y, p.Y))}
}
