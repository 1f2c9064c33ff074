package sim

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

// MaxRate bounds a class's arrivals a second.
const MaxRate = 1e9

// partsPerClass makes it likely that the guide names an arrival's class at once. A binary
// search would take a branch that cannot be predicted at every step.
const partsPerClass = 16

// Poisson is an endless [Source] in which each class arrives at random, at its
// own mean rate. [Simulator.SetRates] changes the rates while it runs.
//
// Poisson processes add up to one, so it draws the next arrival of any class,
// and then whose it is.
type Poisson struct {
	random  *rand.Rand
	service Service
	sums    []float64 // of the rates up to each class
	guide   []int32   // for each of so many equal parts of the total rate, the first class that reaches it
	surge   Surge
	clock   float64 // nanoseconds that the surge stretches, with the fraction that a high rate needs
}

// NewPoisson returns a source with the given arrivals a second for each class.
func NewPoisson(rates []float64, service Service, seed uint64) (*Poisson, error) {
	if err := service.Validate(); err != nil {
		return nil, err
	}
	p := &Poisson{random: rand.New(rand.NewPCG(seed, seed)), service: service}
	if err := p.restart(0, rates); err != nil {
		return nil, err
	}
	return p, nil
}

// restart goes on from now at new rates. The process has no memory, so an
// arrival already drawn for later can simply be forgotten.
func (p *Poisson) restart(now time.Duration, rates []float64) error {
	sums, sum := make([]float64, len(rates)), 0.0
	for class, rate := range rates {
		if !(0 <= rate && rate <= MaxRate) {
			return &scheduling.SettingError{Setting: "rate", Problem: "must be from 0 to 1,000,000,000 a second"}
		}
		sum += rate
		sums[class] = sum
	}
	parts := partsPerClass * len(rates)
	p.guide = make([]int32, parts+1)
	for part := range p.guide {
		class, _ := slices.BinarySearch(sums, float64(part-1)/float64(parts)*sum) // a part early, for rounding
		p.guide[part] = int32(class)
	}
	p.sums, p.clock = sums, p.surge.stretched(float64(now))
	return nil
}

// Next implements [Source]. It returns false while every rate is 0.
func (p *Poisson) Next() (Arrival, bool) {
	if len(p.sums) == 0 {
		return Arrival{}, false
	}
	total := p.sums[len(p.sums)-1]
	p.clock += p.random.ExpFloat64() * float64(time.Second) / total
	at := p.surge.unstretched(p.clock)
	if !(at < float64(Forever)) {
		return Arrival{}, false
	}
	share := 1 - p.random.Float64()
	class := int(p.guide[int(share*float64(len(p.guide)-1))])
	for p.sums[class] < share*total {
		class++
	}
	return Arrival{At: time.Duration(at), Class: class, Service: p.service.Draw(p.random)}, true
}

// poissonOf returns a source that is Poisson, which may be cut off by [Until].
func poissonOf(source Source) (*Poisson, bool) {
	if cut, ok := source.(ending); ok {
		source = cut.source
	}
	poisson, ok := source.(*Poisson)
	return poisson, ok
}
