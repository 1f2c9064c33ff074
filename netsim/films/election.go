package films

import (
	"context"
	"math"
	"runtime"
	"slices"
	"sort"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/election/stage"
)

// Election is a vote to be filmed.
type Election struct {
	Network *Network
	Config  sim.Config
	// Recording is that of the same network and Config. If it is nil, the election is held once more to make it.
	Recording *stage.Recording
	Title     string            // says what is set up, such as the rules
	Centre    election.NodeID   // the best-placed node at the end, or election.Nobody
	Tied      []election.NodeID // those that lose to the leader only by lot

	compared bool // with another, so that its leader's mean hops matter
}

// Film holds the election again, and shows its messages on their way.
func (e Election) Film(ctx context.Context) (film.Film, error) {
	r, err := e.shoot(ctx)
	if err != nil {
		return film.Film{}, err
	}
	return film.Film{
		Length: r.length, Marks: r.marks(), When: r.when,
		Frame: func(at time.Duration, look film.Look) film.Frame {
			s := r.at(at)
			frame := e.Network.over(s.band, look, s.paint)
			if frame.Clock = "tick " + figure(s.tick); at > 0 { // how long it takes is part of the outcome
				frame.Clock += " of " + figure(r.shots[len(r.shots)-1].tick)
			}
			return frame
		},
	}, nil
}

// SideBySide plays elections beside each other, each under its title.
func SideBySide(ctx context.Context, elections ...Election) (film.Film, error) {
	var f film.Film
	reels := make([]reel, len(elections))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, e := range elections {
		e.compared = true
		group.Go(func() (err error) {
			reels[i], err = e.shoot(ctx)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return f, err
	}
	for _, r := range reels {
		if r.length > f.Length {
			f.Length, f.Marks = r.length, r.marks()
		}
	}
	f.Frame = func(at time.Duration, look film.Look) film.Frame {
		const titleHeight = 30
		var layers []layer
		width := look.Room.X / float64(len(elections))
		for i, e := range elections {
			s, left := reels[i].at(at), float64(i)*width
			above, below := split(scene.Rt(left, titleHeight, width, look.Room.Y-titleHeight))
			tally := band{shares: s.band.shares, total: s.band.total}
			layers = append(layers, e.Network.layer(look, above, s.paint), tally.layer(below, look.Palette),
				band{words: e.Title}.layer(scene.Rt(left, 4, width, titleHeight-4), look.Palette))
		}
		return frameOf(look, "", layers...)
	}
	return f, nil
}

// reel is an election as shots, evenly spaced in time. The simulator cannot go back, and a large
// election takes many seconds to hold, so a film that held it while it played could not be scrubbed.
type reel struct {
	length time.Duration
	shots  []shot // the first is the set-up, and the last the outcome
}

func (r reel) at(at time.Duration) *shot {
	return &r.shots[int(film.Share(at, 0, r.length)*float64(len(r.shots)-1)+1e-6)]
}

func (r reel) timeOf(shot int) time.Duration {
	return r.length * time.Duration(shot) / time.Duration(len(r.shots)-1)
}

func (r reel) when(tick float64) time.Duration {
	return r.timeOf(sort.Search(len(r.shots)-1, func(i int) bool { return float64(r.shots[i].tick) >= tick }))
}

func (r reel) marks() (marks []film.Mark) {
	for i, s := range r.shots {
		for _, mark := range s.marks {
			mark.At = r.timeOf(i)
			marks = append(marks, mark)
		}
	}
	return marks
}

func (e Election) shoot(ctx context.Context) (reel, error) {
	// A large network gets fewer shots, which bounds the memory.
	const shotsASecond, fewestShots, budget = 60, 24, 1_000_000
	g, recording := e.Network.graph, e.Recording
	if recording == nil {
		ended, err := stage.Record(ctx, g, e.Config, nil)
		if err != nil {
			return reel{}, err
		}
		recording = ended.Recording
	}
	pace, err := e.pace(ctx, recording)
	if err != nil {
		return reel{}, err
	}
	replay, err := recording.At(ctx, 0)
	if err != nil {
		return reel{}, err
	}
	r := reel{length: pace.length()}
	shots := max(fewestShots, min(int(r.length.Seconds()*shotsASecond), budget/(1+g.Len()+g.Links())))
	camera, position := newCamera(e, replay), 0.0
	r.shots = append(r.shots, camera.setUp())
	for i := 1; i <= shots; i++ {
		next := pace.position(float64(i) / float64(shots))
		if i == shots {
			next++ // past the end, whatever has been lost to rounding
		}
		replay.Advance(next-position, func() bool { return ctx.Err() != nil })
		if err := ctx.Err(); err != nil {
			return reel{}, err
		}
		r.shots, position = append(r.shots, camera.shoot(i == shots)), next
	}
	return r, nil
}

// pace says how long each stretch of a timeline is watched for.
type pace struct {
	stretch float64   // the length of each on the timeline
	ends    []float64 // the second at which each ends, before the film is cut to length
}

// pace lingers where there are messages to read, and hurries through the elections before the last.
func (e Election) pace(ctx context.Context, recording *stage.Recording) (pace, error) {
	const reading, glancing, waiting, hurry, mostStretches = 0.25, 0.08, 0.02, 0.2, 2000
	timeline := recording.Timeline()
	if e.Network.graph.Len() > mostNamed {
		return pace{stretch: timeline.Length(), ends: []float64{8}}, nil
	}
	replay, err := recording.At(ctx, 0)
	if err != nil {
		return pace{}, err
	}
	var lastLoss election.Tick
	for _, event := range timeline.Events {
		if event.Kind == stage.Lost {
			lastLoss = event.At
		}
	}
	p, s, seconds := pace{stretch: max(1, timeline.Length()/mostStretches)}, e.Network.plain.Clone(), 0.0
	for range int(math.Ceil(timeline.Length()/p.stretch)) + 1 {
		replay.Paint(s, nil)
		worth := waiting
		said := func(p draw.Pill) bool { return !p.Hollow }
		if slices.ContainsFunc(s.Pills, said) || len(s.Bursts) > 0 {
			worth = reading
		} else if len(s.Pills)+len(s.Rings) > 0 {
			worth = glancing
		}
		if replay.Sim().Now() < lastLoss {
			worth = max(waiting, worth*hurry)
		} else if lastLoss > 0 && replay.Sim().Now() < lastLoss+4 { // the loss itself must be seen
			worth = reading
		}
		seconds += worth
		p.ends = append(p.ends, seconds)
		replay.Advance(p.stretch, func() bool { return ctx.Err() != nil })
	}
	return p, ctx.Err()
}

func (p pace) length() time.Duration {
	const shortest, longest = 4, 12
	seconds := scene.Clamp(p.ends[len(p.ends)-1], shortest, longest)
	return time.Duration(seconds * float64(time.Second)).Round(time.Millisecond)
}

// position returns the place on the timeline that is shown when a share of the film has passed.
func (p pace) position(share float64) float64 {
	second := share * p.ends[len(p.ends)-1]
	i, _ := slices.BinarySearch(p.ends, second)
	begins := 0.0
	if i > 0 {
		begins = p.ends[i-1]
	}
	return p.stretch * (float64(i) + (second-begins)/(p.ends[i]-begins))
}
