package scheduling

import (
	"cmp"
	"math"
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
	// takes a class's newest request once its oldest has grown stale; and makes
	// room for a newcomer by rejecting the oldest request of the longest line.
	Adaptive Policy = "adaptive"
)

// Config holds the settings of a [Queue].
type Config struct {
	Policy   Policy
	Weights  Weights
	Capacity int           // waiting places; 0 means no limit
	Timeout  time.Duration // the longest wait; 0 means no limit
}

// A SettingError says which setting is wrong, so that a form can mark its field.
type SettingError struct {
	Setting string // such as "wait-weight"
	Problem string // such as "must be from 0 to 1"
}

func (e *SettingError) Error() string { return e.Setting + " " + e.Problem }

// Validate returns a [*SettingError] for the first setting that is wrong.
func (c Config) Validate() error {
	known := c.Policy == FIFO || c.Policy == Strict || c.Policy == Paper || c.Policy == Adaptive
	return cmp.Or(
		require(known, "policy", "must be fifo, strict, paper or adaptive"),
		requireWeight(c.Weights.Content, "content-weight"),
		requireWeight(c.Weights.Session, "session-weight"),
		requireWeight(c.Weights.Wait, "wait-weight"),
		require(c.Capacity >= 0, "capacity", "must not be negative; 0 means no limit"),
		require(c.Timeout >= 0, "timeout", "must not be negative; 0 means no limit"),
	)
}

func (c Class) validate() error {
	sum := c.Content + c.Session
	return require(!math.IsNaN(sum) && !math.IsInf(sum, 0), "class "+c.Name, "must have finite levels")
}

func requireWeight(w float64, setting string) error {
	return require(0 <= w && w <= 1, setting, "must be from 0 to 1")
}

func require(ok bool, setting, problem string) error {
	if ok {
		return nil
	}
	return &SettingError{Setting: setting, Problem: problem}
}
