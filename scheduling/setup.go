package scheduling

import (
	"cmp"
	"time"
)

// The classes of the paper's experiment, as indexes into [PaperClasses].
const (
	High = iota
	Low
)

// MaxExperimentCapacity bounds [Setup.Capacity], since every place is filled.
const MaxExperimentCapacity = 1_000_000

// PaperClasses returns the two classes of the paper's experiment.
func PaperClasses() [2]Class {
	return [2]Class{High: {Name: "high", Content: 1}, Low: {Name: "low"}}
}

// Table1 returns the counts that the paper prints for [PaperSetup].
func Table1() [2]Counts {
	return [2]Counts{
		High: {Arrived: 12079, Served: 9802, TimedOut: 2228, Left: 49},
		Low:  {Arrived: 11869, Served: 2197, TimedOut: 9621, Left: 51},
	}
}

// Setup holds the parameters of an [Experiment].
type Setup struct {
	Seed        uint64
	Capacity    int           // waiting places, all kept full
	LevelWeight float64       // γ, which stands for the content and session weights together
	WaitWeight  float64       // δ
	Service     time.Duration // the time from one turn to the next
	Timeout     time.Duration // the longest wait; 0 means no limit
	Duration    time.Duration // of the whole experiment
}

// PaperSetup returns the paper's parameters. The paper gives no seed; this has 1.
func PaperSetup() Setup {
	return Setup{
		Seed:        1,
		Capacity:    100,
		LevelWeight: 0.6,
		WaitWeight:  0.05,
		Service:     10 * time.Millisecond,
		Timeout:     500 * time.Millisecond,
		Duration:    120 * time.Second,
	}
}

// IsPaper reports whether s has the paper's parameters, whatever its seed.
func (s Setup) IsPaper() bool {
	paper := PaperSetup()
	paper.Seed = s.Seed
	return s == paper
}

// Weights returns the priority function of the experiment, f = γ·C + δ·T. The
// merged level C of a class is its content level.
func (s Setup) Weights() Weights {
	return Weights{Content: s.LevelWeight, Wait: s.WaitWeight}
}

// validate returns a [*SettingError] for the first parameter that is wrong.
func (s Setup) validate() error {
	return cmp.Or(
		Require(1 <= s.Capacity && s.Capacity <= MaxExperimentCapacity,
			"capacity", "must be from 1 to 1,000,000, as every place is kept full"),
		requireWeight(s.LevelWeight, "level-weight"),
		s.Config().validate(),
		Require(s.Service > 0, "service", "must be longer than 0"),
		Require(s.Duration > s.Service, "duration", "must be longer than the service time"),
	)
}

// Config returns the settings of the experiment's queue.
func (s Setup) Config() Config {
	return Config{Policy: Paper, Weights: s.Weights(), Capacity: s.Capacity, Timeout: s.Timeout}
}
