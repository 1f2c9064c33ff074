package chart

import (
	"cmp"
	"image"
	"image/color"
	"io"
	"math"

	"github.com/dustin/go-humanize"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Look is the size and theme of a drawing.
type Look struct {
	Width, Height int     // in pixels
	Scale         float64 // pixels to a point; 0 means 1
	Dark          bool
	Background    color.Color // nil means white

	fonts *font.Cache // nil means gonum's own
}

// Image draws the chart as a picture.
func (c Chart) Image(look Look) image.Image {
	scale := look.Scale
	if scale <= 0 {
		scale = 1
	}
	dpi := math.Round(72 * scale)
	length := func(pixels int) vg.Length { return vg.Length(float64(max(pixels, 1)) * 72 / dpi) }
	canvas := vgimg.NewWith(vgimg.UseWH(length(look.Width), length(look.Height)), vgimg.UseDPI(int(dpi)), vgimg.UseBackgroundColor(look.background()))
	look.fonts = unkernedFonts()
	c.draw(draw.New(canvas), look)
	return canvas.Image()
}

// unkernedFonts stands the Go font in for gonum's own. The rasteriser kerns every
// size as if it were 32 points, so that small letters collide; this font has no kerning.
func unkernedFonts() *font.Cache {
	face, _ := opentype.Parse(goregular.TTF) // embedded, so it parses
	return font.NewCache(font.Collection{{Font: font.Font{Typeface: "Liberation", Variant: "Sans"}, Face: face}})
}

// WriteSVG draws the chart as an SVG document.
func (c Chart) WriteSVG(w io.Writer, look Look) error {
	canvas := vgsvg.New(vg.Length(look.Width), vg.Length(look.Height))
	c.draw(draw.New(canvas), look)
	_, err := canvas.WriteTo(w)
	return err
}

func (l Look) background() color.Color {
	if l.Background == nil {
		return color.White
	}
	return l.Background
}

func (l Look) ink(alpha uint8) color.Color {
	if l.Dark {
		return color.NRGBA{0xe8, 0xe8, 0xec, alpha}
	}
	return color.NRGBA{0x24, 0x26, 0x2b, alpha}
}

func (l Look) text(size vg.Length) text.Style {
	return text.Style{
		Color:   l.ink(0xff),
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		Handler: text.Plain{Fonts: cmp.Or(l.fonts, font.DefaultCache)},
	}
}

func (c Chart) draw(area draw.Canvas, look Look) {
	const margin, leastSide = 6, 70
	area = draw.Crop(area, margin, -2*margin, margin/2, -margin/2)
	if size := area.Size(); size.X < leastSide || size.Y < leastSide {
		return
	}
	p := plot.New()
	p.BackgroundColor = nil
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = nil, look.ink(0x28)
	p.Add(grid)

	var keys []key
	for i, s := range c.Series {
		if mark := c.mark(i, look, area.Size().X); mark != nil {
			p.Add(mark)
			if s.Name != "" {
				keys = append(keys, key{s.Name, mark})
			}
		}
	}
	c.X.apply(&p.X, look)
	c.Y.apply(&p.Y, look)
	if n := len(c.Categories); n > 0 {
		p.NominalX(c.Categories...)
		p.X.Min, p.X.Max = -0.5, float64(n)-0.5
	}
	p.Draw(heading(area, c.Title, keys, look))
}

// mark is a series as gonum draws it, in the plot and in the legend.
type mark interface {
	plot.Plotter
	plot.Thumbnailer
}

// mark returns nil for a series with nothing to show.
func (c Chart) mark(i int, look Look, width vg.Length) mark {
	s := c.Series[i]
	points := c.drawable(s.Points)
	if len(points) == 0 {
		return nil
	}
	colour := Colour(i, look.Dark)
	if s.Colour > 0 {
		colour = Colour(s.Colour-1, look.Dark)
	}
	xys := make(plotter.XYs, len(points))
	for j, p := range points {
		xys[j] = plotter.XY(p)
	}
	line := &plotter.Line{XYs: xys, LineStyle: draw.LineStyle{Color: colour, Width: 1.8}}
	switch s.Style {
	case Bars:
		return c.bars(i, points, colour, width)
	case Dots:
		return &plotter.Scatter{XYs: xys, GlyphStyle: draw.GlyphStyle{Color: colour, Radius: 3, Shape: draw.CircleGlyph{}}}
	case Steps:
		line.StepStyle = plotter.PostStep
	case Dashed:
		line.Dashes = []vg.Length{5, 3}
	}
	return line
}

func (c Chart) bars(i int, points []Point, colour color.Color, width vg.Length) mark {
	values := make(plotter.Values, max(len(c.Categories), 1))
	for _, p := range points {
		if at := int(p.X); at >= 0 && at < len(values) {
			values[at] = p.Y
		}
	}
	each := min(36, 0.6*width/vg.Length(len(values)*len(c.Series)))
	return &plotter.BarChart{
		Values: values, Width: each, Color: colour,
		Offset: each * (vg.Length(i) - vg.Length(len(c.Series)-1)/2),
	}
}

func (a Axis) apply(axis *plot.Axis, look Look) {
	for _, v := range []float64{a.Min, a.Max} {
		if a.shows(v) {
			axis.Min, axis.Max = min(axis.Min, v), max(axis.Max, v)
		}
	}
	axis.Tick.Marker = plainTicks{plot.DefaultTicks{}}
	if a.Log {
		axis.Scale, axis.Tick.Marker = plot.LogScale{}, plainTicks{plot.LogTicks{Prec: -1}}
		if axis.Min > axis.Max {
			axis.Min, axis.Max = 1, 10
		}
		axis.Min, axis.Max = axis.Min/1.2, axis.Max*1.2
	} else if axis.Min == axis.Max {
		axis.Max++
	}
	axis.Label.Text, axis.Padding = a.Label, 2
	axis.Color, axis.Tick.Color, axis.Tick.Length = look.ink(0x90), look.ink(0x90), 4
	for _, style := range []*text.Style{&axis.Label.TextStyle, &axis.Tick.Label} {
		plain := look.text(11)
		style.Color, style.Font, style.Handler = plain.Color, plain.Font, plain.Handler
	}
}

// plainTicks labels ticks as people write numbers: 12,000 and not 1.2e+04.
type plainTicks struct{ plot.Ticker }

func (t plainTicks) Ticks(low, high float64) []plot.Tick {
	ticks := t.Ticker.Ticks(low, high)
	for i, tick := range ticks {
		if !tick.IsMinor() {
			ticks[i].Label = humanize.Commaf(math.Round(tick.Value*1e6) / 1e6)
		}
	}
	return ticks
}

// key is one entry of the legend.
type key struct {
	name string
	mark plot.Thumbnailer
}

// heading writes the title and the legend above the plot, where they hide no
// data, and returns the room that is left.
func heading(area draw.Canvas, title string, keys []key, look Look) draw.Canvas {
	const row, swatch, gap = 17, 16, 12
	if title == "" && len(keys) == 0 {
		return area
	}
	at := vg.Point{X: area.Min.X, Y: area.Max.Y - row}
	write := func(s string, style text.Style) {
		style.YAlign = text.YCenter
		area.FillText(style, at.Add(vg.Point{Y: row / 2}), s)
		at.X += style.Width(s) + gap
	}
	if title != "" {
		write(title, look.text(13))
	}
	style := look.text(11)
	for _, k := range keys {
		if at.X+swatch+style.Width(k.name) > area.Max.X {
			if at.Y-row < area.Center().Y {
				break
			}
			at = vg.Point{X: area.Min.X, Y: at.Y - row}
		}
		box := vg.Rectangle{Min: at.Add(vg.Point{Y: 4}), Max: at.Add(vg.Point{X: swatch, Y: row - 4})}
		k.mark.Thumbnail(&draw.Canvas{Canvas: area.Canvas, Rectangle: box})
		at.X += swatch + 4
		write(k.name, style)
	}
	area.Max.Y = at.Y - 4
	return area
}
