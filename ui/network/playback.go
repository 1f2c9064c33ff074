package network

import (
	"context"
	"time"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/election/stage"
	"github.com/trustbench/trustbench/netsim/topology"
)

// vote is an election that net elect has run: what it takes to run it again,
// and what came of it.
type vote struct {
	graph     *topology.Graph
	config    sim.Config
	recording *stage.Recording // nil until one has been made
	messages  int64
	bestHops  float64 // the least mean hops of any node; 0 if the network is in parts, or changes
	charts    []chart.Chart
	outcome   command.Outcome // for the headline
}

func voteOf(o command.Outcome, r *netcmd.ElectResult) vote {
	v := vote{
		graph: r.Graph, config: r.Config, recording: r.Recording, messages: r.Messages,
		charts: r.View().Charts, outcome: o,
	}
	if r.Placement != nil && len(r.Components) == 1 && len(r.Config.Kills)+len(r.Config.Cuts) == 0 {
		v.bestHops = r.Placement.BestMeanHops
	}
	return v
}

// brief reports whether the vote can be played from start to end within a frame or two. Silent ticks cost nothing.
func (v vote) brief() bool { return v.messages+int64(v.graph.Len()) < 50_000 }

// playback is a vote at one moment. The simulator is deterministic, so its messages are those that gave the result.
type playback struct {
	vote
	*stage.Replay
	sim *sim.Sim
}

// newPlayback returns a playback at a tick of the vote, or at its end if that comes first.
func newPlayback(ctx context.Context, v vote, at election.Tick) (*playback, error) {
	if v.recording == nil {
		ended, err := stage.Record(ctx, v.graph, v.config, nil)
		if err != nil {
			return nil, err
		}
		v.recording = ended.Recording
		if at >= ended.Timeline().End {
			return &playback{v, ended, ended.Sim()}, nil
		}
	}
	replay, err := v.recording.At(ctx, at)
	if err != nil {
		return nil, err
	}
	return &playback{v, replay, replay.Sim()}, nil
}

func (p *playback) done() bool { return p.sim.Done() }

// remains returns what kills and cuts have left of the network. It is nil
// before the first of them, and for a nil playback.
func (p *playback) remains() *topology.Graph {
	if p == nil || p.sim.Network() == p.graph {
		return nil
	}
	return p.sim.Network()
}

// play advances by a stretch of real time, and works for at most about one frame.
func (p *playback) play(elapsed time.Duration, speed float64, now func() time.Time) {
	const longestLeap, longestWork = 250 * time.Millisecond, 20 * time.Millisecond
	deadline := now().Add(longestWork)
	p.Advance(min(elapsed, longestLeap).Seconds()*speed*p.Pace(), func() bool { return now().After(deadline) })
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
