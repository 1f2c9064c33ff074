package network

import (
	"slices"
	"testing"

	"github.com/trustbench/trustbench/netsim/election"
)

func TestInputsOutliveTheTabUnlessTheyAreWrong(t *testing.T) {
	s := sit(t)
	s.settings.rules.SetSelectedIndex(int(election.Paper))
	s.settings.loss.Entry.SetText("0.25")
	s.settings.seed.Entry.SetText("7")
	s.settings.seed.Entry.SetText("7x")
	s.sweep.nodes.Entry.SetText("20, 40")
	s.sweep.kind.SetSelected("ring")

	next := New(s.d.Desk)
	t.Cleanup(next.Close)
	got := slices.Concat(next.sweep.args(), next.electFlags(next.settings.chosenRules()))
	want := []string{"ring", "--nodes=20,40", "--runs=10", "--rules=paper", "--loss=0.25", "--seed=7"}
	if !slices.Equal(got, want) {
		t.Errorf("the next start would run %q, want %q", got, want)
	}
}
