package stage

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/change"
)

// An Audit is the marks of a file or folder, beside what was marked.
type Audit struct {
	provenance.Marks
	File     File
	Metadata provenance.Metadata
}

// Film fills a bar for each part of the audit, and adds them up.
func (a Audit) Film() film.Film {
	const left, barLeft, barWidth, pitch, lead, pace = 262, 440, 200, 47, 0.3, 1.2
	parts := []struct {
		name, asks string
		points     int
	}{
		{"Integrity", "the content is as signed", a.Integrity},
		{"Linkability", "the history links up", a.Linkability},
		{"Traceability", "signer and copyright", a.Traceability},
		{"Understandability", "the six notes are filled in", a.Understandability},
	}
	pagePlace := scene.Rt(filmMargin, 4, 228, 96)
	page, added := sheetOf(a.File, linesIn(96)), lead+float64(len(parts))*pace
	return script{
		length: added + 2.2, marks: []film.Mark{mark("parts", added)}, spots: fixed(spot(a.File.Path, pagePlace)),
		draw: func(s shot) {
			outline := scene.Neutral
			if s.now > lead+pace-0.3 {
				outline = colourOfPoints(a.Integrity)
			}
			s.sheet(pagePlace, page, outline)
			a.drawFields(s.painter, scene.Pt(filmMargin+10, pagePlace.Max.Y+18), 218, s.now > added-0.3)
			sum := 0
			for i, part := range parts {
				y, due := 26+float64(i)*pitch, lead+float64(i)*pace
				s.write(part.name, scene.Pt(left, y-8), s.large(16, scene.Neutral, scene.Left), barLeft-left)
				s.write(part.asks, scene.Pt(left, y+11), s.body(), barLeft-left)
				bar, points := scene.Rt(barLeft, y-13, barWidth, 26), float64(part.points)*eased(s.now, due, pace-0.3)
				colour, pen := scene.Blue, s.edge()
				if s.now > due+pace-0.3 {
					colour = colourOfPoints(part.points)
					pen = scene.Pen{Colour: s.Inks[colour], Width: 2.2}
					s.disc(scene.Pt(filmWidth-filmMargin-13, y), 13, colour)
				}
				if filled := bar; points > 0 {
					filled.Max.X = barLeft + barWidth*points/provenance.PartPoints
					s.Fill(scene.Box{Rect: filled, Radius: 5}, s.Inks[colour])
				}
				s.Stroke(scene.Box{Rect: bar, Radius: 5}, pen)
				if s.now > due {
					at := scene.Pt(bar.Max.X+44, y)
					s.write(strconv.Itoa(int(math.Round(points))), at, s.large(22, colour, scene.Right), 44)
				}
				sum += part.points
			}
			a.drawScore(s, scene.Pt(left, filmHeight-30), sum, added+0.1)
		},
	}.film()
}

func colourOfPoints(points int) scene.Colour {
	switch points {
	case 0:
		return scene.Red
	case provenance.PartPoints:
		return scene.Green
	}
	return scene.Orange
}

func (a Audit) drawFields(p painter, at scene.Point, width float64, marked bool) {
	const nameWidth, pitch = 68, 20
	fields := append([]change.Field{{Name: "copyright", Value: a.Metadata.Copyright}}, a.Metadata.Semantic()...)
	value := style{size: bodySize, colour: p.Text}
	for _, field := range fields {
		if marked && field.Value == "" {
			line := scene.Rt(at.X-10, at.Y-pitch/2+1, width+10, pitch-2)
			p.Fill(scene.Box{Rect: line, Radius: 4}, p.Wash(scene.Orange))
			field.Value = "missing"
		}
		p.write(field.Name, at, p.body(), nameWidth)
		p.write(cmp.Or(field.Value, "–"), at.Add(scene.Pt(nameWidth, 0)), value, width-nameWidth)
		at.Y += pitch
	}
}

// drawScore gives the sum of the parts, and strikes it out if a failed check has voided it.
func (a Audit) drawScore(s shot, at scene.Point, sum int, second float64) {
	s.Line(at.Add(scene.Pt(0, -27)), scene.Pt(filmWidth-filmMargin, at.Y-27), s.edge())
	s.from(second, func(s shot) {
		words, font := fmt.Sprint("together ", sum), s.large(20, scene.Neutral, scene.Left)
		s.write(words, at, font, cardPitch)
		if sum != a.Score {
			s.from(second+1, func(s shot) {
				end, note := at.Add(scene.Pt(s.Width(words, font.font()), 0)), s.large(bodySize, scene.Red, scene.Left)
				s.Line(at, end, scene.Pen{Colour: s.Inks[scene.Red], Width: 3})
				s.write("void, since a check has failed", at.Add(scene.Pt(0, 20)), note, 240)
			})
		}
	})
	s.from(second+1, func(s shot) {
		colour := colourOfPoints(a.Score / 4)
		score := fmt.Sprintf("score %d of %d", a.Score, 4*provenance.PartPoints)
		s.write(score, scene.Pt(filmWidth-filmMargin, at.Y), s.large(32, colour, scene.Right), 2*cardWidth)
	})
}
