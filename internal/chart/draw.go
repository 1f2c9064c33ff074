package chart

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"github.com/trustbench/trustbench/internal/scene"
)

// Look is the size and theme of a drawing.
type Look struct {
	Width, Height int     // in pixels
	Scale         float64 // pixels to a unit; 0 means 1
	Dark          bool
	Background    color.Color // nil means white
}

func (l Look) scale() float64 { return cmp.Or(l.Scale, 1) }

// Image draws the chart as a picture of its own.
func (c Chart) Image(look Look) image.Image {
	return new(scene.Renderer).Image(c.Scene(look), look.scale())
}

// Scene returns the chart as a picture, to be drawn at the look's scale.
func (c Chart) Scene(look Look) scene.Scene {
	palette := paletteOf(look.Dark)
	palette.Background = color.RGBAModel.Convert(cmp.Or[color.Color](look.Background, color.White)).(color.RGBA)
	size := scene.Pt(float64(look.Width), float64(look.Height)).Mul(1 / look.scale())
	return scene.Scene{Size: size, Background: palette.Background, Draw: func(canvas *scene.Canvas) {
		const leastSide = 70
		p := plot{Chart: c, canvas: canvas, palette: palette, font: scene.Font{Size: 11}}
		p.area = scene.Rect{Min: scene.Pt(6, 3), Max: size.Sub(scene.Pt(12, 3))}
		if room := p.area.Max.Sub(p.area.Min); room.X >= leastSide && room.Y >= leastSide {
			p.draw()
		}
	}}
}

// plot is a chart that is being drawn. The heading and the axes each take their room from area,
// and the series fill what is left.
type plot struct {
	Chart
	canvas  *scene.Canvas
	palette scene.Palette
	font    scene.Font
	area    scene.Rect
	x, y    scale
}

// trace is a series with something to show.
type trace struct {
	Series // with only the points to draw
	index  int
	ink    color.RGBA
}

func (p *plot) draw() {
	var traces []trace
	p.x, p.y = newScale(p.X), newScale(p.Y)
	for i, s := range p.Series {
		if s.Points = p.drawable(s); len(s.Points) == 0 {
			continue
		}
		traces = append(traces, trace{s, i, p.palette.Inks[hue(cmp.Or(s.Colour, i+1)-1)]})
		for _, point := range s.Points {
			p.x.include(point.X)
			p.y.include(point.Y)
		}
	}
	p.x.pad()
	p.y.pad()
	if n := len(p.Categories); n > 0 {
		p.x = scale{low: -0.5, high: float64(n) - 0.5}
	}
	p.heading(traces)
	p.axes()
	for _, t := range traces {
		p.trace(t)
	}
}

func (p *plot) text(s string, at scene.Point, align scene.Align) scene.Text {
	return scene.Text{String: s, At: at, Align: align, Font: p.font, Colour: p.palette.Text}
}

// heading writes the title and the legend above the plot, where they hide no data.
func (p *plot) heading(traces []trace) {
	const row, swatch, space, gap = 17, 16, 4, 9
	start := p.area.Min.Add(scene.Pt(0, row/2))
	at := start
	write := func(s string, font scene.Font) {
		text := p.text(s, at, scene.Left)
		text.Font, text.MaxWidth = font, p.area.Max.X-at.X
		p.canvas.Write(text)
		at.X += 1.1*p.canvas.Width(s, font) + gap // an SVG viewer's font may be wider
	}
	if p.Title != "" {
		write(p.Title, scene.Font{Size: 13})
	}
	for _, t := range traces {
		if t.Name == "" {
			continue
		}
		if at.X > start.X && at.X+swatch+space+p.canvas.Width(t.Name, p.font) > p.area.Max.X {
			if at.Y+1.5*row > (p.area.Min.Y+p.area.Max.Y)/2 {
				break
			}
			at = scene.Pt(start.X, at.Y+row)
		}
		switch t.Style {
		case Bars:
			p.canvas.Fill(scene.Box{Rect: scene.Between(at.Add(scene.Pt(0, -4.5)), at.Add(scene.Pt(swatch, 4.5)))}, t.ink)
		case Dots:
			p.mark(t, scene.Polyline{at.Add(scene.Pt(swatch/2, 0))})
		default:
			p.mark(t, scene.Polyline{at, at.Add(scene.Pt(swatch, 0))})
		}
		at.X += swatch + space
		write(t.Name, p.font)
	}
	if at != start {
		p.area.Min.Y = at.Y + row/2
	}
}

// axes draws both axes with their labels, and a faint line across at each tick of Y.
func (p *plot) axes() {
	const tickLength, gap = 4, 3
	line, whole := p.font.LineHeight(), p.area
	p.area.Min.Y += line / 2
	p.area.Max.Y -= tickLength + line
	if p.X.Label != "" {
		p.area.Max.Y -= line
	}
	if p.Y.Label != "" {
		label := p.text(p.Y.Label, scene.Pt(whole.Min.X+line/2, (whole.Min.Y+whole.Max.Y)/2), scene.Centre)
		label.Upward, label.MaxWidth = true, whole.Max.Y-whole.Min.Y
		p.canvas.Write(label)
		p.area.Min.X += line + gap
	}
	p.area.Max.Y = math.Round(p.area.Max.Y)
	yTicks := p.y.ticks((p.area.Max.Y - p.area.Min.Y) / (1.8 * line))
	p.area.Min.X = math.Round(p.area.Min.X + p.widest(yTicks) + 2*gap)

	// Half a unit out, a line of one unit covers whole pixels.
	left, bottom := p.area.Min.X-0.5, p.area.Max.Y+0.5
	axis, grid := scene.Pen{Colour: p.palette.Link, Width: 1}, scene.Pen{Colour: p.palette.Link, Width: 1, Fade: 0.65}
	for _, t := range yTicks {
		y := math.Round(p.place(Point{p.x.low, t.value}).Y) + 0.5
		p.canvas.Line(scene.Pt(left, y), scene.Pt(p.area.Max.X, y), grid)
		p.canvas.Write(p.text(t.label, scene.Pt(left-gap-1, y), scene.Right))
	}
	p.canvas.Line(scene.Pt(left, bottom), scene.Pt(p.area.Max.X, bottom), axis)

	xTicks, room := p.xTicks()
	for _, t := range xTicks {
		x := math.Round(p.place(Point{t.value, p.y.low}).X) - 0.5
		p.canvas.Line(scene.Pt(x, bottom), scene.Pt(x, bottom+tickLength), axis)
		x = min(x, whole.Max.X+3*gap-min(room, p.canvas.Width(t.label, p.font))/2) // the last stays in the picture
		label := p.text(t.label, scene.Pt(x, bottom+tickLength+line/2), scene.Centre)
		label.MaxWidth = room
		p.canvas.Write(label)
	}
	label := p.text(p.X.Label, scene.Pt((p.area.Min.X+p.area.Max.X)/2, whole.Max.Y-line/2), scene.Centre)
	label.MaxWidth = p.area.Max.X - p.area.Min.X
	p.canvas.Write(label)
}

// xTicks returns the categories or some round numbers, and how wide each label may be.
func (p *plot) xTicks() (ticks []tick, room float64) {
	const leastRoom, gap = 36, 4
	width := p.area.Max.X - p.area.Min.X
	if len(p.Categories) == 0 {
		return p.x.ticks(width / (p.widest(p.x.ticks(width/leastRoom)) + leastRoom)), width
	}
	each := width / float64(len(p.Categories))
	for i, name := range p.Categories {
		ticks = append(ticks, tick{float64(i), name})
	}
	// Where even short names would not fit, only some categories are named.
	every := max(1, int(math.Ceil((min(leastRoom, p.widest(ticks))+gap)/max(each, 0.01))))
	for i := 0; i < len(ticks); i += every {
		ticks[i/every] = ticks[i]
	}
	return ticks[:(len(ticks)+every-1)/every], float64(every)*each - gap
}

func (p *plot) widest(ticks []tick) (width float64) {
	for _, t := range ticks {
		width = max(width, p.canvas.Width(t.label, p.font))
	}
	return width
}

// place returns where a value is drawn.
func (p *plot) place(v Point) scene.Point {
	size := p.area.Max.Sub(p.area.Min)
	return scene.Pt(p.area.Min.X+p.x.share(v.X)*size.X, p.area.Max.Y-p.y.share(v.Y)*size.Y)
}

func (p *plot) trace(t trace) {
	if t.Style == Bars {
		p.bars(t)
		return
	}
	var path scene.Polyline
	for i, point := range t.Points {
		if t.Style == Steps && i > 0 {
			path = append(path, p.place(Point{point.X, t.Points[i-1].Y}))
		}
		path = append(path, p.place(point))
	}
	p.mark(t, path)
}

// mark draws dots or a line, in the plot or in the legend.
func (p *plot) mark(t trace, path scene.Polyline) {
	if t.Style == Dots {
		for _, at := range path {
			p.canvas.Fill(scene.Circle{Centre: at, Radius: 3}, t.ink)
		}
		return
	}
	pen := scene.Pen{Colour: t.ink, Width: 1.8}
	if t.Style == Dashed {
		pen.Dash = 4.5
	}
	p.canvas.Stroke(path, pen)
}

// bars stands the series side by side over each category.
func (p *plot) bars(t trace) {
	count := float64(len(p.Series))
	width := min(36, 0.7*(p.area.Max.X-p.area.Min.X)/float64(max(len(p.Categories), 1))/count)
	base := scene.Clamp(0, p.y.low, p.y.high)
	for _, point := range t.Points {
		if len(p.Categories) > 0 && (point.X < 0 || int(point.X) >= len(p.Categories)) {
			continue
		}
		left := scene.Pt(width*(float64(t.index)-count/2), 0)
		foot, top := p.place(Point{point.X, base}).Add(left), p.place(point).Add(left).Add(scene.Pt(width, 0))
		p.canvas.Fill(scene.Box{Rect: scene.Between(foot, top)}, t.ink)
	}
}
