package stage

import (
	"hash/maphash"
	"time"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
)

// A Row is one of several servers that meet the same arrivals.
type Row struct {
	*Recording
	Name  string // of its spot
	Title string

	// These are shown at the end, where a result of many seeds takes over from the one that was recorded.
	Shares  map[string]float64 // that got an answer, by class
	Verdict []string           // a few short lines
	Colour  scene.Colour       // of the verdict
}

// Rows plays servers one above the other, each as its places, its workers and the shares that it serves.
// Their recordings have the same givens. The footnote is shown at the end.
func Rows(rows []Row, footnote string) film.Film {
	first, peak, seed := rows[0].Recording, 0.0, maphash.MakeSeed()
	for _, row := range rows {
		peak = max(peak, row.peak())
	}
	frame := func(at time.Duration, look film.Look) film.Frame {
		const legendHeight, mostHeight = 34, 130
		height := min((look.Room.Y-legendHeight)/float64(len(rows)), mostHeight)
		top := (look.Room.Y - legendHeight - height*float64(len(rows))) / 2
		legend := scene.Rt(margin, top+height*float64(len(rows))+3, look.Room.X-2*margin, legendHeight-8)
		frame, bands := film.Frame{Clock: first.clock(first.shotAt(at))}, make([]band, len(rows))
		for i, row := range rows {
			area := scene.Rt(margin, top+float64(i)*height, look.Room.X-2*margin, height)
			bands[i] = newBand(row, at, area, peak)
			frame.Spots = append(frame.Spots, film.Spot{Name: row.Name, Box: area.Grown(-2)})
		}
		frame.Spots = append(frame.Spots, bands[0].spots(legend)...)
		frame.Scene = scene.Scene{Size: look.Room, Background: look.Palette.Background, Draw: func(c *scene.Canvas) {
			painters, fixed := make([]*painter, len(bands)), make([]fixtures, len(bands))
			for i, b := range bands {
				painters[i] = b.painter(c, b.shot, b.layout, b.lit(look))
				fixed[i] = painters[i].fixtures()
			}
			c.Backdrop(backdropKey(seed, look, fixed...), func() {
				for i, p := range painters {
					p.room(fixed[i].marked)
					p.light(workersSpot)
					p.arrow(p.queue.Max.X, p.crew.Min.X, p.Faint)
				}
			})
			for i, b := range bands {
				b.paint(painters[i])
			}
			bands[0].legend(c, look, legend, footnote)
		}}
		return frame
	}
	return film.Film{Length: first.length(), Marks: first.marks, When: first.when, Frame: frame}
}

// A band is a row at one moment, in its place.
type band struct {
	Row
	layout
	shot   *shot
	ended  bool
	chart  trafficChart
	scores scene.Rect
}

func newBand(row Row, at time.Duration, area scene.Rect, peak float64) band {
	b := band{Row: row, shot: row.shotAt(at), ended: at >= row.length()}
	b.shot.machine.moves = nil // there is no room for their ways
	column := func(from, to float64) scene.Rect {
		width := area.Max.X - area.Min.X
		return scene.Rt(area.Min.X+from*width, area.Min.Y+6, (to-from)*width, area.Max.Y-area.Min.Y-12)
	}
	b.layout = layout{area: area, text: 14, queue: column(0.185, 0.49), crew: column(0.52, 0.6)}
	b.door = scene.Pt(b.queue.Min.X-12, area.Middle().Y)
	b.places = newGrid(b.queue.Grown(-4), len(b.shot.machine.places), 36)
	b.workers = newGrid(b.crew, max(len(b.shot.machine.workers), 1), 64)
	b.scores = column(0.62, 1)
	if row.traffic != nil {
		b.chart = trafficChart{recording: row.Recording, area: column(0.62, 0.88), now: b.shot.now, top: peak}
		b.scores = column(0.885, 1)
	}
	return b
}

// ends returns the highest class and the lowest, which are all that a band has room for.
func (b band) ends() []group {
	groups := b.shot.groups[:len(b.key)]
	if len(groups) > 2 {
		return []group{groups[0], groups[len(groups)-1]}
	}
	return groups
}

// entry returns the room of a class in the legend.
func entry(legend scene.Rect, i int) scene.Rect {
	const width = 200
	return scene.Rt(legend.Min.X+float64(i)*width, legend.Min.Y, width-10, legend.Max.Y-legend.Min.Y)
}

func (b band) spots(legend scene.Rect) (spots []film.Spot) {
	for i, g := range b.ends() {
		spots = append(spots, film.Spot{Name: g.Name, Box: entry(legend, i), Colour: g.colour()})
	}
	if b.traffic != nil {
		spots = append(spots, b.chart.spots()...)
	}
	return append(spots, b.queueSpots()...)
}

// lit returns the look for a band, all of which is lit if the focus names it.
func (b band) lit(look film.Look) film.Look {
	if look.Lit(b.Name) {
		look.Focus = nil
	}
	return look
}

func (b band) paint(p *painter) {
	p.waiting()
	p.crewAtWork()
	p.light(b.Name)
	title := scene.Text{
		String: b.Title, At: scene.Pt(b.area.Min.X+4, b.door.Y), MaxWidth: b.door.X - b.area.Min.X - 12,
		Font: scene.Font{Size: 19, Style: scene.Bold}, Colour: p.Text,
	}
	if b.ended {
		const lineHeight = 24
		title.At.Y -= lineHeight * float64(len(b.Verdict)) / 2
		line := title
		line.Font.Size, line.Colour = 16, p.Ink(b.Colour)
		for _, words := range b.Verdict {
			line.String, line.At.Y = words, line.At.Y+lineHeight
			p.Write(line)
		}
	}
	p.Write(title)
	if b.traffic != nil {
		b.chart.paint(p)
	}
	ends := b.ends()
	height := (b.scores.Max.Y - b.scores.Min.Y) / float64(len(ends))
	for i, g := range ends {
		b.score(p, g, scene.Rt(b.scores.Min.X, b.scores.Min.Y+float64(i)*height, b.scores.Max.X-b.scores.Min.X, height))
	}
}

// score gives the share of a class that got an answer, with a bar unless the chart has taken its room.
func (b band) score(p *painter, g group, line scene.Rect) {
	share, words := g.Calls.SucceededShare(), ""
	if g.Arrived > 0 {
		words = percent(share)
	}
	if final, ok := b.Shares[g.Name]; ok && b.ended {
		share, words = final, finePercent(final)
	}
	p.request(figure{look: g.look}, scene.Pt(line.Min.X+14, line.Middle().Y), 8)
	line.Min.X += 24
	if b.traffic == nil {
		p.bar(line, words, 3.7)(share, p.Inks[servedColour])
		return
	}
	p.Write(scene.Text{
		String: words, At: scene.Pt(line.Max.X-4, line.Middle().Y), Align: scene.Right,
		Font: scene.Font{Size: textIn(line), Style: scene.Bold}, Colour: p.Text,
	})
}

func (b band) legend(c *scene.Canvas, look film.Look, area scene.Rect, footnote string) {
	p, ends := b.painter(c, b.shot, b.layout, film.Look{Palette: look.Palette}), b.ends()
	left := area.Min.X
	for i, g := range ends {
		left = p.className(figure{look: g.look}, g.Name, perSecond(b.givens.Rates[b.key[g.look]]), entry(area, i))
	}
	if p.m.state.Clients.Patience > 0 {
		left = p.className(figure{hollow: true}, "", "client gone", entry(area, len(ends)))
	}
	words := "share served"
	if p.m.state.Clients.React() {
		words = "share answered in time"
	}
	if b.ended {
		words += ", " + footnote
	}
	p.Write(scene.Text{
		String: words, At: scene.Pt(area.Max.X, area.Middle().Y), Align: scene.Right,
		Font: scene.Font{Size: 15}, Colour: p.Faint, MaxWidth: area.Max.X - left - 12,
	})
}
