package stage

import "github.com/trustbench/trustbench/internal/scene"

// A figure is values in three columns of boxes, and the operations that lead from one to the next.
type figure struct {
	title, note string
	boxes       []*box
	operations  []operation
}

type box struct {
	column, row int
	label       string
	lines       []string
	hash        []byte // nil if it holds no hash
	result      bool
}

// An operation stands in the gap before its output. An input is in the column before that, or just above the output.
type operation struct {
	name   string
	inputs []*box
	output *box
}

const (
	boxWidth, boxHeight, boxLine = 236, 40, 13
	boxGap, boxPitch             = 104, boxHeight + 10
	figureHead, figureFoot       = 32, 24
	figureWidth                  = 2*margin + 3*boxWidth + 2*boxGap
)

func (b *box) place(top float64) scene.Rect {
	return scene.Rt(margin+float64(b.column)*(boxWidth+boxGap), top+figureHead+float64(b.row)*boxPitch,
		boxWidth, boxHeight+float64(len(b.lines)-1)*boxLine)
}

func (f figure) height() (height float64) {
	for _, b := range f.boxes {
		height = max(height, b.place(0).Max.Y+figureFoot)
	}
	return height
}

func (f figure) draw(p painter, top float64) {
	p.write(f.title, scene.Pt(margin, top+figureHead/2), p.heading(), figureWidth)
	p.write(f.note, scene.Pt(margin, top+f.height()-figureFoot/2+2), p.small(), figureWidth-2*margin)
	for _, o := range f.operations {
		o.draw(p, top)
	}
	for _, b := range f.boxes {
		b.draw(p, b.place(top))
	}
}

func (b *box) draw(p painter, place scene.Rect) {
	const padding, stripWidth = 9, 64
	p.outline(place, card{chosen: b.result})
	x, width := place.Min.X+padding, float64(boxWidth-2*padding)
	labelWidth := width
	if b.hash != nil {
		labelWidth -= stripWidth + 2
		p.strip(scene.Rt(x+width-stripWidth+2, place.Min.Y+7, stripWidth, 10), b.hash)
	}
	p.write(b.label, scene.Pt(x, place.Min.Y+12), p.small(), labelWidth)
	for i, line := range b.lines {
		p.write(line, scene.Pt(x, place.Min.Y+28+float64(i)*boxLine), p.mono(11), width)
	}
}

func (o operation) draw(p painter, top float64) {
	const pillWidth, pillHeight = 62, 22
	to := o.output.place(top)
	centre := scene.Pt(to.Min.X-boxGap/2-3, to.Min.Y+boxHeight/2)
	for _, input := range o.inputs {
		from := input.place(top)
		start := scene.Pt(from.Max.X, from.Min.Y+boxHeight/2)
		switch {
		case input.column == o.output.column:
			start = scene.Pt(from.Min.X, from.Max.Y-5)
		case start.Y <= centre.Y && from.Max.Y >= centre.Y:
			p.Stroke(scene.Polyline{{X: start.X, Y: centre.Y}, centre}, p.wire())
			continue
		}
		p.Stroke(scene.Polyline{start, {X: centre.X, Y: start.Y}, centre}, p.wire())
	}
	p.Arrow(scene.Polyline{centre, {X: to.Min.X, Y: centre.Y}}, p.wire(), 7)
	p.pill(scene.Rt(centre.X-pillWidth/2, centre.Y-pillHeight/2, pillWidth, pillHeight), o.name, scene.Blue)
}
