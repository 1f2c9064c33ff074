package stage

import (
	"slices"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/provenance"
)

// MostChecked is how many files a [Check] has room for.
const MostChecked = 3

// A Check is files that are read, and set against their signed versions.
type Check struct {
	Rows    []Checked // from one to [MostChecked]
	More    int       // the files that are left out
	Signers Signers
}

// Checked is one file, in its tracked folder and in a copy.
type Checked struct {
	Signed *provenance.Version // nil if it has none
	Signs  bool                // that version is made from this reading
	Own    Reading
	Copy   *Reading // nil if no copy is shown
}

// A Reading is a file as it was found.
type Reading struct {
	File
	Unread   bool                   // the check did not take it in
	Problem  provenance.ProblemKind // empty if it matched
	Why      string
	Held     bool   // a recording refused it
	MendedBy string // the path from which it was then put back
	Mended   File   // what it then held
}

// Film compares the fingerprints, one file after another, and then mends what was mended.
func (c Check) Film() film.Film {
	if first := c.Rows[0]; len(c.Rows) == 1 && first.Copy == nil && first.Own.MendedBy == "" && !first.Own.Unread {
		return c.closeUp(first)
	}
	return c.table()
}

func (c Checked) seal(r Reading) seal {
	switch {
	case r.Problem == "" && c.Signed != nil && c.Signed.Scheme() == provenance.Paper:
		return seal{scene.Orange, "consistent"}
	case r.Problem == "":
		return seal{scene.Green, "intact"}
	case r.Problem == provenance.Changed, r.Problem == provenance.Corrupt, r.Problem == provenance.Missing:
		return seal{scene.Red, string(r.Problem)}
	}
	return seal{scene.Orange, string(r.Problem)}
}

// fingerprints returns those of a reading and of its signed version. Either may be nil.
func (c Checked) fingerprints(r Reading) (found, signed []byte) {
	if r.Hash != nil {
		found = r.Hash[:]
	}
	if c.Signed != nil {
		signed = c.Signed.Hash[:]
	}
	return found, signed
}

// equals draws whether two fingerprints are the same, if both are known.
func (p painter) equals(at scene.Point, a, b []byte, size float64) {
	if a == nil || b == nil {
		return
	}
	pen := scene.Pen{Colour: p.Inks[scene.Green], Width: size / 7}
	if !slices.Equal(a, b) {
		pen.Colour = p.Inks[scene.Red]
		p.Line(at.Add(scene.Pt(-0.3, 0.55).Mul(size)), at.Add(scene.Pt(0.3, -0.55).Mul(size)), pen)
	}
	for _, y := range []float64{-0.19, 0.19} {
		p.Line(at.Add(scene.Pt(-0.5, y).Mul(size)), at.Add(scene.Pt(0.5, y).Mul(size)), pen)
	}
}

// closeUp has one file on the left, its card on the right, and their fingerprints between.
func (c Check) closeUp(row Checked) film.Film {
	const read, shown, fetched, compared, timed, said = 0.3, 1.5, 2.2, 3.4, 4.2, 5.2
	const middle, stripWidth, stripHeight = 402, 220, 28
	pagePlace, cardPlace := scene.Rt(filmMargin, 24, 256, 140), scene.Rt(filmWidth-filmMargin-190, 24, 190, 140)
	upper := scene.Rt(middle-stripWidth/2, 28, stripWidth, stripHeight)
	lower := scene.Rt(middle-stripWidth/2, 110, stripWidth, stripHeight)
	file := row.Own
	page, fate := sheetOf(file.File, linesIn(140)), row.seal(file)
	found, signed := row.fingerprints(file)
	if file.Held {
		fate.words += ": not signed"
	}
	var signedCard card
	var onCard scene.Rect
	if row.Signed != nil {
		signedCard = rowOf([]provenance.Numbered{row.Signed.Numbered()}, c.Signers)[0]
		signedCard.strips, signedCard.chosen = append(signedCard.strips[:1], strip{"content", signed}), row.Signs
		onCard = signedCard.stripPlace(cardPlace, 1)
	}
	s := script{
		length: said + 0.8, marks: []film.Mark{mark("compared", timed)}, spots: fixed(spot(file.Path, pagePlace)),
	}
	if row.Signs {
		s.length, s.marks = timed+0.4, []film.Mark{mark("fingerprint", fetched)}
	}
	s.draw = func(s shot) {
		s.write("On the disk", scene.Pt(pagePlace.Min.X, 11), s.body(), cardPitch)
		s.write("In the records", scene.Pt(cardPlace.Min.X, 11), s.body(), cardPitch)
		s.sheet(pagePlace, page, scene.Neutral)
		s.scan(read, shown-read, pagePlace)
		s.from(shown, func(s shot) {
			s.write("its fingerprint", scene.Pt(middle, 14), centred(s.heading()), stripWidth)
			s.Arrow(scene.Polyline{{X: pagePlace.Max.X, Y: 42}, {X: upper.Min.X - 4, Y: 42}}, s.wire(), 7)
			s.strip(upper, found)
		})
		if row.Signs {
			s.slot(cardPlace)
			s.notes(row.Signed.Metadata, scene.Pt(filmMargin, pagePlace.Max.Y+16))
			s.from(compared, func(s shot) {
				s.card(cardPlace, signedCard)
				from, to := scene.Pt(upper.Max.X+2, 42), scene.Pt(cardPlace.Min.X, onCard.Middle().Y)
				s.Arrow(elbow(from, from.X+9, to), s.wire(), 7)
				words := "recorded as version " + signedCard.title
				s.write(words, scene.Pt(filmWidth/2, 228), s.large(verdictSize, scene.Blue, scene.Centre), filmWidth)
			})
			s.flyStrip(fetched, compared-fetched, found, upper, onCard)
			return
		}
		if row.Signed == nil {
			s.outline(cardPlace, card{unsigned: true})
		} else {
			s.card(cardPlace, signedCard)
			s.flyStrip(fetched, compared-fetched, signed, onCard, lower)
			if s.now >= compared {
				s.strip(lower, signed)
				s.write("the recorded one", scene.Pt(middle, lower.Max.Y+15), centred(s.heading()), stripWidth)
			}
			s.from(compared, func(s shot) { s.equals(scene.Pt(middle, 83), found, signed, 34) })
		}
		s.from(timed, func(s shot) {
			s.write(file.why(), scene.Pt(filmWidth/2, 188), centred(style{size: 16, colour: s.Text}), filmWidth)
		})
		s.from(said, func(s shot) { s.verdict(scene.Pt(filmWidth/2, 226), fate, verdictSize+2, filmWidth) })
	}
	return s.film()
}

// notes writes the fields that are stated, in two lines at most.
func (p painter) notes(m provenance.Metadata, at scene.Point) {
	const columns, pitch = 4, (filmWidth - 2*filmMargin) / 4
	for i, field := range m.Fields() {
		place := at.Add(scene.Pt(float64(i%columns*pitch), float64(i/columns*lineHeight)))
		p.write(field.Name+": "+field.Value, place, p.body(), pitch-8)
	}
}

// why says what told an edit from damage.
func (r Reading) why() string {
	switch {
	case r.Problem == provenance.Changed && r.Before != nil && !r.Rotted:
		return "its time has moved on, so somebody saved it"
	case r.Problem == provenance.Corrupt && r.Rotted:
		return "its time has not moved, so nobody saved it"
	}
	return r.Why
}
