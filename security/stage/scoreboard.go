package stage

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
)

// ScoreboardLegend says what a [Scoreboard]'s cells mean.
const ScoreboardLegend = "A red cell is an attack that worked, with the money that it took."

// A Scoreboard has a row for each attack and a column for each scheme.
type Scoreboard struct {
	Title            string
	Attacks, Schemes []string
	Scores           map[Cell]Score // a cell that is missing has not been run
	Selected         *Cell
}

// A Cell is a place on a [Scoreboard].
type Cell struct{ Attack, Scheme int }

// A Score is how one attack ended.
type Score struct {
	Outcome Outcome // of the attacker's request
	Words   string  // "blocked", "lost 10"
	Why     string  // shown if the board has one scheme
}

// A grid is a scoreboard's layout.
type grid struct {
	origin, cell scene.Point // of the first cell; of each
	size         scene.Point
	letters      float64 // the size of an attack's name
}

// namesWidth is the room for the attacks' names, in units of their size.
const namesWidth = 18.6

func (s *Scoreboard) grid(room scene.Point) grid {
	const heads, leastColumn, mostColumn, leastRow, mostRow = 42, 70, 150, 17.5, 52
	columns, rows := float64(len(s.Schemes)), float64(len(s.Attacks)+1) // the last has the counts
	height := scene.Clamp((room.Y-heads-margin/2)/rows, leastRow, mostRow)
	letters := scene.Clamp(height/2, smallSize, headSize)
	names, reasons := namesWidth*letters, 0.0
	if len(s.Schemes) == 1 {
		reasons = (room.X - names) * 0.76
	}
	cell := scene.Pt(scene.Clamp((room.X-names-reasons-margin)/columns, leastColumn, mostColumn), height)
	size := scene.Pt(names+columns*cell.X+reasons+margin, heads+rows*cell.Y+margin/2)
	spare := scene.Pt(max(room.X-size.X, 0), max(room.Y-size.Y, 0))
	return grid{scene.Pt(names, heads).Add(spare.Mul(0.5)), cell, size.Add(spare), letters}
}

func (g grid) box(at Cell) scene.Rect {
	return scene.Rt(g.origin.X+float64(at.Scheme)*g.cell.X, g.origin.Y+float64(at.Attack)*g.cell.Y, g.cell.X, g.cell.Y)
}

// CellAt returns the cell at a point of the scene that was drawn for room.
func (s *Scoreboard) CellAt(point, room scene.Point) (Cell, bool) {
	g := s.grid(room)
	inside := point.Sub(g.origin)
	at := Cell{Attack: int(inside.Y / g.cell.Y), Scheme: int(inside.X / g.cell.X)}
	return at, inside.X >= 0 && inside.Y >= 0 && at.Attack < len(s.Attacks) && at.Scheme < len(s.Schemes)
}

// Scene draws the scoreboard. It takes more room if it must.
func (s *Scoreboard) Scene(room scene.Point, palette scene.Palette) scene.Scene {
	g := s.grid(room)
	return scene.Scene{Size: g.size, Background: palette.Background, Draw: func(c *scene.Canvas) {
		s.paint(newPainter(c, film.Look{Palette: palette}), g, math.MaxInt)
	}}
}

// Whole draws all of the scoreboard, on white.
func (s *Scoreboard) Whole() scene.Scene { return s.Scene(s.usualRoom(), scene.Light()) }

func (s *Scoreboard) usualRoom() scene.Point {
	return scene.Pt(IdealWidth, 90+28*float64(len(s.Attacks)))
}

// Titled is [Scoreboard.Whole] between its title and legend, for a picture that stands alone.
func (s *Scoreboard) Titled() scene.Scene {
	g := s.grid(s.usualRoom())
	g.origin.Y += captionBand
	return captioned(g.size, s.Title, ScoreboardLegend, func(p *painter) { s.paint(p, g, math.MaxInt) })
}

// paint draws the board with so many of its cells filled in, column by column.
func (s *Scoreboard) paint(p *painter, g grid, filled int) {
	label := func(row int, text string, st style) {
		p.write(text, scene.Pt(g.origin.X-12, g.box(Cell{Attack: row}).Middle().Y), st.aligned(scene.Right), 0)
	}
	for row, attack := range s.Attacks {
		ink := p.about(append([]string{attack}, s.Schemes...)...).Text
		label(row, attack, style{Font: scene.Font{Size: g.letters}, Colour: ink})
	}
	label(len(s.Attacks), "Attacks that worked", p.bold(g.letters, p.Text))
	size := scene.Clamp(g.cell.X/5.6, smallSize, headSize+1)
	for column, scheme := range s.Schemes {
		lines, ink := strings.SplitN(scheme, " ", 2), p.about(append([]string{scheme}, s.Attacks...)...).Text
		for i, line := range lines {
			at := scene.Pt(g.box(Cell{Scheme: column}).Middle().X, g.origin.Y+5-18*float64(len(lines)-i))
			p.write(line, at, p.bold(size, ink).centred(), g.cell.X-2)
		}
		s.paintColumn(p, g, column, filled-column*len(s.Attacks))
	}
	if s.Selected != nil {
		p.Stroke(scene.Box{Rect: g.box(*s.Selected), Radius: 6}, scene.Pen{Colour: p.Text, Width: 2})
	}
}

func (s *Scoreboard) paintColumn(p *painter, g grid, column, filled int) {
	var run, lost int
	for row, attack := range s.Attacks {
		var score Score
		if row < filled {
			score = s.Scores[Cell{row, column}]
		}
		if score.Outcome != Unknown {
			run++
		}
		if score.Outcome == Ran {
			lost++
		}
		q, box := p.about(attack, s.Schemes[column]), g.box(Cell{row, column})
		q.score(score, box.Grown(-min(g.cell.Y/14, 2)))
		if len(s.Schemes) == 1 {
			at, text := scene.Pt(box.Max.X+12, box.Middle().Y), style{Font: scene.Font{Size: g.letters}, Colour: q.Text}
			q.write(score.Why, at, text, g.size.X-at.X-4)
		}
	}
	if run > 0 {
		below, size := g.box(Cell{len(s.Attacks), column}).Middle(), min(g.letters*1.1, g.cell.X/4.6)
		ink := p.about(append([]string{s.Schemes[column]}, s.Attacks...)...).Text
		p.write(fmt.Sprintf("%d of %d", lost, run), below, p.bold(size, ink).centred(), 0)
	}
}

func (p *painter) score(score Score, box scene.Rect) {
	room := box.Max.Sub(box.Min)
	size := scene.Clamp(min(room.X/4.7, room.Y/2), smallSize, largeSize)
	fill, words := p.panel(), p.small()
	switch score.Outcome {
	case Ran:
		fill, words = p.Ink(attacker), p.bold(size, p.Background)
	case Refused:
		fill, words = p.Wash(held), style{Font: scene.Font{Size: size}, Colour: p.Ink(held)}
	case Unknown:
	}
	p.Fill(scene.Box{Rect: box, Radius: 5}, fill)
	p.write(score.Words, box.Middle(), words.centred(), room.X-2)
}

// Film fills the board in, scheme by scheme. Its spots are the schemes and the attacks, by their names on it.
func (s *Scoreboard) Film() film.Film {
	cells := len(s.Attacks) * len(s.Schemes)
	length := min(shortestFilm+time.Duration(cells)*100*time.Millisecond, longestFilm)
	return film.Film{Length: length, Frame: func(at time.Duration, look film.Look) film.Frame {
		g, filled := s.grid(look.Room), int(film.Share(at, 0, length)*float64(cells))
		frame := frameOf(look, func(p *painter) { s.paint(p, g, filled) })
		frame.Clock = fmt.Sprintf("%d of %d attacks", filled, cells)
		for column, scheme := range s.Schemes {
			box := g.box(Cell{Scheme: column})
			box.Min.Y, box.Max.Y = g.origin.Y-40, g.origin.Y-2
			frame.Spots = append(frame.Spots, film.Spot{Name: scheme, Box: box})
		}
		for row, attack := range s.Attacks {
			box := g.box(Cell{Attack: row})
			box.Min.X, box.Max.X = g.origin.X-namesWidth*g.letters+2, g.origin.X-6
			frame.Spots = append(frame.Spots, film.Spot{Name: attack, Box: box, Colour: attacker})
		}
		return frame
	}}
}
