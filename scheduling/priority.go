package scheduling

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// A Class is a kind of request. All requests of a class have the same levels.
type Class struct {
	Name    string
	Content float64 // R: how much the thing asked for matters
	Session float64 // P: how much the one who asks matters
}

// Weights are the coefficients of the priority function f = α·R + β·P + δ·T,
// where T is the wait in milliseconds. Each lies from 0 to 1.
type Weights struct {
	Content float64 // α
	Session float64 // β
	Wait    float64 // δ
}

// DefaultWeights returns the paper's weights.
func DefaultWeights() Weights {
	return Weights{Content: 0.3, Session: 0.3, Wait: 0.05}
}

// Priority is the priority function at one moment, term by term.
type Priority struct {
	Content, Session, Wait float64
}

// Total returns the sum of the terms.
func (p Priority) Total() float64 { return p.Content + p.Session + p.Wait }

// Priority returns the priority of a request of class c that has waited so long.
func (w Weights) Priority(c Class, waited time.Duration) Priority {
	return Priority{
		Content: w.Content * c.Content,
		Session: w.Session * c.Session,
		Wait:    w.Wait * Milliseconds(waited),
	}
}

// Level returns the part of the priority that does not change with time. It is
// rounded, so that levels such as 0.1 + 0.2 and 0.3 tie as they do on paper.
func (w Weights) Level(c Class) float64 {
	const precision = 1e12
	return math.Round(w.Priority(c, 0).Total()*precision) / precision
}

// Ranked returns the indexes of the classes, highest level first.
func (w Weights) Ranked(classes []Class) []int {
	order := make([]int, len(classes))
	for class := range order {
		order[class] = class
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(w.Level(classes[b]), w.Level(classes[a])) })
	return order
}

// Milliseconds returns d in the unit of the priority function.
func Milliseconds(d time.Duration) float64 {
	return float64(d) / float64(time.Millisecond)
}
