// Package trace reads a record of real requests, and plays it to a simulator.
//
// Start with [Read], which takes an access log in common or combined format, or
// a table with a time column. It keeps a few bytes of each request. [Trace.Play]
// then gives a [sim.Source] as often as it is asked.
package trace

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// A Format is the way a trace is written.
type Format string

// The formats that [Read] tells apart.
const (
	Common   Format = "common"
	Combined Format = "combined"
	CSV      Format = "csv"
)

// A Stamp is the moment of a request that the time on its line records.
type Stamp string

// The moments that servers stamp.
const (
	Start Stamp = "start"
	End   Stamp = "end" // the request arrived earlier, by the total time that it took
)

// A Trace holds requests in order of time. It never changes, so any number of
// goroutines may play it.
type Trace struct {
	Format Format
	Stamp  Stamp // End if any line's is
	// Grain is a second if every time is a whole second, a minute if none has
	// seconds at all, and otherwise 0.
	Grain        time.Duration
	MeanService  time.Duration // 0 if it was read without service times
	Skipped      int           // lines that could not be read
	FirstSkipped *LineError    // the first of them

	runs        []run
	count       int
	first, last time.Duration // since 1970
	timed       bool          // whether the records have service times
}

// Len returns the number of requests, which is at least 1.
func (t *Trace) Len() int { return t.count }

// Start returns the earliest arrival. A trace with no dates begins in 1970.
func (t *Trace) Start() time.Time { return time.Unix(0, int64(t.first)).UTC() }

// Span returns the time from the earliest arrival to the latest.
func (t *Trace) Span() time.Duration { return t.last - t.first }

// Playback says how to play a trace.
type Playback struct {
	Speed   float64     // 2 makes requests arrive twice as fast; their service takes as long as before
	Service sim.Service // for a trace that was read without service times
	Seed    uint64
}

// Length returns a time after which no request arrives, at the given speed.
func (t *Trace) Length(speed float64) time.Duration {
	return time.Duration(float64(t.Span()+t.Grain) / speed)
}

// Play returns the trace's arrivals, from time 0. The seed places them within
// the [Trace.Grain] that their stamps leave open. An error is a [*scheduling.SettingError].
func (t *Trace) Play(p Playback) (sim.Source, error) {
	err := cmp.Or(
		scheduling.Require(0.001 <= p.Speed && p.Speed <= 1e9, "speed", "must be from 0.001 to 1,000,000,000"),
		scheduling.Require(float64(t.Span()+t.Grain)/p.Speed < float64(sim.Forever), "speed", "would make this trace last more than 292 years"),
	)
	if err != nil {
		return nil, err
	}
	if err := p.Service.Validate(); err != nil && !t.timed {
		return nil, err
	}
	return &player{Playback: p, trace: t, ahead: newMerge(t.runs), random: rand.New(rand.NewPCG(p.Seed, p.Seed))}, nil
}

type player struct {
	Playback
	trace  *Trace
	random *rand.Rand
	ahead  *merge   // with later stamps than the current one
	due    []record // what is left of the current stamp
	spread []record // the room behind due, used again for each stamp
	late   []record // the end of spread, which those ahead may yet overtake
}

// Next implements [sim.Source].
func (p *player) Next() (sim.Arrival, bool) {
	for len(p.due) == 0 {
		switch {
		case p.ahead.Len() == 0:
			return sim.Arrival{}, false
		case p.trace.Stamp == End && p.trace.Grain > 0:
			p.nextGrain()
		default:
			p.nextStamp()
		}
	}
	r := p.due[0]
	p.due = p.due[1:]
	service := time.Duration(float64(r.micros)*float64(time.Microsecond) + 0.5)
	if !p.trace.timed {
		service = p.Service.Draw(p.random)
	}
	at := time.Duration(float64(r.at-p.trace.first) / p.Speed)
	return sim.Arrival{At: at, Class: int(r.class), Service: service}, true
}

func (p *player) nextStamp() {
	p.spread = append(p.spread[:0], p.ahead.take())
	for p.ahead.Len() > 0 && p.ahead.peek().at == p.spread[0].at {
		p.spread = append(p.spread, p.ahead.take())
	}
	if p.due = p.spread; len(p.due) == 1 {
		return
	}
	if p.trace.Grain == 0 { // a true tie, which no class should always win
		p.random.Shuffle(len(p.due), func(i, j int) { p.due[i], p.due[j] = p.due[j], p.due[i] })
		return
	}
	for i := range p.due {
		p.due[i].at += time.Duration(p.random.Int64N(int64(p.trace.Grain)))
	}
	slices.SortFunc(p.due, compareRecords)
}

// nextGrain is nextStamp for starts that were worked out from rounded ends. Each
// is the earliest that its stamp allows, and may be up to a grain later, so the
// stretches that they are spread over overlap.
func (p *player) nextGrain() {
	p.spread = append(p.spread[:0], p.late...)
	for end := p.ahead.peek().at + p.trace.Grain; p.ahead.Len() > 0 && p.ahead.peek().at < end; {
		r := p.ahead.take()
		r.at += time.Duration(p.random.Int64N(int64(p.trace.Grain)))
		p.spread = append(p.spread, r)
	}
	slices.SortFunc(p.spread, compareRecords)
	settled := len(p.spread)
	if p.ahead.Len() > 0 {
		settled, _ = slices.BinarySearchFunc(p.spread, p.ahead.peek(), compareRecords)
	}
	p.due, p.late = p.spread[:settled], p.spread[settled:]
}
