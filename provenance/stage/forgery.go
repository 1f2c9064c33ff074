package stage

import (
	"fmt"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/provenance"
)

// A Forgery is a file's true history above those that a forger has invented for it, a row for each.
type Forgery struct {
	Truth    *provenance.Version // nil if the file was never recorded
	Attempts []Attempt
	Signers  Signers
	Step     int // the last card of each attempt that the forger has computed, from 0
}

// An Attempt is an invented history, and whether it passed a partner's check.
type Attempt struct {
	Latest *provenance.Version
	Passed bool
}

// Last returns the step at which every attempt is complete.
func (f Forgery) Last() (step int) {
	for _, a := range f.Attempts {
		step = max(step, len(a.Latest.Chain().Versions)-1)
	}
	return step
}

const (
	forgeryHead   = 30
	forgeryCard   = cardHeight - 20 // it has no strip for the content
	forgeryPitch  = forgeryHead + forgeryCard + 4
	forgeryReason = 150 // the least width of the words beside a row
)

// Picture draws the forgery. Its steps are the versions of the true history.
func (f Forgery) Picture(look Look) Picture {
	columns := f.Last() + 1
	size := scene.Pt(max(look.Size.X, Width(columns)+forgeryReason), 0)
	top := 2.0 + forgeryHead
	if f.Truth != nil {
		top = 2 + forgeryPitch
	}
	size.Y = top + float64(len(f.Attempts))*forgeryPitch + margin/2
	var truth []provenance.Numbered
	if f.Truth != nil {
		truth = f.Truth.Chain().Versions
	}
	first, places := max(0, len(truth)-columnsIn(size.X)), map[int]scene.Rect{}
	for step := first; step < len(truth); step++ {
		places[step] = rowPlace(step-first, 2+forgeryHead)
	}
	return Picture{places: places, Scene: look.scene(size, func(p painter) {
		f.drawTruth(p, truth[first:], first, size.X)
		for i, a := range f.Attempts {
			f.drawAttempt(p, a, scene.Rt(margin, top+float64(i)*forgeryPitch, size.X-2*margin, forgeryPitch))
		}
	})}
}

func (f Forgery) drawTruth(p painter, versions []provenance.Numbered, earlier int, width float64) {
	at := scene.Pt(margin, 2+forgeryHead/2)
	if f.Truth == nil {
		p.write("The file has no recorded history, and a forger needs none.", at, p.body(), width)
		return
	}
	heading := "The recorded history of " + nameOf(f.Truth)
	if earlier > 0 {
		heading += fmt.Sprintf(": the last %d of %d versions", len(versions), earlier+len(versions))
	}
	p.write(heading, at, p.heading(), width-2*margin)
	for i, v := range versions {
		p.linkedCard(i, 2+forgeryHead, cardOf(v, f.Signers))
	}
}

func rowPlace(column int, top float64) scene.Rect {
	return scene.Rt(margin+float64(column)*cardPitch, top, cardWidth, forgeryCard)
}

// linkedCard draws a card of a row, with the link that leads to it.
func (p painter) linkedCard(column int, top float64, c card) {
	place := rowPlace(column, top)
	if y := place.Middle().Y; column > 0 {
		p.Arrow(scene.Polyline{{X: place.Min.X - cardGap, Y: y}, {X: place.Min.X, Y: y}}, p.wire(), 7)
	}
	p.card(place, c)
}

// words names the attempt, and says why it ends as it does.
func (a Attempt) words() (heading, why string) {
	if a.Latest.Scheme() == provenance.Paper {
		return "Forged under the paper's DNA",
			"Its key follows from the version numbers, so the forger can close every seal."
	}
	return "Forged under signed DNA",
		"Every hash comes out right. But a signature can only be copied, and covers other records."
}

// card is that of an invented version, as the check has left it.
func (a Attempt) card(v provenance.Numbered) card {
	c := cardOf(v, nil)
	c.step, c.seal, c.outline, c.unsigned = "an invented draft", seal{scene.Red, "broken seal"}, scene.Red, !a.Passed
	if a.Passed {
		c.seal = seal{scene.Green, "consistent"}
	}
	if v.Version == a.Latest {
		c.step = "the file on disk"
	}
	return c
}

func (f Forgery) drawAttempt(p painter, a Attempt, row scene.Rect) {
	heading, why := a.words()
	fate := ": it is caught"
	if a.Passed {
		fate = ": it passes"
	}
	versions, top := a.Latest.Chain().Versions, row.Min.Y+forgeryHead
	for i, v := range versions {
		if i > f.Step {
			p.outline(rowPlace(i, top), card{unsigned: true})
			continue
		}
		p.linkedCard(i, top, a.card(v))
	}
	if f.Step >= len(versions)-1 {
		heading += fate
		left := Width(len(versions))
		p.paragraph(why, scene.Pt(left, top+12), p.body(), row.Max.X-left)
	}
	p.write(heading, row.Min.Add(scene.Pt(0, forgeryHead/2)), p.heading(), row.Max.X-row.Min.X)
}
