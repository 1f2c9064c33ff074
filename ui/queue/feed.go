package queue

import (
	"time"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/stage"
)

// A feed is a queue that the monitor can watch.
type feed interface {
	state() state
	// listen names who hears of what happens to single requests as the feed moves.
	listen(func(sim.Event))
	// advance lets so much time pass, or less if that is too much work for one
	// frame: the feed then runs slower than asked, and the window still answers.
	advance(by time.Duration) error
	step()
	done() bool
	// length is how long the feed will run, or 0 if nobody knows.
	length() time.Duration
	// key returns the classes that are known to get requests, in the order of their colours.
	key() stage.Key
	// view sums up the run so far, with at least one table. Its charts have the colours of the key.
	view(stage.Key) view.View
}

// blankFeed stands in for a source that cannot run yet. It has no server, and has ended.
type blankFeed struct{}

func (blankFeed) state() state                { return state{} }
func (blankFeed) listen(func(sim.Event))      {}
func (blankFeed) advance(time.Duration) error { return nil }
func (blankFeed) step()                       {}
func (blankFeed) done() bool                  { return true }
func (blankFeed) length() time.Duration       { return 0 }
func (blankFeed) key() stage.Key              { return nil }
func (blankFeed) view(stage.Key) view.View    { return new(tally).view(nil) }
