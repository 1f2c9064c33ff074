package stage

import (
	"fmt"
	"maps"
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
)

// A Load is a stream of requests, and what they were answered.
type Load struct {
	Clients  int
	Server   string
	Seconds  float64
	Statuses map[int]int // how many answers had each status; 0 is for no answer
}

const clientsSpot, serverSpot = "clients", "server"

// Film streams the requests, while a bar grows for each status. Only the totals were
// measured, so figures appear at the end. Its spots are clients and server.
func (l Load) Film() film.Film {
	return film.Film{Length: shortestFilm, Frame: func(at time.Duration, look film.Look) film.Frame {
		const side, width, height = 36, 200, 150
		top := 30 + (look.Room.Y-film.Height)/2
		clients, server := scene.Rt(side, top, width, height), scene.Rt(look.Room.X-side-width, top, width, height)
		share := film.Share(at, 0, shortestFilm)
		frame := frameOf(look, func(p *painter) {
			l.paintStream(p, clients, server, share)
			q := p.about(clientsSpot)
			q.Frame(clients, 10, q.Background, outline(q.Inks[customer]))
			name := english.Plural(l.Clients, "client", "")
			q.write(name, clients.Middle(), q.bold(largeSize, q.Ink(customer)).centred(), 0)
			q = p.about(serverSpot)
			q.Frame(server, 10, q.panel(), outline(q.Text))
			q.write("Server", server.Middle().Sub(scene.Pt(0, 12)), q.bold(largeSize, q.Text).centred(), 0)
			q.write(l.Server, server.Middle().Add(scene.Pt(0, 16)), q.small().centred(), width-8)
			if share > 0 {
				l.paintAnswers(p, scene.Rt(clients.Max.X, top+height+22, server.Min.X-clients.Max.X, 34), share)
			}
		})
		frame.Spots = []film.Spot{{Name: clientsSpot, Box: clients, Colour: customer}, {Name: serverSpot, Box: server}}
		return frame
	}}
}

func (l Load) paintStream(p *painter, from, to scene.Rect, share float64) {
	const mostLines, trips = 8, 7
	lines, dot := min(l.Clients, mostLines), p.Stamp(disc{}, 6)
	for i := range lines {
		y := from.Min.Y + (from.Max.Y-from.Min.Y)*(float64(i)+0.5)/float64(lines)
		start, end := scene.Pt(from.Max.X+8, y), scene.Pt(to.Min.X-8, y)
		p.Arrow(scene.Polyline{start, end}, scene.Pen{Colour: p.Link, Width: 1.5}, 9)
		_, way := math.Modf(share * (trips + float64(i)*math.Phi/3))
		dot.At(start.Toward(end, way), p.Inks[customer])
	}
}

// paintAnswers draws a bar for each of the commonest statuses, the first of them in a box.
func (l Load) paintAnswers(p *painter, box scene.Rect, share float64) {
	const mostBars, pitch = 3, 44
	statuses := slices.Sorted(maps.Keys(l.Statuses))
	slices.SortStableFunc(statuses, func(a, b int) int { return l.Statuses[b] - l.Statuses[a] })
	for i, status := range statuses[:min(len(statuses), mostBars)] {
		count, colour, y := l.Statuses[status], caution, box.Middle().Y+float64(i)*pitch
		if status >= http.StatusOK && status < http.StatusBadRequest {
			colour = customer
		}
		width := max((box.Max.X-box.Min.X)*share*float64(count)/float64(l.Statuses[statuses[0]]), 2)
		p.Fill(scene.Box{Rect: scene.Rt(box.Min.X, y-17, width, 34), Radius: 4}, p.Inks[colour])
		name := p.bold(headSize, p.Text).aligned(scene.Right)
		p.write(Answer{Status: status}.status(), scene.Pt(box.Min.X-10, y), name, box.Min.X-margin)
		if share == 1 {
			words := fmt.Sprintf("%s in %.1f s", humanize.Comma(int64(count)), l.Seconds)
			p.write(words, scene.Pt(box.Min.X+width+10, y), p.bold(largeSize, p.Ink(colour)), 0)
		}
	}
}
