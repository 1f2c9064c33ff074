package queue

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/shell"
	"github.com/trustbench/trustbench/ui/frame"
)

func typeAll(tab *Tab, typed ...string) {
	for pair := range slices.Chunk(typed, 2) {
		tab.field(pair[0]).Type(pair[1])
	}
}

func TestClientsReachEveryPageAndOutliveTheProgram(t *testing.T) {
	const want = "--retries 2 --backoff exp:50ms --patience 200ms --surge 1s,2s,3"
	tab, d, _ := open(t)
	tab.choose(tab.load)
	typeAll(tab, "Duration", "3 s", "Patience", "200 ms", "Backoff", "exp: 50 ms")
	if problem := problemOf(tab.load); !strings.HasPrefix(problem, "Backoff: it needs Retries") {
		t.Errorf("the problem is %q", problem)
	}
	typeAll(tab, "Retries", "2", "Surge ×", "3")
	if problem := problemOf(tab.load); !strings.HasPrefix(problem, "Surge from: it must be before the load") {
		t.Errorf("the problem is %q", problem)
	}
	typeAll(tab, "Surge from", "1 s", "Surge until", "2 s")
	for _, page := range []*frame.Page{tab.monitor.Page, tab.compare.Page, tab.plan.Page} {
		tab.TurnTo(page)
		tab.Primary()
		d.Settle()
		if a := tab.Outcome().Action; a == nil || !strings.Contains(shell.Join(command.Format(a)), want) {
			t.Errorf("%s ran %+v, with errors %v", page.Name, a, d.Errors)
		}
	}
	if line := New(d.Desk).line(); !strings.Contains(line, want) {
		t.Errorf("the next start has %s", line)
	}
}

func TestAShownResultBringsItsClientsAndLevels(t *testing.T) {
	const clients = " --retries 2 --backoff fixed:1s --patience 250ms"
	const load = " --class a:1:0:5 --class b:0:2:50 --session-weight 0.1 --duration 2s --surge 0s,1s,0.5" + clients
	trace := " " + writeTemp(t, "a.log", burstLog) + " --service-column 8:s" + clients
	tab, d, _ := open(t)
	for _, shown := range []string{
		"sim --by-tenant" + load, "sim --class a:1:1", "compare" + load, "plan --goal served=0.9" + load,
		"replay --by-tenant" + trace, "compare" + trace,
	} {
		tab.Show(runLine(t, d, "queue "+shown))
		tab.field("Seed").Type("2")
		tab.Primary()
		d.Settle()
		want := runLine(t, d, "queue "+shown+" --seed 2").Action
		if got := tab.Outcome().Action; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: ran %+v, with errors %v", shown, got, d.Errors)
		}
	}
}

func TestAClassCanHaveBothLevels(t *testing.T) {
	tab, _, _ := open(t)
	tab.choose(tab.load)
	typeAll(tab, "Level weight", "1", "Content and session levels", "true")
	typeAll(tab, "Session level", "0", "Session β", "0.1")
	if got := tab.line(); got != "queue sim --class high:1:0:60 --class low:0:0:140 --session-weight 0.1" {
		t.Errorf("with two levels: %s", got)
	}
	if tab.field("Level weight").Row.Visible() || !tab.field("Content α").Row.Visible() {
		t.Error("the weights on offer are those of one level")
	}
	typeAll(tab, "Content and session levels", "false")
	if got := tab.line(); got != "queue sim --class high:0.5:60 --class low:0:140 --level-weight 1" {
		t.Errorf("with one again: %s", got)
	}
}

func TestTheSamplesRunAndLeaveTheUsersLoadAlone(t *testing.T) {
	tab, d, _ := open(t)
	own := tab.load.current()
	for title, want := range map[string]string{
		"Sample: a flood": "% of customer and ", "Sample: a retry storm": "after the surge, 100% did",
	} {
		tab.chooser.SetSelected(title)
		line := tab.line()
		if said := runLine(t, d, line).Result.View().Sentence; !strings.Contains(said, want) {
			t.Errorf("%s: %s", title, said)
		}
		typeAll(tab, "customer", "5", "Retries", "1")
		again := New(d.Desk)
		if tab.line() == line || again.line() != line || !reflect.DeepEqual(again.load.current(), own) {
			t.Errorf("changed to %s, and the next start has %s and %+v", tab.line(), again.line(), again.load.sim)
		}
	}
}

func TestRetriesActOnTheRunningQueue(t *testing.T) {
	tab, _, _ := open(t)
	tab.choose(tab.load)
	p := &tab.monitor.player
	retried := func() int {
		simulator := p.feed.(*simFeed).simulator
		counts, _ := simulator.Overall()
		return counts.Arrived - simulator.OverallCalls().Calls
	}
	watch(t, p, 3*time.Second)
	before, now := retried(), p.feed.(*simFeed).simulator.Now()
	typeAll(tab, "Retries", "2")
	if p.feed.(*simFeed).simulator.Now() != now {
		t.Fatal("the run began again")
	}
	if watch(t, p, 3*time.Second); before != 0 || retried() == 0 {
		t.Errorf("%d retries before, and %d after", before, retried())
	}
}
