package stage

import (
	"slices"
	"time"

	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// A route is a way through the machine.
type route uint8

const (
	toPlace    route = iota // from the door
	toWorker                // from a place, or straight from the door
	toServed                // from a worker
	bounced                 // from the door to the bin of those turned away
	displaced               // from a place to that bin
	toTimedOut              // from a place
	backRound               // from the bins to those who are arriving
	routes
)

// nowhere stands for a place or a worker that is not drawn singly.
const nowhere = -1

// A move is a request on its way.
type move struct {
	Request
	route         route
	place, worker int
	began         time.Duration
	waited        bool // it had a place, though that may not have been drawn
	gone          bool
	afar          bool // it was not seen coming, so it has yet to walk to the door
}

func (mv move) progress(clock time.Duration) float64 {
	length := [routes]time.Duration{
		toPlace: 450, toWorker: 250, toServed: 350, bounced: 800, displaced: 800, toTimedOut: 550, backRound: 1400,
	}[mv.route] * time.Millisecond
	if mv.afar {
		length += 300 * time.Millisecond
	}
	return float64(clock-mv.began) / float64(length)
}

func placeOf(places []Request, r Request) int {
	return slices.IndexFunc(places, func(other Request) bool { return other.Number == r.Number })
}

func workerOf(workers []worker, r Request) int {
	return slices.IndexFunc(workers, func(w worker) bool { return w.Number == r.Number })
}

// begin turns what was heard into moves, given who had the places and the workers before.
func (m *Machine) begin(places []Request, workers []worker) {
	const headway = 90 * time.Millisecond
	var under [routes]int
	var latest [routes]time.Duration
	for _, mv := range m.moves {
		under[mv.route]++
		latest[mv.route] = mv.began
	}
	add := func(mv move) {
		if under[mv.route] >= mostOfAKind && m.clock-latest[mv.route] < headway {
			return
		}
		if mv.route != backRound { // which is the client's way, and not the request's
			m.moves = slices.DeleteFunc(m.moves, func(earlier move) bool {
				return earlier.Number == mv.Number && earlier.route != backRound
			})
		}
		mv.began, latest[mv.route] = m.clock, m.clock
		under[mv.route]++
		m.moves = append(m.moves, mv)
	}
	for at, w := range workers {
		if w.Number != 0 && m.workers != nil && workerOf(m.workers, w.Request) == nowhere {
			add(move{Request: w.Request, route: toServed, worker: at, gone: m.state.gone(w.Request)})
		}
	}
	for _, e := range m.heard {
		r := Plain(e.Request)
		mv := move{Request: r, place: placeOf(places, r), worker: workerOf(m.workers, r), waited: e.At > r.Arrived}
		mv.gone = m.state.Clients.Patience > 0 && e.At-r.Arrived > m.state.Clients.Patience
		unseen := m.state.Coming == nil
		switch e.Kind {
		case sim.Arrived:
			mv.route, mv.place, mv.afar = toPlace, placeOf(m.places, r), unseen
			if mv.place == nowhere && m.places != nil {
				continue // it has left already
			}
		case sim.Started:
			mv.route, mv.afar = toWorker, unseen && !mv.waited
		case sim.Rejected:
			mv.route, mv.afar = bounced, unseen
		case sim.Displaced:
			mv.route = displaced
		case sim.TimedOut:
			mv.route = toTimedOut
		case sim.WillRetry:
			mv.route, mv.gone = backRound, false
		default:
			continue
		}
		add(mv)
	}
}

// path returns the way that a move takes.
func (l layout) path(mv move) (path scene.Polyline) {
	// A request whose place is not drawn is seen only outside the places.
	via := func(edge scene.Point) scene.Point {
		if mv.place == nowhere || mv.place >= l.places.count {
			return edge
		}
		return l.places.at(mv.place)
	}
	entrance, exit := scene.Pt(l.queue.Min.X, l.door.Y), scene.Pt(l.queue.Max.X, l.door.Y)
	down := func(bin scene.Rect) scene.Polyline {
		return append(scene.Polyline{via(l.chute(bin)[0])}, l.chute(bin)...)
	}
	if mv.afar {
		path = scene.Polyline{l.approach(1, spread(mv.Number))}
	}
	switch mv.route {
	case toPlace:
		return append(path, l.door, entrance, via(entrance))
	case toWorker:
		if !mv.waited {
			path = append(path, l.door)
		}
		path = append(path, via(exit), l.worker(mv.worker))
		if mv.worker == nowhere { // it will not be seen to end
			path = append(path, l.servedMouth())
		}
		return path
	case toServed:
		return scene.Polyline{l.worker(mv.worker), l.servedMouth()}
	case bounced:
		return append(path, l.bounce()...)
	case displaced:
		return down(l.turnedAway)
	case toTimedOut:
		return down(l.timedOut)
	}
	return l.wayBack()
}

// along returns the point that is a share of the way along a path.
func along(path scene.Polyline, share float64) scene.Point {
	var left float64
	for i := 1; i < len(path); i++ {
		left += share * path[i].Sub(path[i-1]).Length()
	}
	for i := 1; i < len(path); i++ {
		length := path[i].Sub(path[i-1]).Length()
		if left < length {
			return path[i-1].Toward(path[i], left/length)
		}
		left -= length
	}
	return path[len(path)-1]
}

// spread scatters numbers from -1 to 1, each always to the same spot.
func spread(n uint64) float64 {
	n = (n ^ n>>29) * 0x9e3779b97f4a7c15
	return float64(n>>11)/(1<<52) - 1
}
