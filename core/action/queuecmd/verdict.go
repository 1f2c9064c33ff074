package queuecmd

import (
	"fmt"
	"math"
	"time"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// toleratedLoss is the share of a class that may go unserved while it still counts
// as served. A goal that names no share allows the same.
const toleratedLoss = 0.01

// A measure is what a verdict counts: the server's requests, or the clients' calls.
type measure struct {
	count               func(classRow) (all, lost, undecided int)
	noun, loss, pending string
}

func requests() measure {
	count := func(c classRow) (int, int, int) { return c.Arrived, c.Dropped(), c.Left }
	return measure{count, "request", "was dropped", "had yet to be served or dropped"}
}

func calls() measure {
	count := func(row classRow) (int, int, int) {
		c := row.calls
		if c.Wasted > c.Succeeded { // most answers come too late, so a client with retries left is no better off
			return c.Calls, c.Calls - c.Succeeded, 0
		}
		return c.Calls, c.Failed, c.Undecided()
	}
	return measure{count, "call", "got no answer in time", "had yet to succeed or fail"}
}

// judge gives one run its verdict, and the reason in a sentence unless all is well.
func judge(rows []classRow, by measure) (verdict view.Verdict, why []string) {
	rows = withRequests(rows)
	if len(rows) == 0 {
		return view.None, nil
	}
	lost := func(c classRow) float64 {
		all, lost, _ := by.count(c)
		return float64(lost) / float64(all)
	}
	for _, c := range rows {
		if c.level == rows[0].level && lost(c) > toleratedLoss {
			return view.Bad, []string{fmt.Sprintf("%s of the top class, %s, %s.",
				view.Percent(lost(c)), c.name, by.loss)}
		}
	}
	for _, c := range rows {
		if lost(c) > toleratedLoss {
			return view.Open, []string{fmt.Sprintf("It is a trade: %s was protected, and %s of %s %s.",
				rows[0].name, view.Percent(lost(c)), c.name, by.loss)}
		}
	}
	for _, c := range rows {
		if all, _, undecided := by.count(c); float64(undecided) > toleratedLoss*float64(all) {
			return view.Open, []string{fmt.Sprintf("%s of %s %s.", view.Count(undecided, by.noun), c.name, by.pending)}
		}
	}
	return view.Good, nil
}

// doubted adds to a view's sentence why its verdict is open at best.
func doubted(v view.View, why string) view.View {
	v.Verdict, v.Sentence = max(v.Verdict, view.Open), v.Sentence+" "+why
	return v
}

// losesNothing reports whether every request is served in the end, however long it waits. A share
// served then says nothing of the server.
func losesNothing(settings scheduling.Settings, clients sim.Clients) bool {
	return settings.Capacity == 0 && settings.Timeout == 0 && clients.Patience == 0
}

const noLimits = "With no limit on places or waits, no request can be lost."

// longestWait is how long a request may wait and not be lost, in milliseconds.
func longestWait(settings scheduling.Settings, clients sim.Clients) float64 {
	longest := math.Inf(1)
	for _, limit := range []time.Duration{settings.Timeout, clients.Patience} {
		if limit > 0 {
			longest = min(longest, scheduling.Milliseconds(limit))
		}
	}
	return longest
}
