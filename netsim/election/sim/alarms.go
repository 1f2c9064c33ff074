package sim

import "github.com/trustbench/trustbench/netsim/election"

// alarms says whom to wake at each tick. It may hold timers that have since moved.
//
// The time-outs of the hand-over lie far ahead and seldom come due. So only the earliest is
// noted, and when that tick comes every node is asked for its timer again.
type alarms struct {
	near    wheel[position]
	pending int // on the wheel
	horizon election.Tick
	far     election.Tick
}

func newAlarms(horizon election.Tick) alarms {
	return alarms{near: newWheel[position](horizon), horizon: horizon, far: election.Never}
}

// set takes any tick from now on, or Never.
func (a *alarms) set(now, due election.Tick, at position) {
	if due-now > a.horizon {
		a.far = min(a.far, due)
		return
	}
	a.near.add(due, at)
	a.pending++
}

// ring hands wake those of so many positions that may be due now.
func (a *alarms) ring(now election.Tick, positions int, timer func(position) election.Tick, wake func([]position)) {
	if now >= a.far {
		a.far = election.Never
		for at := range position(positions) {
			a.set(now, timer(at), at)
		}
	}
	a.pending -= a.near.count(now)
	a.near.drain(now, wake)
}
