package ui

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/topology/format"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/network"
)

var (
	monkeySeeds = flag.Uint64("monkey.seeds", 1, "how many runs the monkey has, each with the next seed")
	monkeyMoves = flag.Int("monkey.moves", 1000, "how many interactions make a run")
)

// A monkey uses the window at random. The seed fixes its choices, but not how
// far background work has come when it makes them.
type monkey struct {
	testShell
	t         *testing.T
	random    *rand.Rand
	scenarios []*scenario.Scenario
	moves     []string
	places    map[string]int // how many moves were made in each
	commands  map[string]int // how many gave a result, by lab
	recorded  []recordedVersion
}

type recordedVersion struct{ Path, DNA string }

// To repeat one run, give -run TestAMonkey/seed=N and enough -monkey.seeds.
func TestAMonkeyBreaksNothingAndLosesNoWork(t *testing.T) {
	lessons, err := scenario.Lessons()
	must(t, err)
	for seed := range *monkeySeeds {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			m := newMonkey(t, seed, lessons)
			ended := false
			defer func() {
				if !ended || t.Failed() { // a panic comes this way too
					t.Logf("seed %d, after %d moves, of which the last were:\n%s",
						seed, len(m.moves), strings.Join(m.moves[max(0, len(m.moves)-30):], "\n"))
				}
			}()
			for len(m.moves) < *monkeyMoves {
				m.move()
				m.wait()
			}
			m.stopWork()
			t.Logf("moves: %v; results: %v; versions recorded: %d; errors shown: %d",
				m.places, m.commands, len(m.recorded), len(m.desk.Errors))
			m.wantDrawingRecovered()
			m.wantLedgerWhole()
			ended = true
		})
	}
}

func newMonkey(t *testing.T, seed uint64, lessons []*scenario.Scenario) *monkey {
	m := &monkey{
		testShell: startConfinedShell(t), t: t, scenarios: lessons, random: rand.New(rand.NewPCG(seed, 8)),
		places: map[string]int{}, commands: map[string]int{},
	}
	t.Cleanup(func() { m.Close() }) // whichever shell it has by then
	m.desk.OnRun = m.note
	return m
}

// note remembers what the user was told has been recorded.
func (m *monkey) note(o command.Outcome) {
	line := command.LineOf(o.Action)
	m.commands[line.Lab()]++
	if line.Command != "dna record" {
		return
	}
	var result struct{ Recorded []recordedVersion }
	text, err := json.Marshal(o.Result)
	must(m.t, err)
	must(m.t, json.Unmarshal(text, &result))
	m.recorded = append(m.recorded, result.Recorded...)
}

// wait runs the callbacks that are due. Mostly it then gives work a moment to
// end before cancelling it, but sometimes the next move meets it still running.
func (m *monkey) wait() {
	const patience = 150 * time.Millisecond
	var caughtUp, late bool
	m.desk.Do(func() { caughtUp = true })
	m.desk.Until(func() bool { return caughtUp })
	if hasty := m.oneIn(4); hasty || len(m.jobs()) == 0 {
		return
	}
	defer time.AfterFunc(patience, func() { m.desk.Do(func() { late = true }) }).Stop()
	m.desk.Until(func() bool { return late || len(m.jobs()) == 0 })
	m.stopWork()
}

// stopWork presses Cancel until no job is left. One that never ends fails the test.
func (m *monkey) stopWork() {
	m.desk.Until(func() bool {
		m.status.cancel()
		return len(m.jobs()) == 0
	})
}

// wantDrawingRecovered closes the window without saving, and opens another.
func (m *monkey) wantDrawingRecovered() {
	m.lessons.close()
	tab := m.networkTab()
	if !tab.Unsaved() {
		tab.Open("sample:rooms")
		m.settle()
		tab.Editor.Select(0)
		tab.Editor.Rate("unsaved", 0.5, 0.5)
	}
	want := m.drawingOf(tab)
	m.restart()
	if tab = m.networkTab(); !tab.Unsaved() || m.drawingOf(tab) != want {
		m.t.Errorf("the unsaved drawing was lost; the next start shows %s", tab.Editor.Title())
	}
}

func (m *monkey) networkTab() *network.Tab {
	tab := m.own.bringUp(m.own.named("network")).(*network.Tab)
	m.settle()
	return tab
}

func (m *monkey) drawingOf(tab *network.Tab) string {
	var text bytes.Buffer
	must(m.t, format.Write(".graphml", &text, tab.Editor.Graph()))
	return text.String()
}

// wantLedgerWhole reads the log afresh, without what the window remembers of it.
func (m *monkey) wantLedgerWhole() {
	ws := m.desk.Env.Workspace
	ledger := provenance.Open(ws.Ledger())
	_, err := ledger.Folders(m.t.Context()) // checks every record and head
	must(m.t, err)
	for _, want := range m.recorded {
		chain, err := ledger.Log(m.t.Context(), want.Path)
		if err != nil ||
			!slices.ContainsFunc(chain.Versions, func(v provenance.Numbered) bool { return v.DNA() == want.DNA }) {
			m.t.Errorf("%+v was recorded and is lost: %v", want, err)
		}
	}
}

func (m *monkey) oneIn(n int) bool { return m.random.IntN(n) == 0 }

func (m *monkey) say(layout string, values ...any) {
	place := m.front().current().name
	switch {
	case m.window.Canvas().Overlays().Top() != nil:
		place = "dialog"
	case m.lesson != nil:
		place = "lesson"
	}
	m.places[place]++
	m.moves = append(m.moves, place+": "+view.Printable(fmt.Sprintf(layout, values...)))
}

func oneOf[T any](m *monkey, choices ...T) T { return choices[m.random.IntN(len(choices))] }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
