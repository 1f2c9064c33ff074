package queuecmd

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// A Load is the work that a simulation is given, made up or read from a trace.
type Load struct {
	Classes []scheduling.Class
	Weights scheduling.Weights
	Span    time.Duration // no arrival comes later
	Whole   bool          // the run goes on past Span until nobody waits, as a trace's does
	Summary LoadSummary   // what the user should know about where it came from

	// Source returns the arrivals of a seed, the same each time. Several
	// goroutines may call it at once.
	Source func(seed uint64) (sim.Source, error)
}

// QueueFlags are the flags of every simulation.
type QueueFlags struct {
	Capacity int           `default:"100" help:"Waiting places; 0 means no limit."`
	Timeout  time.Duration `default:"500ms" help:"Longest wait before a request is dropped; 0 means no limit."`
	Seed     uint64        `default:"1" help:"Seed of the arrivals and service times."`
}

// WorkersFlag is for the simulations that are told the number of workers.
type WorkersFlag struct {
	Workers int `default:"1" help:"Requests served at once."`
}

// RunFlags are the flags of a single run.
type RunFlags struct {
	Policy scheduling.Policy `default:"adaptive" help:"Who is served next: fifo, strict, paper or adaptive."`
	WorkersFlag
	QueueFlags
}

func (f QueueFlags) settings(load Load, policy scheduling.Policy, workers int) scheduling.Settings {
	config := scheduling.Config{Policy: policy, Weights: load.Weights, Capacity: f.Capacity, Timeout: f.Timeout}
	return scheduling.Settings{Config: config, Workers: workers}
}

// ClassFlags describe a made-up load.
type ClassFlags struct {
	Class       []string      `sep:"none" placeholder:"NAME:LEVEL:RATE" help:"A class of requests, with its level and its Poisson arrivals a second, such as high:1:60. Repeat it for more."`
	Duration    time.Duration `default:"120s" help:"Simulated time for which the classes arrive."`
	LevelWeight float64       `default:"0.6" help:"Priority that a class has for each unit of its level, from 0 to 1."`
	WaitWeight  float64       `default:"0.05" help:"Priority that a class gains by each millisecond of waiting, from 0 to 1."`
}

// ServiceFlag has no default of its own, since a trace must not be given one.
type ServiceFlag struct {
	Service string `placeholder:"exp:10ms" help:"Time to serve a request: exp:MEAN or fixed:TIME. With --class the default is fixed:10ms."`
}

// load returns the classes' load, given the text of --service.
func (f ClassFlags) load(serviceText string) (Load, error) {
	service, err := sim.ParseService(cmp.Or(serviceText, "fixed:10ms"))
	switch {
	case err != nil:
		return Load{}, flagError(err)
	case len(f.Class) == 0:
		return Load{}, errors.New("there is no load: give --class NAME:LEVEL:RATE, such as --class high:1:60")
	case f.Duration <= 0 || f.Duration == sim.Forever:
		return Load{}, errors.New("--duration must be longer than 0 and shorter than 292 years")
	case !(0 <= f.LevelWeight && f.LevelWeight <= 1):
		return Load{}, errors.New("--level-weight must be from 0 to 1")
	}
	load := Load{Weights: scheduling.Weights{Content: f.LevelWeight, Wait: f.WaitWeight}, Span: f.Duration}
	load.Summary = summarize(service.Mean, "as set")
	var rates []float64
	for _, text := range f.Class {
		class, rate, err := ParseClass(text)
		if err != nil {
			return Load{}, fmt.Errorf("--class %q: %w", text, err)
		}
		if slices.ContainsFunc(load.Classes, func(c scheduling.Class) bool { return c.Name == class.Name }) {
			return Load{}, fmt.Errorf("--class %q: another class has that name", text)
		}
		load.Classes, rates = append(load.Classes, class), append(rates, rate)
	}
	load.Source = func(seed uint64) (sim.Source, error) {
		poisson, err := sim.NewPoisson(rates, service, seed)
		return sim.Until(poisson, f.Duration), err
	}
	return load, nil
}

// ParseClass reads NAME:LEVEL:RATE. As in the paper's experiment, the one level
// is the class's content level.
func ParseClass(text string) (class scheduling.Class, rate float64, err error) {
	fields := strings.Split(text, ":")
	if len(fields) != 3 || strings.TrimSpace(fields[0]) == "" {
		return class, 0, errors.New("want NAME:LEVEL:RATE, such as high:1:60")
	}
	level, err := strconv.ParseFloat(strings.TrimSpace(fields[1]), 64)
	if err != nil || math.IsNaN(level) || math.Abs(level) > 1e9 {
		return class, 0, errors.New("the level must be a number, such as 0 or 1")
	}
	rate, err = strconv.ParseFloat(strings.TrimSpace(fields[2]), 64)
	if err != nil || !(0 <= rate && rate <= sim.MaxRate) {
		return class, 0, errors.New("the rate must be a number from 0 to 1,000,000,000")
	}
	return scheduling.Class{Name: strings.TrimSpace(fields[0]), Content: level}, rate, nil
}

// start returns a simulator at the beginning of the load.
func (l Load) start(settings scheduling.Settings, seed uint64) (*sim.Simulator, error) {
	source, err := l.Source(seed)
	if err != nil {
		return nil, flagError(err)
	}
	simulator, err := sim.New(settings, l.Classes, source)
	return simulator, flagError(err)
}

// Charted returns a simulator at the beginning of the load, which keeps a timeline of it.
func (l Load) Charted(settings scheduling.Settings, seed uint64) (*sim.Simulator, error) {
	simulator, err := l.start(settings, seed)
	if err == nil {
		simulator.Record(max(l.Span/time.Duration(l.points()), time.Millisecond))
	}
	return simulator, err
}

// points is into how many stretches a chart divides the load. A stretch with only
// a few requests shows chance, and not how the queue fares.
func (l Load) points() int {
	const fewest, most, requestsEach = 12, sim.TimelineLength / 2, 100
	if l.Summary.TraceSummary == nil {
		return most
	}
	return min(max(l.Summary.Requests/requestsEach, fewest), most)
}

// end returns the simulated time at which a run stops.
func (l Load) end() time.Duration {
	if l.Whole {
		return sim.Forever
	}
	return l.Span
}
