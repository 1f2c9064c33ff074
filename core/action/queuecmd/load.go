package queuecmd

import (
	"cmp"
	"errors"
	"math"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/trial"
)

// A Load is the work that a simulation is given, with what the user should know of where it came from.
type Load struct {
	sim.Load
	Summary LoadSummary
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

// Settings returns the server that the flags describe, with the load's weights.
func (f RunFlags) Settings(load Load) scheduling.Settings {
	return f.settings(load, f.Policy, f.Workers)
}

// SeedFlags are the flags of an answer that rests on several runs.
type SeedFlags struct {
	Runs int `default:"5" help:"Runs behind each figure, with seeds counted up from --seed."`
	QueueFlags
}

func (f SeedFlags) trial(load Load, policy scheduling.Policy, workers int) trial.Trial {
	return trial.Trial{Load: load.Load, Settings: f.settings(load, policy, workers), Seed: f.Seed, Runs: f.Runs}
}

func (f QueueFlags) settings(load Load, policy scheduling.Policy, workers int) scheduling.Settings {
	config := scheduling.Config{Policy: policy, Weights: load.Weights, Capacity: f.Capacity, Timeout: f.Timeout}
	return scheduling.Settings{Config: config, Workers: workers}
}

// ClassFlags describe a made-up load.
type ClassFlags struct {
	Class       []sim.Stream  `sep:"none" placeholder:"NAME:LEVEL:RATE" help:"A class of requests, with its level and its Poisson arrivals a second, such as high:1:60. Repeat it for more."`
	Duration    time.Duration `default:"120s" help:"Simulated time for which the classes arrive."`
	LevelWeight float64       `default:"0.6" help:"Priority that a class has for each unit of its level, from 0 to 1."`
	WaitWeight  float64       `default:"0.05" help:"Priority that a class gains by each millisecond of waiting, from 0 to 1."`
}

// ServiceFlag has no default of its own, since a trace must not be given one.
type ServiceFlag struct {
	Service sim.Service `placeholder:"exp:10ms" help:"Time to serve a request: exp:MEAN or fixed:TIME. With --class the default is fixed:10ms."`
}

// DefaultService returns the service of a made-up load that names none.
func DefaultService() sim.Service {
	return sim.Service{Distribution: sim.Fixed, Mean: 10 * time.Millisecond}
}

func (f ClassFlags) load(service sim.Service) (Load, error) {
	switch {
	case len(f.Class) == 0:
		return Load{}, view.Remedy{
			Goal: "make one", Flag: "give --class NAME:LEVEL:RATE, such as --class high:1:60,", Control: "add a class",
		}.For(errNoLoad)
	case !(0 <= f.LevelWeight && f.LevelWeight <= 1):
		return Load{}, errors.New("--level-weight must be from 0 to 1")
	}
	service = cmp.Or(service, DefaultService())
	load, err := sim.PoissonLoad(f.Class, service, scheduling.Weights{Content: f.LevelWeight, Wait: f.WaitWeight}, f.Duration)
	var rate float64
	for _, stream := range f.Class {
		rate += stream.Rate
	}
	summary := summarize(service.Mean, "as set")
	summary.size = humanize.Commaf(math.Round(1000*rate)/1000) + " requests a second for " + view.Span(f.Duration)
	return Load{load, summary}, flagError(err)
}

var errNoLoad = errors.New("there is no load")

// Charted returns a simulator at the beginning of the load, which keeps a timeline of it.
func (l Load) Charted(settings scheduling.Settings, seed uint64) (*sim.Simulator, error) {
	simulator, err := l.Start(settings, seed)
	if err == nil {
		simulator.Record(max(l.Span/time.Duration(l.points()), time.Millisecond))
	}
	return simulator, flagError(err)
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
