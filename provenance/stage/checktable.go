package stage

import (
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
)

const (
	tableHead, tableGap = 22, 8
	tileWidth           = 232
	tableStrip          = 72 // the width of a fingerprint
)

// A tile is a reading's place in a table, with the seconds at which it is read and mended.
type tile struct {
	Reading
	row               Checked
	page, mendedPage  sheet
	place, own, their scene.Rect // of the page, its fingerprint and the signed one
	read, mends       float64
}

// The seconds from a tile's being read to its fingerprint and its verdict, and those that a repair takes.
const tileScanned, tileJudged, tileMended = 0.7, 1.1, 1.7

// table has a row for each file: its page, its signed fingerprint, and the page of its copy.
func (c Check) table() film.Film {
	tiles, second := c.tiles(), 0.3
	for i := range tiles {
		if !tiles[i].Unread {
			tiles[i].read, second = second, second+tileJudged
		}
	}
	second += 0.5
	marks := []film.Mark{mark("compared", second)}
	var spots []film.Spot
	for i, t := range tiles {
		if t.MendedBy != "" {
			tiles[i].mends, second = second+0.1, second+tileMended+0.1
		}
		spots = append(spots, spot(t.Path, t.place))
	}
	heading := "In the records"
	if c.More > 0 {
		heading += fmt.Sprintf(": %d of %d files", len(c.Rows), len(c.Rows)+c.More)
	}
	return script{length: max(second+0.6, 3), marks: marks, spots: fixed(spots...), draw: func(s shot) {
		s.write(heading, scene.Pt(tiles[0].their.Middle().X, 11), centred(s.body()), tileWidth)
		s.write("On the disk", scene.Pt(tiles[0].place.Min.X, 11), s.body(), tileWidth/2)
		for _, t := range tiles {
			t.draw(s.of(t.Path))
		}
		if c.hasCopy() {
			s.write("In the copy", scene.Pt(filmWidth-filmMargin, 11), rightAligned(s.body()), tileWidth/2)
		}
		for _, t := range tiles {
			if from := slices.IndexFunc(tiles, func(o tile) bool { return o.Path == t.MendedBy }); from >= 0 {
				t.drawRepair(s, tiles[from])
			}
		}
	}}.film()
}

func (c Check) hasCopy() bool {
	return slices.ContainsFunc(c.Rows, func(row Checked) bool { return row.Copy != nil })
}

func (c Check) tiles() (tiles []tile) {
	pitch := min(float64(filmHeight-tableHead)/float64(len(c.Rows)), 150)
	left, middle := float64(filmMargin), float64(filmWidth/2)
	if !c.hasCopy() {
		left, middle = 130, 520
	}
	for i, row := range c.Rows {
		top, height := tableHead+float64(i)*pitch, pitch-tableGap
		fingerprint := func(x float64) scene.Rect {
			return scene.Rt(x-tableStrip/2, top+max(26, height/2-22), tableStrip, 18)
		}
		add := func(r Reading, left, x float64) {
			tiles = append(tiles, tile{
				Reading: r, row: row,
				page: sheetOf(r.File, linesIn(height)), mendedPage: sheetOf(r.Mended, linesIn(height)),
				place: scene.Rt(left, top, tileWidth-16, height), own: fingerprint(x), their: fingerprint(middle),
			})
		}
		add(row.Own, left, left+tileWidth+tableStrip/2-9)
		if row.Copy != nil {
			add(*row.Copy, filmWidth-filmMargin-tileWidth+16, filmWidth-filmMargin-tileWidth-tableStrip/2+9)
		}
	}
	return tiles
}

func (t tile) draw(s shot) {
	found, signed := t.row.fingerprints(t.Reading)
	page, fate, outline := t.page, t.row.seal(t.Reading), scene.Neutral
	if t.MendedBy != "" && s.now >= t.mends+tileMended-0.3 {
		page, found, fate = t.mendedPage, signed, seal{scene.Green, "mended"}
	}
	if !t.Unread && s.now > t.read+tileJudged && !t.row.Signs {
		outline = fate.colour
	}
	s.sheet(t.place, page, outline)
	if t.Path == t.row.Own.Path {
		t.drawSigned(s, signed)
	}
	if t.Unread {
		return
	}
	s.scan(t.read, tileScanned, t.place)
	s.from(t.read+tileScanned, func(s shot) { s.strip(t.own, found) })
	if t.row.Signs {
		s.flyStrip(t.read+tileScanned, 0.8, found, t.own, t.their)
		s.from(t.read+tileScanned+0.8, func(s shot) { s.link(t.own.Grown(4), t.their.Grown(9), s.wire(), 1) })
		return
	}
	s.from(t.read+tileJudged, func(s shot) {
		s.equals(t.own.Middle().Toward(t.their.Middle(), 0.48), found, signed, 16)
		if t.isLow() {
			s.verdict(t.own.Middle().Add(scene.Pt(0, 25)), fate, bodySize, tableStrip+10)
			return
		}
		s.disc(t.own.Middle().Add(scene.Pt(0, 27)), 12, fate.colour)
		words := s.large(headingSize, fate.colour, scene.Centre)
		s.write(fate.words, t.own.Middle().Add(scene.Pt(0, 49)), words, tableStrip+14)
	})
}

// isLow reports whether the row lacks the height for a word under its disc.
func (t tile) isLow() bool { return t.place.Max.Y-t.own.Max.Y < 45 }

func (t tile) drawSigned(s shot, signed []byte) {
	frame := scene.Between(t.their.Min.Sub(scene.Pt(5, 26)), t.their.Max.Add(scene.Pt(5, 7)))
	if t.row.Signed == nil || t.row.Signs && s.now < t.read+tileScanned+0.8 {
		s.outline(frame, card{unsigned: true})
		return
	}
	number, _ := t.row.Signed.Numbers()
	s.outline(frame, card{outline: scene.Blue})
	s.write(Tail(number, chipDigits), scene.Pt(frame.Middle().X, frame.Min.Y+13), centred(s.heading()), tableStrip)
	s.strip(t.their, signed)
}

// drawRepair carries the good page over the damaged one, and leaves an arrow.
func (t tile) drawRepair(s shot, source tile) {
	s.during(t.mends, tileMended-0.3, func(share float64) {
		place := toward(source.place, t.place, share)
		s.Fill(scene.Box{Rect: place, Radius: 8}, s.Background)
		s.sheet(place, source.page, scene.Green)
	})
	if source.place.Min.Y != t.place.Min.Y {
		return
	}
	s.from(t.mends+tileMended-0.3, func(s shot) {
		y := t.their.Max.Y + 18
		from, to := scene.Pt(source.own.Middle().X, y), scene.Pt(t.own.Middle().X, y)
		inset := 0.11
		if t.isLow() {
			inset = 0.27
		}
		pen := scene.Pen{Colour: s.Inks[scene.Green], Width: 5}
		s.Arrow(scene.Polyline{from.Toward(to, inset), to.Toward(from, inset)}, pen, 16)
	})
}
