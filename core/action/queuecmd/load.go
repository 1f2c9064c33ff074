package queuecmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/trial"
)

// A Load is the work that a simulation is given, with what the user should know of where it came from.
type Load struct {
	sim.Load
	Summary LoadSummary

	surge      sim.Surge
	rates      []float64            // of a made-up load's classes
	reservable []scheduling.Reserve // of a trace's rules
}

// QueueFlags are the flags of every simulation.
type QueueFlags struct {
	Capacity int           `default:"100" help:"Waiting places; 0 means no limit."`
	Timeout  time.Duration `default:"500ms" help:"Longest wait before a request is dropped; 0 means no limit."`
	Seed     uint64        `default:"1" help:"Seed of the arrivals and service times."`
	ClientFlags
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
	ByTenant bool `help:"Also count the requests of the 100 busiest tenants: a trace's keys or addresses, or each --class."`
}

// Settings returns the server that the flags describe, with the load's weights and reserves.
func (f RunFlags) Settings(load Load) scheduling.Settings {
	return f.settings(load, f.Policy, f.Workers)
}

// SeedFlags are the flags of an answer that rests on several runs.
type SeedFlags struct {
	Runs int `default:"5" help:"Runs behind each figure, with seeds counted up from --seed."`
	QueueFlags
}

// loadOf returns the load of a source, with its clients.
func (f SeedFlags) loadOf(ctx context.Context, env *action.Env, source SourceFlags) (Load, error) {
	load, err := source.open(ctx, env)
	if err != nil {
		return Load{}, err
	}
	return f.Apply(load)
}

func (f SeedFlags) trial(load Load, policy scheduling.Policy, workers int) trial.Trial {
	return trial.Trial{Load: load.Load, Settings: f.settings(load, policy, workers), Seed: f.Seed, Runs: f.Runs}
}

func (f QueueFlags) settings(load Load, policy scheduling.Policy, workers int) scheduling.Settings {
	config := scheduling.Config{Policy: policy, Weights: load.Weights, Capacity: f.Capacity, Timeout: f.Timeout}
	return scheduling.Settings{Config: config, Workers: workers, Reserves: load.Reserves}
}

// checkWorkers refuses a count of workers of which the reserves leave none. flag and control name the count.
func checkWorkers(reserves []scheduling.Reserve, workers int, flag, control string) error {
	reserved := scheduling.Settings{Reserves: reserves}.Reserved()
	if reserved == 0 || workers > reserved {
		return nil
	}
	return view.Remedy{
		Goal:    "leave one",
		Flag:    fmt.Sprintf("give %s %d or more, or lower a rule's reserve,", flag, reserved+1),
		Control: fmt.Sprintf("raise %s to %d or more, or lower a rule's reserve", control, reserved+1),
	}.For(fmt.Errorf("the rules reserve %s of %s, which leaves none for other requests",
		view.Count(reserved, "worker"), view.Figure(workers)))
}

// ClassFlags describe a made-up load.
type ClassFlags struct {
	Class         []sim.Stream  `sep:"none" placeholder:"NAME:LEVEL:RATE" help:"A class of requests, with its level and its Poisson arrivals a second, such as high:1:60. NAME:CONTENT:SESSION:RATE gives it the paper's two levels. Repeat it for more."`
	Duration      time.Duration `default:"120s" help:"Simulated time for which the classes arrive."`
	LevelWeight   float64       `default:"0.6" help:"Priority that a class has for each unit of its level, from 0 to 1."`
	ContentWeight float64       `default:"0.3" help:"In its place where a class has two levels: the priority for each unit of content level."`
	SessionWeight float64       `default:"0.3" help:"And the priority for each unit of session level."`
	WaitWeight    float64       `default:"0.05" help:"Priority that a class gains by each millisecond of waiting, from 0 to 1."`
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
	if len(f.Class) == 0 {
		return Load{}, view.Remedy{
			Goal: "make one", Flag: "give --class NAME:LEVEL:RATE, such as --class high:1:60,", Control: "add a class",
		}.For(errNoLoad)
	}
	weights, err := f.weights()
	if err != nil {
		return Load{}, err
	}
	service = cmp.Or(service, DefaultService())
	load, err := sim.PoissonLoad(f.Class, service, weights, f.Duration)
	var rate float64
	for _, stream := range f.Class {
		rate += stream.Rate
	}
	summary := summarize(service.Mean, "as set")
	summary.size = humanize.Commaf(math.Round(1000*rate)/1000) + " requests a second for " + view.Span(f.Duration)
	return Load{Load: load, Summary: summary, rates: sim.Rates(f.Class)}, flagError(err)
}

// weights refuses a weight that would have no effect on these classes.
func (f ClassFlags) weights() (scheduling.Weights, error) {
	switch two := sim.HaveSessions(f.Class); {
	case two && f.LevelWeight != scheduling.PaperSetup().LevelWeight:
		return scheduling.Weights{}, errors.New("a class with two levels takes --content-weight and --session-weight, " +
			"and not --level-weight")
	case two:
		return scheduling.Weights{Content: f.ContentWeight, Session: f.SessionWeight, Wait: f.WaitWeight}, nil
	case f.weighsTwoLevels():
		return scheduling.Weights{}, errors.New("--content-weight and --session-weight need a class with two levels, " +
			"as in --class NAME:CONTENT:SESSION:RATE")
	case !(0 <= f.LevelWeight && f.LevelWeight <= 1):
		return scheduling.Weights{}, errors.New("--level-weight must be from 0 to 1")
	}
	return scheduling.Weights{Content: f.LevelWeight, Wait: f.WaitWeight}, nil
}

func (f ClassFlags) weighsTwoLevels() bool {
	usual := scheduling.DefaultWeights()
	return f.ContentWeight != usual.Content || f.SessionWeight != usual.Session
}

var errNoLoad = errors.New("there is no load")

// Charted returns a simulator at the beginning of the load, which keeps a timeline of it.
func (l Load) Charted(settings scheduling.Settings, seed uint64) (*sim.Simulator, error) {
	if err := checkWorkers(l.Reserves, settings.Workers, "--workers", "Workers"); err != nil {
		return nil, err
	}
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
