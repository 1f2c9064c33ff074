package stage

import (
	"fmt"
	"strings"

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
}

// A grid is a scoreboard's layout.
type grid struct {
	origin, cell scene.Point // of the first cell; of each
	size         scene.Point
}

func (s *Scoreboard) grid(room scene.Point) grid {
	const names, heads, leastColumn, mostColumn, leastRow, mostRow = 262, 50, 70, 150, 22, 44
	columns, rows := float64(len(s.Schemes)), float64(len(s.Attacks)+1) // the last has the counts
	cell := scene.Pt(
		scene.Clamp((room.X-names-margin)/columns, leastColumn, mostColumn),
		scene.Clamp((room.Y-heads-margin/2)/rows, leastRow, mostRow))
	size := scene.Pt(names+columns*cell.X+margin, heads+rows*cell.Y+margin/2)
	return grid{scene.Pt(names+max(room.X-size.X, 0)/2, heads), cell, scene.Pt(max(size.X, room.X), max(size.Y, room.Y))}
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
		s.paint(&painter{Canvas: c, Palette: palette}, g)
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
	return captioned(g.size, s.Title, ScoreboardLegend, func(p *painter) { s.paint(p, g) })
}

func (s *Scoreboard) paint(p *painter, g grid) {
	name := style{Font: scene.Font{Size: bodySize}, Colour: p.Text}.aligned(scene.Right)
	label := func(row int, text string, s style) {
		p.write(text, scene.Pt(g.origin.X-12, g.box(Cell{Attack: row}).Middle().Y), s, 0)
	}
	for row, attack := range s.Attacks {
		label(row, attack, name)
	}
	label(len(s.Attacks), "Attacks that worked", p.bold(bodySize, p.Text).aligned(scene.Right))
	for column, scheme := range s.Schemes {
		lines := strings.SplitN(scheme, " ", 2)
		for i, line := range lines {
			at := scene.Pt(g.box(Cell{Scheme: column}).Middle().X, g.origin.Y+3-16*float64(len(lines)-i))
			p.write(line, at, p.bold(bodySize, p.Text).centred(), g.cell.X-2)
		}
		s.paintColumn(p, g, column)
	}
	if s.Selected != nil {
		p.Stroke(scene.Box{Rect: g.box(*s.Selected), Radius: 6}, scene.Pen{Colour: p.Text, Width: 2})
	}
}

func (s *Scoreboard) paintColumn(p *painter, g grid, column int) {
	var run, lost int
	for row := range s.Attacks {
		score := s.Scores[Cell{row, column}]
		fill, words := p.panel(), p.small()
		switch score.Outcome {
		case Ran:
			lost++
			fill, words = p.Ink(attacker), p.bold(smallSize+0.5, p.Background)
		case Refused:
			fill, words.Colour = p.Wash(held), p.Ink(held)
		case Unknown:
		}
		if score.Outcome != Unknown {
			run++
		}
		box := g.box(Cell{row, column}).Grown(-2)
		p.Fill(scene.Box{Rect: box, Radius: 5}, fill)
		p.write(score.Words, box.Middle(), words.centred(), g.cell.X-6)
	}
	if run > 0 {
		below := g.box(Cell{len(s.Attacks), column}).Middle()
		p.write(fmt.Sprintf("%d of %d", lost, run), below, p.bold(bodySize, p.Text).centred(), 0)
	}
}
