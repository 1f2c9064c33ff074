package stage

import (
	"fmt"
	"hash/maphash"
	"slices"
	"time"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
)

// Legend says what a picture's parts mean.
const Legend = "Requests come through the door, wait in the places, go to a worker, " +
	"and are counted in one of three bins. Each class has a colour and a shape."

// A Picture is machines that meet the same classes, one above the other.
type Picture struct {
	Machines []*Machine // at least one
	Key      Key
	// Reach is how long before its arrival a request comes into sight.
	Reach time.Duration
	// Chosen is ringed, and Rank takes the place of its machine's sentence.
	Chosen Choice
	Rank   string
	Hint   string // at the end of the legend

	seed maphash.Seed
}

// A Choice is a request of a machine. The zero value is none.
type Choice struct {
	Machine *Machine
	Request
}

// A Spot is where a waiting request is drawn.
type Spot struct {
	Choice
	At scene.Point
}

// Still returns the picture of one state.
func Still(s State) *Picture {
	return &Picture{Machines: []*Machine{NewMachine(s)}, Key: Key(nil).With(s)}
}

// Scene draws the picture as it stands. It takes more room if it must.
func (p *Picture) Scene(room scene.Point, palette scene.Palette) scene.Scene {
	size := p.size(room)
	return scene.Scene{Size: size, Background: palette.Background, Draw: func(c *scene.Canvas) {
		p.paint(c, palette, scene.Rect{Max: size})
	}}
}

// Whole draws the picture on white, for a report.
func (p *Picture) Whole() scene.Scene {
	const heightEach = 260
	return p.Scene(scene.Pt(IdealWidth, legendHeight+heightEach*float64(len(p.Machines))), scene.Light())
}

// Titled is [Picture.Whole] between a title and the legend, for a picture that stands alone.
func (p *Picture) Titled(title string) scene.Scene {
	const band = 40
	whole, palette := p.Whole(), scene.Light()
	size := whole.Size
	whole.Size.Y += 2 * band
	whole.Draw = func(c *scene.Canvas) {
		p.paint(c, palette, scene.Rt(0, band, size.X, size.Y))
		text := scene.Text{MaxWidth: size.X - 2*margin}
		text.String, text.At, text.Colour = title, scene.Pt(margin, band/2), palette.Text
		text.Font = scene.Font{Size: 16, Style: scene.Bold}
		c.Write(text)
		text.String, text.At, text.Colour = Legend, scene.Pt(margin, size.Y+1.4*band), palette.Faint
		text.Font = scene.Font{Size: 12}
		c.Write(text)
	}
	return whole
}

// Spots returns the requests that have a place of their own in a scene of this room.
func (p *Picture) Spots(room scene.Point) (spots []Spot) {
	for i, l := range p.layouts(scene.Rect{Max: p.size(room)}) {
		for place, r := range p.Machines[i].places {
			if r.Number != 0 {
				spots = append(spots, Spot{Choice{p.Machines[i], r}, l.places.at(place)})
			}
		}
	}
	return spots
}

func (p *Picture) size(room scene.Point) scene.Point {
	least := 200.0
	if s := p.Machines[0].state; len(p.Key.groups(s)) <= 2 { // whose counts take one row of a bin
		least = 150 + 10*float64(min(s.Clients.Retries, 1))
	}
	return scene.Pt(max(room.X, leastWidth), max(room.Y, legendHeight+least*float64(len(p.Machines))))
}

// IdealRoom returns the room in which the picture has its usual size.
func (p *Picture) IdealRoom() scene.Point {
	return scene.Pt(IdealWidth, legendHeight+usualHeight*float64(len(p.Machines)))
}

func (p *Picture) layouts(area scene.Rect) (layouts []layout) {
	share := (area.Max.Y - area.Min.Y - legendHeight) / float64(len(p.Machines))
	height := min(share, mostHeight)
	for i, m := range p.Machines {
		band := scene.Rt(area.Min.X, area.Min.Y+float64(i)*share+(share-height)/2, area.Max.X-area.Min.X, height)
		layouts = append(layouts, newLayout(m, band, len(p.Key.groups(m.state)), 0))
	}
	return layouts
}

func (p *Picture) paint(c *scene.Canvas, palette scene.Palette, area scene.Rect) {
	var painters []*painter
	var fixed []fixtures
	for i, l := range p.layouts(area) {
		m := p.Machines[i]
		one := &painter{Canvas: c, Palette: palette, layout: l, picture: p, m: m, groups: p.Key.groups(m.state)}
		painters, fixed = append(painters, one), append(fixed, one.fixtures())
	}
	if p.seed == (maphash.Seed{}) {
		p.seed = maphash.MakeSeed()
	}
	c.Backdrop(backdropKey(p.seed, film.Look{Palette: palette}, fixed...), func() {
		for i, one := range painters {
			one.backdrop(fixed[i], i > 0)
		}
	})
	for _, one := range painters {
		one.machine()
	}
	painters[len(painters)-1].legend(scene.Pt(area.Min.X+margin, area.Max.Y-legendHeight/2), area.Max.X-margin)
}

// legend names the classes, from a point up to an edge.
func (p *painter) legend(at scene.Point, edge float64) {
	const radius, mostName = 6, 130
	font := scene.Font{Size: 13}
	entry := func(f figure, name string) {
		p.request(f, at.Add(scene.Pt(radius, 0)), radius)
		at.X += 2*radius + 6
		p.Write(scene.Text{String: name, At: at, Font: font, Colour: p.Text, MaxWidth: mostName})
		at.X += min(p.Width(name, font), mostName) + 18
	}
	for _, g := range p.groups {
		if g.look == other {
			folded := slices.DeleteFunc(slices.Clone(p.m.state.Classes), func(c Class) bool { return c.Arrived == 0 })
			if n := len(folded) - len(p.picture.Key); n > 1 {
				g.Name = fmt.Sprintf("other (%d classes)", n)
			}
		}
		if p.m.state.Unsorted() {
			g.Name = "a request"
		}
		entry(figure{look: g.look}, g.Name)
	}
	if p.m.state.Clients.Patience > 0 {
		entry(figure{hollow: true}, "hollow: client gone")
	}
	font.Size = 12
	if hint := p.picture.Hint; at.X+p.Width(hint, font) <= edge {
		p.Write(scene.Text{String: hint, At: scene.Pt(edge, at.Y), Align: scene.Right, Font: font, Colour: p.Faint})
	}
}
