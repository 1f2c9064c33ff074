package queue

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/sim"
)

// The load starves low, whose oldest request has the highest f whenever waiting counts.
func TestEachPolicyExplainsARankInItsOwnTerms(t *testing.T) {
	const formula = `^Priority [\d.]+ = 0.6 × level \d \+ 0.05 × [\d.]+ ms = `
	const byAge = `^Waited [\d.]+ ms\. Under fifo`
	for policy, want := range map[string]struct{ first, oldestLow string }{
		"strict":   {`^Priority 0.600 = 0.6 × level 1\. Under strict`, `^Priority 0.000 = 0.6 × level 0\. Under strict`},
		"fifo":     {byAge, byAge},
		"paper":    {formula, formula},
		"adaptive": {`^(Priority 0.600 = 0.6 × level 1\. )?Overload`, `^(Priority 0.000 = 0.6 × level 0\. )?Overload`},
	} {
		tab, d, _ := open(t)
		line := "queue sim --class high:1:110 --class low:0:10 --duration 8s --policy " + policy
		tab.Show(runLine(t, d, line))
		tab.monitor.Drawer.Open(agesPanel)
		who, why := tab.monitor.drawer.priority.who.Text, tab.monitor.drawer.priority.sum.Text
		if !strings.HasSuffix(who, "ranks first.") || !regexp.MustCompile(want.first).MatchString(why) {
			t.Errorf("%s: %s %s", policy, who, why)
		}
		low := slices.Collect(tab.monitor.player.state.Waiting(1))
		if len(low) == 0 {
			t.Fatalf("%s: no low request waits", policy)
		}
		i := slices.IndexFunc(tab.monitor.drawer.waiting.spots, func(s spot) bool { return s.request == low[0] })
		test.TapAt(tab.monitor.drawer.waiting, tab.monitor.drawer.waiting.spots[i].centre)
		if why := tab.monitor.drawer.priority.sum.Text; !regexp.MustCompile(want.oldestLow).MatchString(why) {
			t.Errorf("%s: the oldest low request has %q", policy, why)
		}
	}
}

func TestTheRequestThatRanksFirstUnderOverloadIsTheOneServed(t *testing.T) {
	tab, _, _ := open(t)
	tab.choose(tab.load)
	p, said := &tab.monitor.player, map[string]bool{}
	var served sim.Request
	p.feed.(*simFeed).simulator.Succeeded = func(r sim.Request) { served = r }
	for range 1000 {
		before := p.state
		why := explain(p.selection(), before, true)
		must(t, p.step())
		// Between two events, a request may grow stale or time out.
		settled := before.reason.Newest && p.state.Total().TimedOut == before.Total().TimedOut
		if p.state.Total().Served == before.Total().Served || !settled {
			continue
		}
		said[why] = true
		if served.Number != before.leader.Number {
			t.Fatalf("request %d ranked first (%s), but %d was served", before.leader.Number, why, served.Number)
		}
		if before.reason.Criterion == scheduling.ByLevel && !strings.Contains(why, "newest first") {
			t.Errorf("request %d was the newest, and the reason given was %q", served.Number, why)
		}
	}
	if !said["Overload: this turn goes to the newest of the class longest without one."] {
		t.Errorf("no tenth turn was explained, among %v", said)
	}
}
