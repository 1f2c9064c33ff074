package draw

import (
	"github.com/trustbench/trustbench/internal/scene"
)

// Fit shows the whole scene with room for labels around it. A scene of a few
// nodes is not stretched to the corners.
func (v *View) Fit(s *Scene) { v.FitTo(s, s.Bounds()) }

// FitMost is [View.Fit] for the [Scene.Bulk], and returns how many nodes that leaves out of sight.
func (v *View) FitMost(s *Scene) (outside int) {
	v.FitTo(s, s.Bulk())
	return v.Outside(s)
}

// Outside counts the nodes that are out of sight.
func (v View) Outside(s *Scene) (count int) {
	screen := Rect{Max: v.Size}
	for i := range s.Nodes {
		if !screen.Contains(v.ToScreen(s.Nodes[i].At)) {
			count++
		}
	}
	return count
}

// FitTo is [View.Fit] for a part of the scene.
func (v *View) FitTo(s *Scene, b Rect) {
	const marginX, marginY, widestGap = 56, 32, 150
	extent := b.Max.Sub(b.Min)
	v.Centre, v.Zoom = b.Min.Toward(b.Max, 0.5), 1
	if extent == (Point{}) {
		return
	}
	room := Point{X: max(v.Size.X-2*marginX, v.Size.X/2), Y: max(v.Size.Y-2*marginY, 0.8*v.Size.Y)}
	zoom := widestGap / Spacing(s.Nodes)
	if extent.X > 0 {
		zoom = min(zoom, room.X/extent.X)
	}
	if extent.Y > 0 {
		zoom = min(zoom, room.Y/extent.Y)
	}
	v.Zoom = scene.Clamp(zoom, leastZoom, mostZoom)
}

// Bulk returns the bounds of the nodes, but for a few that are far from the rest.
func (s *Scene) Bulk() Rect {
	places := make([]Point, len(s.Nodes))
	for i := range places {
		places[i] = s.Nodes[i].At
	}
	return scene.Bulk(places)
}
