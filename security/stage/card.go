package stage

import (
	"image/color"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/security"
)

const (
	fieldHeight = 20
	cardHeight  = 2*fieldHeight + 2
	cardWidth   = 212
)

// card draws a request above a line: what it asks, over its date and its nonce.
func (p *painter) card(r *row, line float64) {
	const dateWidth = 107
	x, y, request := p.lanes[r.from]+6, line-cardHeight-6, r.Request
	action, ink := request.action(), p.Ink(r.colour())
	if r.Kind == Copy && request.Amount != 0 {
		action += " (the copy)"
	}
	plain := style{Font: scene.Font{Size: smallSize}, Colour: ink}
	if p.closed && request.Covered == 0 && request.Dated.IsZero() && request.Nonce == "" { // its seal is not known
		box := scene.Rt(x, y+cardHeight-fieldHeight-4, cardWidth, fieldHeight+4)
		p.Frame(box, 5, p.Background, scene.Pen{Colour: p.Inks[r.colour()], Width: 1.3})
		p.write(action, scene.Pt(x+8, box.Middle().Y), p.bold(bodySize, ink), cardWidth-14)
		return
	}
	p.field(r, scene.Rt(x, y, cardWidth, fieldHeight), action, request.actionParts(), p.bold(bodySize, ink))
	y += fieldHeight + 2
	p.field(r, scene.Rt(x, y, dateWidth, fieldHeight), request.date(), security.PartDate, plain)
	x += dateWidth + 2
	p.field(r, scene.Rt(x, y, cardWidth-dateWidth-2, fieldHeight), request.nonce(), security.PartNonce, plain)
}

// field draws one part of a request: filled and locked if the seal covers it, and otherwise empty and dashed.
func (p *painter) field(r *row, box scene.Rect, text string, parts security.Parts, s style) {
	pen, at := scene.Pen{Colour: p.Inks[r.colour()], Width: 1.2}, scene.Pt(box.Min.X+6, box.Middle().Y)
	if r.Request.Covered.Has(parts) {
		p.Frame(box, 5, p.Wash(r.colour()), pen)
		p.Stamp(padlock{}, 6).At(at.Add(scene.Pt(3, 0)), s.Colour)
		at.X += 11
	} else {
		pen.Dash = 3
		p.Frame(box, 5, p.Background, pen)
	}
	p.write(text, at, s, box.Max.X-at.X-2)
}

type padlock struct{}

// Draw implements [scene.Symbol].
func (padlock) Draw(c *scene.Canvas, at scene.Point, radius float64, colour color.RGBA) {
	shackle := scene.Circle{Centre: at.Sub(scene.Pt(0, 0.35*radius)), Radius: 0.45 * radius}
	c.Stroke(shackle, scene.Pen{Colour: colour, Width: 0.25 * radius})
	c.Fill(scene.Box{Rect: scene.Rt(at.X-0.75*radius, at.Y-0.2*radius, 1.5*radius, 1.1*radius), Radius: 1}, colour)
}
