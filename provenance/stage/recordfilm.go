package stage

import (
	"fmt"
	"math"
	"strconv"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/change"
)

// A film's row of cards has room for so many of a chain's latest versions.
const (
	rowCards               = 4
	rowCardWidth, rowPitch = 163, 185
)

func lastOf(versions []provenance.Numbered, most int) []provenance.Numbered {
	return versions[max(0, len(versions)-most):]
}

// rowOf returns a chain's latest cards. Each gives its file's name, or if they all have the same, its other number.
func rowOf(versions []provenance.Numbered, signers Signers) (cards []card) {
	versions = lastOf(versions, rowCards)
	for _, v := range versions {
		c := cardOf(v, signers)
		c.title, c.name = Tail(v.CVersion, chipDigits), "metadata "+Tail(v.MVersion, chipDigits)
		if versions[0].Name != versions[len(versions)-1].Name {
			c.name, c.boldName = nameOf(v.Version), true
		}
		cards = append(cards, c)
	}
	return cards
}

// RecordFilm plays the step that made a version from its parents. An edit's kinds of change add up
// to a digit, and the new card joins the chain. A merge takes in the DNA of each parent.
func RecordFilm(v provenance.Numbered, texts Texts) film.Film {
	if len(v.Parents) > 1 {
		return mergeFilm(v, texts)
	}
	const top, height, lead, pace = 4, 82, 0.5, 1.1
	panes := scene.Rt(filmMargin, top+height+7, filmWidth-2*filmMargin-sumWidth, filmHeight-top-height-12)
	edits := editsIn(panes, v, texts)
	cards := rowOf(v.Chain().Versions, nil)
	for i := range cards {
		cards[i].seal = seal{}
	}
	last := len(cards) - 1
	cards[last].chosen = true
	place := func(i int) scene.Rect { return scene.Rt(filmMargin+float64(i)*rowPitch, top, rowCardWidth, height) }
	summed := lead - pace
	for _, e := range edits {
		summed += float64(len(e.digit.Kinds())+1) * pace
	}
	joins := summed + 2

	before, after := halves(edits[0].place)
	spots := []film.Spot{spot(v.Path, after)}
	if parent := v.Parents[0]; parent.Path != v.Path {
		spots = append(spots, spot(parent.Path, before))
	}
	return script{
		length: joins + 1.8, marks: []film.Mark{mark("sum", summed+0.1), mark("card", joins+0.4)},
		spots: fixed(spots...),
		draw: func(s shot) {
			for i, c := range cards[:last] {
				s.card(place(i), c)
				if i < last-1 {
					s.link(place(i), place(i+1), s.wire(), 1)
				}
			}
			s.slot(place(last))
			s.from(joins, func(s shot) {
				s.card(place(last), cards[last])
				s.link(place(last-1), place(last), s.wire(), 1)
			})
			var sum scene.Point
			due := int(math.Ceil(max(0, s.now-lead) / pace)) // kinds and sums
			for _, e := range edits {
				parts := len(e.digit.Kinds()) + 1
				e.withheld, due = max(0, parts-due), max(0, due-parts)
				e.drawPanes(s.painter, e.place)
				sum = e.drawSum(s.painter, e.place)
			}
			s.during(joins-1, 1, func(share float64) {
				at := sum.Add(scene.Pt(26, 0)).Toward(place(last).Middle(), share)
				s.Fill(scene.Circle{Centre: at, Radius: 17}, s.Wash(scene.Blue))
				s.write(strconv.Itoa(int(v.ContentDigit)), at, s.large(23, scene.Blue, scene.Centre), cardWidth)
			})
			s.flyStrip(joins+0.5, 1, cards[last-1].strips[0].hash,
				cards[last-1].stripPlace(place(last-1), 0), cards[last].stripPlace(place(last), 1))
		},
	}.film()
}

// A closeEdit is an edit with the place of its panes.
type closeEdit struct {
	edit
	place scene.Rect
}

// editsIn compares the content. If only the metadata has changed, it compares that, above a word on the content.
func editsIn(room scene.Rect, v provenance.Numbered, texts Texts) []closeEdit {
	const contentHeight = 48
	parent := v.Parents[0]
	if v.ContentDigit == change.Unchanged && v.Event == provenance.Edited && v.MetadataDigit != change.Unchanged {
		below := scene.Rt(room.Min.X, room.Max.Y-contentHeight-4, room.Max.X-room.Min.X, contentHeight)
		above := scene.Between(room.Min, scene.Pt(room.Max.X, below.Min.Y-7))
		e := edit{digit: v.MetadataDigit, outcome: "for the metadata"}
		e.panes = [2]string{"metadata before", "metadata now"}
		e.compare(fieldLines(parent), fieldLines(v.Version), linesIn(above.Max.Y-above.Min.Y))
		e.rows = within(e.rows, linesIn(above.Max.Y-above.Min.Y))
		content := edit{digit: v.ContentDigit, outcome: "for the content", why: "The content is as it was."}
		return []closeEdit{{e, above}, {content, below}}
	}
	lines := linesIn(room.Max.Y - room.Min.Y)
	e := editOf(v, texts, lines)
	e.outcome, e.panes = "the new digit", [2]string{nameOf(parent) + " before", nameOf(v.Version) + " now"}
	if parent.Name != v.Name {
		e.panes = [2]string{nameOf(parent), nameOf(v.Version)}
	}
	e.rows = within(e.rows, lines)
	return []closeEdit{{e, room}}
}

// fieldLines masks a private key before its lines are cut, after which nothing could recognise it.
func fieldLines(v *provenance.Version) []byte {
	text := fmt.Appendf(nil, "path: %s\n", v.Name)
	for _, field := range v.Metadata.Fields() {
		text = fmt.Appendf(text, "%s: %s\n", field.Name, mask.PrivateKeys(field.Value))
	}
	return text
}

// LogFilm reads a version's number: each of its latest digits goes to the card of its step.
func LogFilm(versions []provenance.Numbered, signers Signers) film.Film {
	const top, height, digitSize, digitPitch, lead, pace = 118, 126, 54, 36, 0.4, 1.3
	latest, cards := versions[len(versions)-1], rowOf(versions, signers)
	digits, middle := latest.CVersion[len(latest.CVersion)-len(cards):], float64(len(cards)-1)/2
	place := func(i int) scene.Rect {
		return scene.Rt((filmWidth-rowCardWidth)/2+(float64(i)-middle)*rowPitch, top, rowCardWidth, height)
	}
	heading := latest.Path
	if len(versions) > len(cards) {
		heading += fmt.Sprintf(": the last %d of %d digits", len(cards), len(versions))
	}
	return script{
		length: lead + 1 + float64(len(cards))*pace,
		spots:  fixed(spot(latest.Path, scene.Rt(filmWidth/2-100, 2, 200, 24))),
		draw: func(s shot) {
			s.write(heading, scene.Pt(filmWidth/2, 14), centred(s.heading()), filmWidth)
			for i, c := range cards {
				r, due := place(i), lead+1+float64(i)*pace
				at := scene.Pt(filmWidth/2+(float64(i)-middle)*digitPitch, 58)
				at = at.Toward(scene.Pt(r.Middle().X, at.Y), eased(s.now, lead, 1))
				s.write(digits[i:i+1], at, s.large(digitSize, scene.Blue, scene.Centre), cardWidth)
				s.slot(r)
				s.from(due, func(s shot) {
					s.write(c.step, scene.Pt(at.X, top-17), centred(s.heading()), rowPitch)
					s.card(r, c)
					if i > 0 {
						s.link(place(i-1), r, s.wire(), 1)
					}
				})
			}
		},
	}.film()
}
