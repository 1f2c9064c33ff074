package tcp

import (
	"testing"
	"time"

	"github.com/trustbench/trustbench/netsim/election"
)

func TestClock(t *testing.T) {
	wall := time.Unix(0, 0)
	c := newClock(func() time.Time { return wall }, 100, 0)
	c.runTo(9000)
	after := func(why string, wait, tick, held election.Tick) {
		t.Helper()
		wall = wall.Add(span(wait))
		if now, stood := c.now(); now != tick || stood != span(held) {
			t.Fatalf("%s: tick %d, held %v; want %d and %v", why, now, stood, tick, span(held))
		}
	}
	c.countInFlight(100, 1)
	after("a tick is a millisecond", 40, 140, 0)
	after("an unread message holds the clock", 2000, 599, 1541)
	if c.skipSilence() {
		t.Fatal("skipped with a message in flight")
	}
	c.moveTimer(election.Never, 650)
	c.countInFlight(100, -1)
	if c.skipSilence() || c.idle() {
		t.Fatal("a slot was not sat out")
	}
	after("it runs on once the message is read", 1, 600, 1541)
	c.moveTimer(650, 6000)
	c.skipSilence()
	after("a long silence is skipped", 0, 6000, 1541)
	after("an overdue timer holds the clock", 500, 6499, 1542)
	c.moveTimer(6000, election.Never)
	if !c.idle() {
		t.Fatal("not idle")
	}
	c.skipSilence()
	after("it stops at the end of the epoch", 8, 9000, 1550)
}
