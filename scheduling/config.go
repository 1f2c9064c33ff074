package scheduling

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"
)

// A Policy says which waiting request is served next.
type Policy string

// Under every policy the older request wins a tie.
const (
	// FIFO serves in order of arrival.
	FIFO Policy = "fifo"
	// Strict serves the highest level first, however long the others have waited.
	Strict Policy = "strict"
	// Paper serves the highest priority, in which waiting makes up for level.
	Paper Policy = "paper"
	// Adaptive is Paper until a request times out or finds the queue full, and
	// again once the queue has emptied. In between it serves the highest level,
	// but gives every tenth turn to the class that has gone longest without one;
	// shares a class's turns among its tenants; takes a tenant's newest request once
	// its oldest has grown stale; and makes room for a newcomer by rejecting the
	// oldest request of the fullest tenant in the longest line.
	Adaptive Policy = "adaptive"
)

// Policies returns every policy, the simplest first.
func Policies() []Policy { return []Policy{FIFO, Strict, Paper, Adaptive} }

// Config holds the settings of a [Queue].
type Config struct {
	Policy   Policy
	Weights  Weights
	Capacity int           // waiting places; 0 means no limit
	Timeout  time.Duration // the longest wait; 0 means no limit
}

// MaxWorkers bounds [Settings.Workers] in a simulation. A live worker is only a permit.
const MaxWorkers = 1_000_000

// Settings describe a server, simulated or live: its queue, and the workers that take from it.
type Settings struct {
	Config
	Workers int // how many requests are served at once
	// Reserves are among the Workers, and must leave one. The slice must not change once it is in use.
	Reserves []Reserve
}

// Reserved returns how many workers the reserves keep.
func (s Settings) Reserved() (workers int) {
	for _, r := range s.Reserves {
		workers += min(r.Workers, MaxWorkers)
	}
	return workers
}

// A SettingError says which setting is wrong, so that a form can mark its field.
type SettingError struct {
	Setting string // such as "wait-weight"
	Problem string // such as "must be from 0 to 1"
}

func (e *SettingError) Error() string { return e.Setting + " " + e.Problem }

// validate returns a [*SettingError] for the first setting that is wrong.
func (c Config) validate() error {
	return cmp.Or(
		Require(slices.Contains(Policies(), c.Policy), "policy", "must be fifo, strict, paper or adaptive"),
		requireWeight(c.Weights.Content, "content-weight"),
		requireWeight(c.Weights.Session, "session-weight"),
		requireWeight(c.Weights.Wait, "wait-weight"),
		Require(c.Capacity >= 0, "capacity", "must not be negative; 0 means no limit"),
		Require(c.Timeout >= 0, "timeout", "must not be negative; 0 means no limit"),
	)
}

// Validate returns a [*SettingError] for the first setting that is wrong.
func (s Settings) Validate() error {
	return cmp.Or(
		Require(s.Workers >= 1, "workers", "must be at least 1"),
		s.validateReserves(),
		s.validate(),
	)
}

func (s Settings) validateReserves() error {
	named := make(map[string]bool)
	for _, r := range s.Reserves {
		if r.Name == "" || named[r.Name] || r.Workers < 1 || r.Workers > MaxWorkers {
			return &SettingError{"reserve", "must have a name of its own, and from 1 to 1,000,000 workers"}
		}
		named[r.Name] = true
	}
	if reserved := s.Reserved(); reserved >= s.Workers {
		return &SettingError{"workers", fmt.Sprintf("must be at least %d, since the rules reserve %d, "+
			"and one must be left for other requests", reserved+1, reserved)}
	}
	return nil
}

func (c Class) validate() error {
	sum := c.Content + c.Session
	return Require(!math.IsNaN(sum) && !math.IsInf(sum, 0), "class "+c.Name, "must have finite levels")
}

func requireWeight(w float64, setting string) error {
	return Require(0 <= w && w <= 1, setting, "must be from 0 to 1")
}

// Require returns a [*SettingError] unless ok.
func Require(ok bool, setting, problem string) error {
	if ok {
		return nil
	}
	return &SettingError{Setting: setting, Problem: problem}
}
