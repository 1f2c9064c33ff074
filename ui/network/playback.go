package network

import (
	"context"
	"math"
	"time"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
)

// vote is an election that net elect has run: what it takes to run it again,
// and what came of it.
type vote struct {
	graph    *topology.Graph
	config   sim.Config
	ticks    election.Tick
	messages int64
	winner   election.NodeID // of the largest component; election.Nobody if that is no node
	charts   []chart.Chart
	outcome  command.Outcome // for the headline
}

func voteOf(o command.Outcome, r *netcmd.ElectResult) vote {
	v := vote{
		graph: r.Graph, config: r.Config, ticks: r.Ticks, messages: r.Messages, winner: election.Nobody,
		charts: r.View().Charts, outcome: o,
	}
	if len(r.Components) > 0 && r.Components[0].Leader != nil {
		if i, ok := r.Graph.Index(*r.Components[0].Leader); ok {
			v.winner = i
		}
	}
	return v
}

// brief reports whether the vote can be played from start to end within a frame or two.
func (v vote) brief() bool { return v.messages+int64(v.ticks)+int64(v.graph.Len()) < 50_000 }

// playback runs a vote again on the simulator, slowly enough to watch. The
// simulator is deterministic, so these are the messages that gave the result,
// and going back in time is playing from the start to an earlier tick.
type playback struct {
	vote
	sim      *sim.Sim
	clock    float64           // in ticks; its whole part is the simulator's
	leaders  []election.NodeID // once the run is done; phantoms are left out
	log      messageLog
	colours  colours
	outvoted bool // some node backs a candidate that has no colour
}

// newPlayback returns a playback at a tick of the vote, or at its end if that comes first.
func newPlayback(ctx context.Context, v vote, at election.Tick) (*playback, error) {
	s, err := sim.New(v.graph, v.config)
	if err != nil {
		return nil, err
	}
	p := &playback{vote: v, sim: s, colours: newColours(v.winner)}
	s.Follow(p.log.add)
	if at >= v.ticks {
		err = s.Run(ctx, nil)
	}
	for ; err == nil && s.Now() < at && !s.Done(); err = ctx.Err() {
		s.Step()
	}
	if err != nil {
		return nil, err
	}
	p.clock = float64(s.Now()) + midway
	p.noteLeaders()
	return p, nil
}

// midway is where in a tick a playback rests: a message that has just been sent
// is by then clear of its sender.
const midway = 0.5

func (p *playback) done() bool { return p.sim.Done() }

// remains returns what kills and cuts have left of the network. It is nil
// before the first of them, and for a nil playback.
func (p *playback) remains() *topology.Graph {
	if p == nil || p.sim.Network() == p.graph {
		return nil
	}
	return p.sim.Network()
}

// pace is the ticks to a second at normal speed: slow enough to follow one
// message, unless the run would then outlast anyone's patience.
func (p *playback) pace() float64 {
	const leisurely, longestSeconds = 10, 20
	return max(leisurely, float64(p.ticks)/longestSeconds)
}

// advance moves the clock on. It stops short once tired says so, which slows a
// large election down rather than freezing the window.
func (p *playback) advance(ticks float64, tired func() bool) {
	p.clock += ticks
	for float64(p.sim.Now()+1) <= p.clock && !p.done() {
		p.sim.Step()
		if p.done() || tired() {
			p.clock = float64(p.sim.Now())
			p.noteLeaders()
		}
	}
}

// play advances by a stretch of real time, and works for at most about one frame.
func (p *playback) play(elapsed time.Duration, speed float64, now func() time.Time) {
	const longestLeap, longestWork = 250 * time.Millisecond, 20 * time.Millisecond
	deadline := now().Add(longestWork)
	p.advance(min(elapsed, longestLeap).Seconds()*speed*p.pace(), func() bool { return now().After(deadline) })
}

// step plays one tick.
func (p *playback) step() {
	p.clock = math.Floor(p.clock)
	p.advance(1+midway, func() bool { return false })
}

func (p *playback) noteLeaders() {
	if !p.done() {
		return
	}
	for _, c := range p.sim.Outcome().Components {
		if c.Leader != election.Nobody && !election.IsPhantom(p.graph, c.Leader) {
			p.leaders = append(p.leaders, c.Leader)
		}
	}
}

// curves returns the vote's charts as far as the present, on axes that stay still.
func (p *playback) curves() []chart.Chart {
	now := float64(p.sim.Now())
	var charts []chart.Chart
	for _, c := range p.charts {
		whole := c.Series
		c.Series = nil
		for _, s := range whole {
			past := make([]chart.Point, 0, len(s.Points)+1)
			for _, point := range s.Points {
				c.X.Max, c.Y.Max = max(c.X.Max, point.X), max(c.Y.Max, point.Y)
				if point.X <= now {
					past = append(past, point)
				}
			}
			if len(past) > 0 && len(past) < len(s.Points) { // a value holds until the next
				past = append(past, chart.Point{X: now, Y: past[len(past)-1].Y})
			}
			s.Points = past
			c.Series = append(c.Series, s)
		}
		charts = append(charts, c)
	}
	return charts
}
