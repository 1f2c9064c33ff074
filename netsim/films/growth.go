package films

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election/sweep"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/generate"
)

// column is one size of a sweep.
type column struct {
	sweep.Row
	network *Network // the first of that size; nil if it is too large to draw
	path    []int32  // between two nodes that are as far apart as any
}

// Growth sets a few of a sweep's sizes side by side: a network of each with the way across it, and
// the time and messages beside what growth in proportion would be. spec gives the network of a size.
func Growth(ctx context.Context, rows []sweep.Row, spec func(nodes int) generate.Spec) (film.Film, error) {
	const mostColumns, length = 4, 6 * time.Second
	columns := make([]column, min(len(rows), mostColumns))
	for i := range columns {
		row := rows[i*(len(rows)-1)/max(1, len(columns)-1)]
		var err error
		if columns[i], err = newColumn(ctx, row, spec(row.Nodes)); err != nil {
			return film.Film{}, err
		}
	}
	return film.Film{Length: length, Frame: func(at time.Duration, look film.Look) film.Frame {
		return growthFrame(columns, film.Share(at, 0, length-time.Second/2), look)
	}}, nil
}

func newColumn(ctx context.Context, row sweep.Row, spec generate.Spec) (column, error) {
	const mostNodes, mostLinks = 2000, 20_000
	if row.Nodes > mostNodes || row.Links.Max > mostLinks {
		return column{Row: row}, nil
	}
	g, err := spec.Graph()
	if err != nil {
		return column{}, err
	}
	s, err := picture.Scene(ctx, g)
	if err != nil {
		return column{}, err
	}
	for i := range s.Nodes {
		s.Nodes[i].Label, s.Nodes[i].Shape, s.Nodes[i].Marks = "", draw.Circle, 0
	}
	return column{row, NewNetwork(g, s), longestPath(g)}, nil
}

// longestPath returns the longest of the shortest paths of g.
func longestPath(g *topology.Graph) []int32 {
	hops, queue := make([]int32, g.Len()), make([]int32, g.Len())
	farthest := func(from int32) int32 { return queue[g.CountHops(from, hops, queue[:0])-1] }
	var start, most int32
	for node := range int32(g.Len()) {
		if end := farthest(node); hops[end] > most {
			start, most = node, hops[end]
		}
	}
	path := []int32{farthest(start)}
	for at := path[0]; at != start; at = path[len(path)-1] {
		next := g.Neighbours(at)
		path = append(path, next[slices.IndexFunc(next, func(n int32) bool { return hops[n] == hops[at]-1 })])
	}
	return path
}

// growthFrame draws the columns when a share of the longest election has passed.
func growthFrame(columns []column, passed float64, look film.Look) film.Frame {
	const gutter, margin, heading, line, gauge = 112, 16, 34, 28, 56
	width, longest := (look.Room.X-gutter-margin)/float64(len(columns)), 0.0
	for _, c := range columns {
		longest = max(longest, c.MeanTicks())
	}
	across, gauges := look.Room.Y-2*gauge-2*line, look.Room.Y-2*gauge-line
	layers := []layer{{draw: func(c *scene.Canvas) {
		write := func(words string, y float64, font scene.Font) {
			c.Write(scene.Text{String: words, At: scene.Pt(margin, y), Font: font, Colour: look.Palette.Text})
		}
		bold := scene.Font{Size: 17, Style: scene.Bold}
		write("Across", across+line/2, bold)
		write("Time", gauges+gauge/2, bold)
		write("Messages", gauges+1.5*gauge, bold)
		c.Write(scene.Text{
			String: "Dashed: in step with the number of nodes", At: scene.Pt(gutter, look.Room.Y-line/2),
			Font: scene.Font{Size: 14}, Colour: look.Palette.Faint,
		})
	}}}
	measures := []measure{{sweep.Row.MeanTicks, " ticks", draw.Blue}, {sweep.Row.MeanMessages, "", draw.Green}}
	var spots []film.Spot
	for i, c := range columns {
		left, done := gutter+float64(i)*width, min(1, passed*longest/max(c.MeanTicks(), 1))
		if passed == 1 {
			done = 1
		}
		palette, name := look.Palette, count(c.Nodes, "node")
		if !look.Lit(name) {
			palette = look.Dimmed()
		}
		spots = append(spots, film.Spot{Name: name, Box: scene.Rt(left, 2, width-margin, across), Colour: draw.Blue})
		layers = append(layers, band{words: name}.layer(scene.Rt(left, 4, width-margin, heading-4), palette))
		if c.network != nil {
			hops := int(done * float64(len(c.path)-1))
			area := scene.Rt(left, heading, width-margin, across-heading)
			layers = append(layers, c.network.layer(film.Look{Palette: palette}, area, c.paintPath(hops)))
			if passed > 0 {
				under := scene.Rt(left, across, width-margin, line)
				layers = append(layers, band{words: count(hops, "hop")}.layer(under, palette))
			}
		}
		for k, m := range measures {
			area := scene.Rt(left, gauges+float64(k)*gauge, width-margin, gauge)
			layers = append(layers, m.layer(columns, i, done, area, palette))
		}
	}
	layers[0].spots = spots
	return frameOf(look, "", layers...)
}

func (c column) paintPath(hops int) func(*draw.Scene) {
	return func(s *draw.Scene) {
		s.Radius = scene.Clamp(0.4*s.Spacing, 1.2, 2.9)
		for i := range hops {
			s.Routes = append(s.Routes, draw.Link{From: c.path[i], To: c.path[i+1], Colour: draw.Blue, Bold: true})
			s.Nodes[c.path[i]].Colour, s.Nodes[c.path[i+1]].Colour = draw.Blue, draw.Blue
		}
	}
}

// measure is a row of bars.
type measure struct {
	of     func(sweep.Row) float64
	unit   string
	colour draw.Colour
}

// layer draws a column's bar, of which a share is done, within the outline of growth in proportion.
func (m measure) layer(columns []column, i int, done float64, area scene.Rect, palette scene.Palette) layer {
	first, last := columns[0], columns[len(columns)-1]
	times := func(c column) float64 { return m.of(c.Row) / max(m.of(first.Row), 1) }
	linear := func(c column) float64 { return float64(c.Nodes) / float64(first.Nodes) }
	// There is always room for some more than linear growth, so that the scale seldom depends on the outcome.
	most := 1.25 * linear(last)
	for _, c := range columns {
		if done > 0 {
			most = max(most, times(c))
		}
	}
	bar := func(multiple float64) scene.Box {
		return scene.Box{Rect: scene.Rt(area.Min.X, area.Min.Y+28, (area.Max.X-area.Min.X)*multiple/most, 22)}
	}
	return layer{draw: func(c *scene.Canvas) {
		if done > 0 {
			c.Fill(bar(done*times(columns[i])), palette.Inks[m.colour])
			words := figure(int64(math.Round(done*m.of(columns[i].Row)))) + m.unit
			if done == 1 && i > 0 {
				words += fmt.Sprintf("  ×%.1f", times(columns[i]))
			}
			c.Write(scene.Text{
				String: words, At: area.Min.Add(scene.Pt(0, 15)), MaxWidth: area.Max.X - area.Min.X,
				Font: scene.Font{Size: 18, Style: scene.Bold}, Colour: palette.Text,
			})
		}
		c.Stroke(bar(linear(columns[i])), scene.Pen{Colour: palette.Text, Width: 1.5, Dash: 4})
	}}
}
