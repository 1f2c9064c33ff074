package stage

import (
	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/provenance"
)

// ForgeryFilm has a forger compute an attempt card by card, and a partner check each. The truth is the
// file's latest version, or nil, and the file is what the forger wants believed.
func ForgeryFilm(a Attempt, truth *provenance.Version, file File, signers Signers) film.Film {
	const height, low, lead, pace, checkPace = 110, 140, 0.4, 1.6, 0.6
	versions := a.Latest.Chain().Versions
	place := func(i int) scene.Rect { return scene.Rt(filmMargin+float64(i)*(cardPitch-6), low, cardWidth, height) }
	truthPlace, pagePlace := scene.Rt(filmMargin, 4, cardWidth, height-6), scene.Rt(place(2).Min.X, 4, 250, height-6)
	page := sheetOf(file, linesIn(height-6))
	var trueCard card
	if truth != nil {
		trueCard = cardOf(truth.Numbered(), signers)
		trueCard.strips = trueCard.strips[:1]
	}
	heading, why := a.words()
	made, fate := seal{scene.Neutral, "copied signature"}, seal{scene.Red, "caught"}
	if a.Latest.Scheme() == provenance.Paper {
		made.words = "key from its number"
	}
	if a.Passed {
		fate = seal{scene.Orange, "accepted"}
	}
	checks := lead + float64(len(versions))*pace + 0.3
	said := checks + float64(len(versions))*checkPace
	return script{
		length: said + 0.8, spots: fixed(spot(file.Path, pagePlace)),
		marks: []film.Mark{{Name: "forged", At: seconds(checks - 0.1), Kind: film.Attack}},
		draw: func(s shot) {
			s.sheet(pagePlace, page, scene.Neutral)
			if truth != nil {
				s.card(truthPlace, trueCard)
				s.write("The true record", scene.Pt(truthPlace.Max.X+12, 19), s.heading(), cardPitch)
			}
			s.write(heading, scene.Pt(filmMargin, low-13), s.large(headingSize, scene.Red, scene.Left), 2*cardPitch)
			for i, v := range versions {
				r, due, c := place(i), lead+float64(i)*pace, a.card(v)
				s.slot(r)
				if s.now <= checks+float64(i)*checkPace {
					c.seal, c.outline, c.unsigned = made, scene.Neutral, false
				}
				if s.now < due+pace {
					c.seal.words = "no seal yet"
				}
				s.from(due, func(s shot) {
					s.card(r, c)
					if i > 0 {
						s.link(place(i-1), r, s.wire(), 1)
					}
				})
				s.from(checks+float64(i)*checkPace, func(s shot) {
					s.disc(scene.Pt(r.Max.X-22, r.Min.Y+19), 13, c.seal.colour)
				})
				from, token := sealPlace(truthPlace), "signature"
				if a.Latest.Scheme() == provenance.Paper {
					from, token = r.Min.Add(scene.Pt(cardPadding, 19)), "key of "+c.title
				}
				s.during(due+0.5, pace-0.5, func(share float64) {
					at := from.Toward(sealPlace(r), share)
					s.pill(scene.Rt(at.X, at.Y-11, 100, 22), token, scene.Red)
				})
			}
			last := place(len(versions) - 1)
			s.Arrow(scene.Polyline{{X: last.Middle().X, Y: pagePlace.Max.Y}, {X: last.Middle().X, Y: low}}, s.wire(), 7)
			s.from(said, func(s shot) {
				left := last.Max.X + margin
				width := filmWidth - filmMargin - left
				s.verdict(scene.Pt(left+width/2, low+12), fate, verdictSize, width)
				s.paragraph(why, scene.Pt(left, low+46), s.body(), width)
			})
		},
	}.film()
}
