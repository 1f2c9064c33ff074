package trace

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// Playback says how to play a trace.
type Playback struct {
	Speed float64 // 2 makes requests arrive twice as fast; their service takes as long as before
	// Service is needed unless [Trace.Timed]. It replaces the service times that
	// a format or [Options.Columns] gave, but not those of [Options.Service].
	Service sim.Service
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
		scheduling.Require(float64(t.Span()+t.Grain)/p.Speed < float64(sim.Forever), "speed",
			"would make this trace last more than 292 years"),
	)
	if err != nil {
		return nil, err
	}
	draws := !t.Timed() || !t.keepsService && p.Service != sim.Service{}
	if err := p.Service.Validate(); err != nil && draws {
		return nil, err
	}
	random := rand.New(rand.NewPCG(p.Seed, p.Seed))
	return readAhead(&player{Playback: p, trace: t, draws: draws, ahead: newMerge(t.runs), random: random}), nil
}

type player struct {
	Playback
	trace  *Trace
	draws  bool // whether service times are drawn, and not the trace's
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
		case p.trace.Stamp == End && p.trace.Grain > 0, p.trace.mixed:
			p.nextGrain()
		default:
			p.nextStamp()
		}
	}
	r := p.due[0]
	p.due = p.due[1:]
	service := fromMicros(r.micros)
	if p.draws {
		service = p.Service.Draw(p.random)
	} else if r.micros == untimed {
		service = p.trace.classMeans[r.class]
	}
	at := time.Duration(float64(r.at-p.trace.first) / p.Speed)
	return sim.Arrival{At: at, Class: int(r.class), Tenant: r.tenant, Service: service}, true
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
// stretches that they are spread over overlap. So do those of files that differ in grain.
func (p *player) nextGrain() {
	p.spread = append(p.spread[:0], p.late...)
	for end := p.ahead.peek().at + p.trace.Grain; p.ahead.Len() > 0 && p.ahead.peek().at < end; {
		grain := p.ahead.grain()
		r := p.ahead.take()
		if grain > 0 {
			r.at += time.Duration(p.random.Int64N(int64(grain)))
		}
		p.spread = append(p.spread, r)
	}
	slices.SortFunc(p.spread, compareRecords)
	settled := len(p.spread)
	if p.ahead.Len() > 0 {
		settled, _ = slices.BinarySearchFunc(p.spread, p.ahead.peek(), compareRecords)
	}
	p.due, p.late = p.spread[:settled], p.spread[settled:]
}
