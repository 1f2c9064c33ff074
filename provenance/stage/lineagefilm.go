package stage

import (
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/provenance"
)

const (
	kinWidth, kinHeight = 164, 100
	kinLanes, kinPitch  = 2, 132
	kinRoom             = 540 // for the cards; the words have the rest
)

// kin is a few versions, each after its parents, and their places.
type kin struct {
	versions []provenance.Numbered
	places   []scene.Rect
	links    []kinLink
}

// A kinLink leads from a version to one that is so many steps later.
type kinLink struct {
	from, to, steps int
	onWay           bool
}

func (k kin) index(v *provenance.Version) int {
	return slices.IndexFunc(k.versions, func(n provenance.Numbered) bool { return n.Sum == v.Sum })
}

func (k kin) card(i int) card {
	v := k.versions[i]
	c := cardOf(v, nil)
	c.title, c.name, c.boldName, c.seal = Tail(v.CVersion, chipDigits), nameOf(v.Version), true, seal{}
	return c
}

// layOut puts each version a column after its parents, and reports whether they all have room.
func (k *kin) layOut() bool {
	const mostColumns = 3
	cells, heights := make([]cell, len(k.versions)), map[int]int{}
	for i := range k.versions {
		for _, link := range k.links {
			if link.to == i {
				cells[i].column = max(cells[i].column, cells[link.from].column+1)
			}
		}
		cells[i].lane = heights[cells[i].column]
		heights[cells[i].column]++
	}
	pitch, fits := min(300, float64(kinRoom-kinWidth)/float64(max(1, len(heights)-1))), len(heights) <= mostColumns
	for _, at := range cells {
		x := filmMargin + (kinRoom-kinWidth-pitch*float64(len(heights)-1))/2 + pitch*float64(at.column)
		y := (filmHeight-kinHeight)/2 + (float64(at.lane)-float64(heights[at.column]-1)/2)*kinPitch
		k.places, fits = append(k.places, scene.Rt(x, y, kinWidth, kinHeight)), fits && at.lane < kinLanes
	}
	skipsColumn := func(l kinLink) bool { return cells[l.to].column > cells[l.from].column+1 }
	return fits && !slices.ContainsFunc(k.links, skipsColumn)
}

// kinOf has all the ancestors of two versions if they fit, and else only the ends of the way and where it turns.
func kinOf(l provenance.Lineage) kin {
	onWay := func(v *provenance.Version) int {
		return slices.IndexFunc(l.Path, func(n provenance.Numbered) bool { return n.Sum == v.Sum })
	}
	if k := (kin{versions: l.Graph}); len(l.Graph) <= 3*kinLanes {
		for i, v := range k.versions {
			for _, parent := range v.Parents {
				a, b := onWay(parent), onWay(v.Version)
				k.links = append(k.links, kinLink{k.index(parent), i, 1, min(a, b) >= 0 && max(a-b, b-a) == 1})
			}
		}
		if k.layOut() {
			return k
		}
	}
	var k kin
	if l.Common != nil {
		k.versions = append(k.versions, l.Path[onWay(l.Common)])
	}
	for _, end := range []provenance.Numbered{l.A, l.B} {
		if k.index(end.Version) >= 0 {
			continue
		}
		if l.Common != nil {
			steps := onWay(end.Version) - onWay(l.Common)
			k.links = append(k.links, kinLink{0, len(k.versions), max(steps, -steps), true})
		}
		k.versions = append(k.versions, end)
	}
	k.layOut()
	return k
}

// sheetOf returns the page of a version, with its text if that is known.
func (t Texts) sheetOf(v *provenance.Version, room int) sheet {
	return sheetOf(File{Path: v.Path, Text: t[v.Hash]}, room)
}

// LineageFilm starts from two files side by side. It sets them among their ancestors, and follows the way between.
func LineageFilm(l provenance.Lineage, texts Texts) film.Film {
	const moves, appear, traced, said = 0.6, 1.7, 3.4, 5
	const sheetWidth, sheetTop = 230, kinHeight + 12
	k := kinOf(l)
	ends := [2]int{k.index(l.A.Version), k.index(l.B.Version)}
	centres := [2]float64{0.27 * filmWidth, 0.73 * filmWidth}
	room := linesIn(filmHeight - sheetTop - 4)
	sheets := [2]sheet{texts.sheetOf(l.A.Version, room), texts.sheetOf(l.B.Version, room)}
	start := func(end int) scene.Rect { return scene.Rt(centres[end]-kinWidth/2, 5, kinWidth, kinHeight) }
	place := func(i int, now float64) scene.Rect {
		if end := slices.Index(ends[:], i); end >= 0 {
			return toward(start(end), k.places[i], eased(now, moves, 1))
		}
		return k.places[i]
	}
	spots := func(now float64) (spots []film.Spot) {
		for i, v := range slices.Backward(k.versions) {
			if now > appear || slices.Contains(ends[:], i) {
				spots = append(spots, spot(v.Path, place(i, now)))
			}
		}
		return spots
	}
	return script{
		length: said + 0.8, marks: []film.Mark{mark("ancestors", traced-0.1)}, spots: spots,
		draw: func(s shot) {
			if fading := s.faded(1 - eased(s.now, 0, moves)); s.now < moves {
				for end, page := range sheets {
					r := scene.Rt(centres[end]-sheetWidth/2, sheetTop, sheetWidth, filmHeight-sheetTop-4)
					fading.of(page.Path).sheet(r, page, scene.Neutral)
				}
				question := fading.large(2*verdictSize, scene.Neutral, scene.Centre)
				fading.write("?", scene.Pt(filmWidth/2, 55), question, kinWidth)
				if ends[0] == ends[1] {
					fading.card(start(1), k.card(ends[1]))
				}
			}
			k.drawLinks(s, appear+0.5, traced)
			for i, v := range k.versions {
				c := k.card(i)
				if c.chosen = slices.Contains(ends[:], i); c.chosen {
					s.of(v.Path).card(place(i, s.now), c)
					continue
				}
				s.of(v.Path).from(appear, func(s shot) { s.card(k.places[i], c) })
			}
			s.from(said, func(s shot) { drawRelation(s.painter, l) })
		},
	}.film()
}

// drawLinks grows the links at one second, and the way over them at another.
func (k kin) drawLinks(s shot, grown, traced float64) {
	for _, link := range k.links {
		from, to := k.places[link.from], k.places[link.to]
		s.link(from, to, s.wire(), eased(s.now, grown, 0.8))
		if link.steps > 1 {
			s.from(grown, func(s shot) {
				at := from.Middle().Toward(to.Middle(), 0.5).Add(scene.Pt(0, -26))
				s.write(fmt.Sprint(link.steps, " steps"), at, centred(s.heading()), kinWidth)
			})
		}
	}
	for _, link := range k.links {
		if link.onWay {
			pen := scene.Pen{Colour: s.Inks[scene.Blue], Width: 5}
			s.link(k.places[link.from], k.places[link.to], pen, eased(s.now, traced, 1.2))
		}
	}
}

func drawRelation(p painter, l provenance.Lineage) {
	const left = kinRoom + filmMargin
	at, width := scene.Pt((left+filmWidth)/2, filmHeight/2), float64(filmWidth-left)
	words := map[provenance.Relation][2]string{
		provenance.Ancestor: {" is an", "of "}, provenance.Descendant: {" is a", "of "},
		provenance.Same:    {" is the", "as "},
		provenance.Related: {" is", "to "}, provenance.Unrelated: {" is", "to "},
	}[l.Relation]
	p.write(nameOf(l.A.Version)+words[0], at.Add(scene.Pt(0, -32)), centred(p.heading()), width)
	p.write(string(l.Relation), at, p.large(verdictSize+2, scene.Blue, scene.Centre), width)
	p.write(words[1]+nameOf(l.B.Version), at.Add(scene.Pt(0, 32)), centred(p.heading()), width)
}

// mergeFilm carries the DNA of a merge's first parents to its card.
func mergeFilm(v provenance.Numbered, texts Texts) film.Film {
	const lead, pace, sheetWidth, sheetHeight = 0.4, 1.5, 190, 160
	var k kin
	for i, parent := range v.Parents[:kinLanes] {
		k.versions, k.links = append(k.versions, parent.Numbered()), append(k.links, kinLink{i, kinLanes, 1, false})
	}
	k.versions = append(k.versions, v)
	k.layOut()
	page := texts.sheetOf(v.Version, linesIn(sheetHeight))
	pagePlace := scene.Rt(filmWidth-filmMargin-sheetWidth, (filmHeight-sheetHeight)/2, sheetWidth, sheetHeight)
	merged, to, joins := k.card(kinLanes), k.places[kinLanes], lead+kinLanes*pace+0.3
	merged.chosen = true
	spots := []film.Spot{spot(v.Path, pagePlace)}
	for i, parent := range v.Parents[:kinLanes] {
		spots = append(spots, spot(parent.Path, k.places[i]))
	}
	return script{
		length: joins + 1.2, marks: []film.Mark{mark("card", joins+0.4)}, spots: fixed(spots...),
		draw: func(s shot) {
			s.of(v.Path).sheet(pagePlace, page, scene.Neutral)
			s.slot(to)
			if s.now > lead {
				s.outline(to, card{unsigned: true})
			}
			for i, parent := range v.Parents[:kinLanes] {
				s.of(parent.Path).card(k.places[i], k.card(i))
				pen := scene.Pen{Colour: s.Inks[scene.Blue], Width: 3}
				s.link(k.places[i], to, pen, eased(s.now, lead+float64(i)*pace, pace))
			}
			for i, parent := range v.Parents[:kinLanes] {
				leaves, lands := lead+float64(i)*pace, merged.stripPlace(to, i+1)
				s.flyStrip(leaves, pace, dnaOf(parent), k.card(i).stripPlace(k.places[i], 0), lands)
				if s.now >= leaves+pace {
					s.strip(lands, dnaOf(parent))
				}
			}
			s.from(joins, func(s shot) {
				s.card(to, merged)
				sum := fmt.Sprintf("%s, then %d", k.card(0).title, v.ContentDigit)
				above := scene.Pt(to.Middle().X, to.Min.Y-24)
				s.write(sum, above, s.large(verdictSize, scene.Blue, scene.Centre), 1.4*kinWidth)
			})
		},
	}.film()
}
