package requests

import (
	"slices"
	"testing"

	"github.com/trustbench/trustbench/ui/desk/desktest"
)

func TestThePagesOpenOnTheirLastGoodInputs(t *testing.T) {
	d := desktest.New(t)
	before := newBench(t, d)
	before.sizing.memory.Entry.SetText("64MiB")
	before.sizing.rate.Entry.SetText("fast")
	before.load.connections.Entry.SetText("3")
	before.drills.which.SetSelectedIndex(2)
	before.drills.against.SetSelectedIndex(0)

	after := newBench(t, d)
	got := append([]string{after.sizing.memory.Text(), after.sizing.rate.Text(), after.load.connections.Text(), after.drills.against.Selected}, after.drills.only...)
	if want := []string{"64MiB", "50000", "3", before.drills.against.Options[0], before.drills.drills[1].Name}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
