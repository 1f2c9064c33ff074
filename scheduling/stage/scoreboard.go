package stage

import (
	"image/color"
	"time"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
)

// A scoreboard has a line for each class under a film's machine: its rate, and then what has become of its
// requests and how long they waited. Where the traffic changes over time, a chart of that stands beside the names.
type scoreboard struct {
	recording *Recording
	shot      *shot
	area      scene.Rect
	notes     map[int]string // by class
}

const (
	namesWidth = 250
	headHeight = 20
)

// line returns the room of a class's line, from one share of the width right of the names to another.
func (b scoreboard) line(i int, from, to float64) scene.Rect {
	lines := len(b.shot.groups)
	if b.shot.machine.state.Clients.Patience > 0 {
		lines++ // for the hollow figure
	}
	height := min((b.area.Max.Y-b.area.Min.Y-headHeight)/float64(max(lines, 1)), 48)
	left := b.area.Min.X + namesWidth
	width := b.area.Max.X - left
	return scene.Rt(left+from*width, b.area.Min.Y+headHeight+float64(i)*height, (to-from)*width, height)
}

func (b scoreboard) name(i int) scene.Rect {
	line := b.line(i, 0, 0)
	return scene.Rt(b.area.Min.X, line.Min.Y, namesWidth-12, line.Max.Y-line.Min.Y)
}

func (b scoreboard) fates(i int) scene.Rect { return b.line(i, 0, 0.6) }

func (b scoreboard) wait(i int) scene.Rect { return b.line(i, 0.65, 1) }

func (b scoreboard) chart() trafficChart {
	area := scene.Between(b.area.Min.Add(scene.Pt(namesWidth, 0)), b.area.Max)
	return trafficChart{recording: b.recording, area: area, now: b.shot.now, top: b.recording.peak(), labelled: true}
}

func (b scoreboard) spots() (spots []film.Spot) {
	for i, g := range b.shot.groups {
		spots = append(spots, film.Spot{Name: g.Name, Box: b.name(i), Colour: g.colour()})
	}
	if b.recording.traffic != nil {
		return append(spots, b.chart().spots()...)
	}
	waits := scene.Between(scene.Pt(b.wait(0).Min.X, b.area.Min.Y), b.wait(max(len(b.shot.groups)-1, 0)).Max)
	return append(spots, film.Spot{Name: waitSpot, Box: waits})
}

func (b scoreboard) paint(p *painter) {
	for i, g := range p.groups {
		p.light(g.Name)
		p.className(figure{look: g.look}, g.Name, b.given(g), b.name(i))
	}
	p.lightAll()
	if patience := p.m.state.Clients.Patience; patience > 0 {
		p.className(figure{hollow: true}, "", "client gone, after "+span(patience), b.name(len(p.groups)))
	}
	if b.recording.traffic != nil {
		b.chart().paint(p)
		return
	}
	p.label("share served", scene.Pt(b.fates(0).Min.X, b.area.Min.Y+headHeight/2), scene.Left)
	p.label("median wait of those served", scene.Pt(b.wait(0).Min.X, b.area.Min.Y+headHeight/2), scene.Left)
	longest := p.m.state.Settings.Timeout
	for _, median := range b.shot.medians {
		longest = max(longest, median)
	}
	for i, g := range p.groups {
		p.lightAll()
		p.fateBar(g, b.fates(i))
		if g.look != other {
			p.waitBar(g, b.shot.medians[g.look], longest, b.wait(i))
		}
	}
}

// given returns what stands beside a class's name.
func (b scoreboard) given(g group) string {
	if g.look == other {
		return ""
	}
	class := b.recording.key[g.look]
	switch {
	case b.notes[class] != "":
		return b.notes[class]
	case b.recording.refilled:
		return "by a coin toss"
	}
	return perSecond(b.recording.givens.Rates[class])
}

// textIn returns the size of a figure that fills a line.
func textIn(line scene.Rect) float64 { return scene.Clamp(0.7*(line.Max.Y-line.Min.Y), 13, 24) }

// className writes a class's figure, its name and some words after that. It returns where they end.
func (p *painter) className(f figure, name, words string, line scene.Rect) float64 {
	size := min(textIn(line), 20)
	at := scene.Pt(line.Min.X+size/2+2, line.Middle().Y)
	p.request(f, at, 0.45*size)
	at.X += size/2 + 8
	plain, bold := scene.Font{Size: max(size-2, 13)}, scene.Font{Size: size, Style: scene.Bold}
	if name != "" {
		room := line.Max.X - at.X - p.Width(words, plain) - 10
		p.Write(scene.Text{String: name, At: at, Font: bold, Colour: p.Text, MaxWidth: room})
		at.X += min(p.Width(name, bold), room) + 10
	}
	p.Write(scene.Text{String: words, At: at, Font: plain, Colour: p.Text})
	return at.X + p.Width(words, plain)
}

// bar draws an empty bar with a large figure before it. It returns the function that fills its next part.
func (p *painter) bar(line scene.Rect, words string, letters float64) func(share float64, colour color.RGBA) {
	size := textIn(line)
	left := line.Min.X + letters*size
	p.Write(scene.Text{
		String: words, At: scene.Pt(left-8, line.Middle().Y), Align: scene.Right,
		Font: scene.Font{Size: size, Style: scene.Bold}, Colour: p.Text,
	})
	whole := scene.Rt(left, line.Middle().Y-0.5*size, line.Max.X-left, size)
	p.Fill(scene.Box{Rect: whole}, p.floor())
	return func(share float64, colour color.RGBA) {
		if width := share * (whole.Max.X - whole.Min.X); width > 0 {
			p.Fill(scene.Box{Rect: scene.Rt(left, whole.Min.Y, width, size)}, colour)
			left += width
		}
	}
}

// fateBar divides a class's requests by the colours of the bins, and names each part that has room for it.
func (p *painter) fateBar(g group, line scene.Rect) {
	const letters = 3.2
	words := ""
	if g.Arrived > 0 && p.m.clock > 0 {
		words = percent(g.ServedShare())
	}
	fill, size := p.bar(line, words, letters), textIn(line)
	left, font := line.Min.X+letters*size, scene.Font{Size: max(0.68*size, 13), Style: scene.Bold}
	width := line.Max.X - left
	for _, part := range []struct {
		name   string
		count  int
		colour scene.Colour
	}{
		{servedSpot, g.Served, servedColour}, {turnedAwaySpot, g.Rejected, turnedAwayColour},
		{timedOutSpot, g.TimedOut, timedOutColour},
	} {
		share := float64(part.count) / float64(max(g.Arrived, 1))
		fill(share, p.Ink(part.colour))
		if p.Width(part.name, font)+8 < share*width {
			at := scene.Pt(left+share*width/2, line.Middle().Y)
			p.Write(scene.Text{String: part.name, At: at, Align: scene.Centre, Font: font, Colour: p.Background})
		}
		left += share * width
	}
}

func (p *painter) waitBar(g group, median, longest time.Duration, line scene.Rect) {
	words := ""
	if g.Served > 0 {
		words = span(median.Round(100 * time.Microsecond))
	}
	p.bar(line, words, 4.3)(float64(median)/float64(max(longest, 1)), p.Inks[g.colour()])
}
