package stage

import (
	"image/color"
	"path"
	"strconv"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/change"
)

const (
	cardWidth, cardHeight = 150, 136
	chipHeight            = 42 // of the small card of another file's version
	cardGap               = 34
	cardPitch             = cardWidth + cardGap
	cardPadding           = 11
	cardFoot              = 28 // holds the seal
	stripLabel            = 46
	cardDigits            = 9 // of a version number
	chipDigits            = 5
)

// A card is what is drawn of a version, or of a file on disk.
type card struct {
	title, step string
	name        string // of the file, if it is not the chain's own
	strips      []strip
	seal        seal
	outline     scene.Colour // Neutral for a plain one
	unsigned    bool         // its outline is dashed
	chosen      bool
	boldName    bool
}

// A strip is a hash with its name. The hash is nil if it is not known.
type strip struct {
	name string
	hash []byte
}

// A seal says who vouches for a card. Green is closed, Red is broken, and any other colour leaves it open.
type seal struct {
	colour scene.Colour
	words  string
}

// Signers are the trusted keys, by fingerprint. Where they are nil, a seal names a key and does not judge it.
type Signers map[provenance.ID]provenance.Signer

// SignersOf looks keys up by their fingerprints.
func SignersOf(trusted []provenance.Signer) Signers {
	signers := Signers{}
	for _, signer := range trusted {
		signers[signer.Key.Fingerprint()] = signer
	}
	return signers
}

func (s Signers) sealOf(v *provenance.Version) seal {
	switch signer, trusted := s[v.Signer]; {
	case v.Scheme() == provenance.Paper:
		return seal{scene.Orange, "the paper's DNA"}
	case s == nil:
		return seal{scene.Neutral, "signed by " + v.Signer.String()[:6] + "…"}
	case !trusted:
		return seal{scene.Orange, "unknown signer"}
	case signer.Own:
		return seal{scene.Green, "signed by you"}
	default:
		return seal{scene.Green, "by " + signer.Name}
	}
}

func cardOf(v provenance.Numbered, signers Signers) card {
	const mostParents = 2
	c := card{title: Tail(v.CVersion, cardDigits), step: stepWords(v.Version), seal: signers.sealOf(v.Version)}
	c.strips = []strip{{"DNA", dnaOf(v.Version)}}
	for _, parent := range v.Parents[:min(len(v.Parents), mostParents)] {
		c.strips = append(c.strips, strip{"parent", dnaOf(parent)})
	}
	return c
}

func dnaOf(v *provenance.Version) []byte {
	if v.Paper != nil {
		return v.Paper.DNA[:]
	}
	return v.Sum[:]
}

func nameOf(v *provenance.Version) string { return path.Base(v.Name) }

// stepWords says what a version's step was. What a 2 or a 3 means depends on the event.
func stepWords(v *provenance.Version) string {
	words := map[provenance.Event]string{
		provenance.Created: "created", provenance.Renamed: "renamed", provenance.Received: "received",
		provenance.Removed: "removed", provenance.Duplicated: "copied", provenance.Extracted: "extracted",
		provenance.Merged: "merge of " + strconv.Itoa(len(v.Parents)),
	}[v.Event]
	switch {
	case words != "":
	case v.Returns():
		words = "returned"
	case v.ContentDigit == change.Unchanged:
		words = "new metadata"
	case v.ContentDigit == change.InsertDeleteReplace:
		words = "changed in all ways"
	default:
		words = map[change.Digit]string{
			change.Insert: "inserted", change.Delete: "deleted", change.Replace: "replaced",
			change.InsertDelete: "inserted and deleted", change.InsertReplace: "inserted and replaced",
			change.DeleteReplace: "deleted and replaced",
		}[v.ContentDigit]
	}
	if v.Inferred {
		words += ", inferred"
	}
	return words
}

func (p painter) outline(r scene.Rect, c card) {
	pen, fill := p.edge(), p.Background
	if c.outline != scene.Neutral {
		pen = scene.Pen{Colour: p.Inks[c.outline], Width: 1.8}
	}
	if c.chosen {
		ink := max(c.outline, scene.Blue)
		pen, fill = scene.Pen{Colour: p.Inks[ink], Width: 2.6}, scene.Mix(p.Background, p.Inks[ink], 0.06)
	}
	if c.unsigned {
		pen.Dash = 4
	}
	p.Frame(r, 9, fill, pen)
}

// stripPlace shares among the strips the height that a card's head and its seal leave.
func (c card) stripPlace(r scene.Rect, i int) scene.Rect {
	const head = 50
	room := r.Max.Y - r.Min.Y - head - 3
	if c.seal.words != "" {
		room -= cardFoot
	}
	y := r.Min.Y + head + (float64(i)+0.5)*min(lineHeight, room/float64(len(c.strips)))
	return scene.Between(scene.Pt(r.Min.X+cardPadding+stripLabel, y-5.5), scene.Pt(r.Max.X-cardPadding, y+5.5))
}

func sealPlace(r scene.Rect) scene.Point { return scene.Pt(r.Min.X+cardPadding, r.Max.Y-cardFoot/2) }

// card draws a full card. One whose seal has no words ends after its strips.
func (p painter) card(r scene.Rect, c card) {
	p.outline(r, c)
	x, width := r.Min.X+cardPadding, r.Max.X-r.Min.X-2*cardPadding
	title := style{size: numberSize, face: scene.Bold, colour: p.Text}
	if c.unsigned {
		title.colour = p.Ink(c.outline)
	}
	p.write(c.title, scene.Pt(x, r.Min.Y+19), title, width)
	if used := p.Width(c.title, title.font()) + 8; c.name != "" {
		name := p.small()
		if c.boldName {
			name = p.heading()
		}
		p.write(c.name, scene.Pt(x+width, r.Min.Y+21), rightAligned(name), width-used)
	}
	p.write(c.step, scene.Pt(x, r.Min.Y+39), p.small(), width+cardPadding/2)

	for i, s := range c.strips {
		place := c.stripPlace(r, i)
		p.write(s.name, scene.Pt(x, place.Middle().Y), p.small(), stripLabel)
		p.strip(place, s.hash)
	}
	if c.seal.words == "" {
		return
	}
	rule := r.Max.Y - cardFoot
	p.Line(scene.Pt(x, rule), scene.Pt(x+width, rule), scene.Pen{Colour: p.edge().Colour, Width: 1})
	p.seal(sealPlace(r), c.seal, width+cardPadding/2)
}

// chip draws a small card, with the file's name and the DNA alone.
func (p painter) chip(r scene.Rect, c card) {
	const stripWidth = 56
	p.outline(r, c)
	x, width := r.Min.X+cardPadding-3, float64(cardWidth-2*cardPadding+6)
	number := style{size: bodySize, face: scene.Bold, colour: p.Text}
	used := p.Width(c.title, number.font()) + 6
	p.write(c.title, scene.Pt(x, r.Min.Y+13), number, width)
	name := style{size: smallSize, colour: p.Text, align: scene.Right}
	p.write(c.name, scene.Pt(x+width, r.Min.Y+13), name, width-used)
	p.write(c.step, scene.Pt(x, r.Min.Y+30), p.small(), width-stripWidth-4)
	p.strip(scene.Rt(x+width-stripWidth, r.Min.Y+25, stripWidth, 10), c.strips[0].hash)
}

// strip draws the first bytes of a hash. Each gives a cell a height as well as a colour, so that
// strips can be told apart without colour. Red is left out, as it stands for faults.
func (p painter) strip(r scene.Rect, hash []byte) {
	const cells, colours = 8, byte(scene.Red)
	pitch, height := (r.Max.X-r.Min.X)/cells, r.Max.Y-r.Min.Y
	for i := range cells {
		cell := scene.Rt(r.Min.X+float64(i)*pitch, r.Min.Y, pitch-1.5, height)
		if hash == nil {
			p.Stroke(scene.Box{Rect: cell.Grown(-0.5), Radius: 2}, p.edge())
			continue
		}
		cell.Min.Y += height * 0.4 * float64(hash[i]/colours%2)
		p.Fill(scene.Box{Rect: cell, Radius: 2}, p.Inks[hash[i]%colours])
	}
}

const sealRadius = 7.5

// seal draws a disc and the words after it.
func (p painter) seal(left scene.Point, s seal, width float64) {
	words := p.small()
	if s.colour == scene.Red {
		words.colour = p.Ink(scene.Red)
	}
	p.disc(left.Add(scene.Pt(sealRadius, 0)), sealRadius, s.colour)
	p.write(s.words, left.Add(scene.Pt(2*sealRadius+5, 0)), words, width-2*sealRadius-5)
}

// disc draws a disc whose sign tells as much as its colour.
func (p painter) disc(centre scene.Point, radius float64, colour scene.Colour) {
	scale := radius / sealRadius
	pen := scene.Pen{Colour: p.Background, Width: 1.8 * scale}
	at := func(x, y float64) scene.Point { return centre.Add(scene.Pt(x, y).Mul(scale)) }
	p.Fill(scene.Circle{Centre: centre, Radius: radius}, p.Inks[colour])
	switch colour {
	case scene.Green:
		p.Stroke(scene.Polyline{at(-3.4, 0.2), at(-1, 2.7), at(3.5, -2.6)}, pen)
	case scene.Red:
		p.Stroke(scene.Polyline{at(-2.8, -2.8), at(2.8, 2.8)}, pen)
		p.Stroke(scene.Polyline{at(-2.8, 2.8), at(2.8, -2.8)}, pen)
	default:
		p.Stroke(scene.Circle{Centre: centre, Radius: 3 * scale}, pen)
	}
}

// snappedLink draws the two ends of a link that has broken, to the right of a card.
func (p painter) snappedLink(from scene.Rect, colour color.RGBA) {
	pen := scene.Pen{Colour: colour, Width: 2.4}
	at := func(x, y float64) scene.Point { return scene.Pt(from.Max.X+x, from.Middle().Y+y) }
	p.Stroke(scene.Polyline{at(0, 0), at(10, 0), at(14, -9)}, pen)
	p.Stroke(scene.Polyline{at(cardGap, 0), at(cardGap-10, 0), at(cardGap-14, 9)}, pen)
}
