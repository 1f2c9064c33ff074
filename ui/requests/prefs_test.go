package requests

import (
	"fmt"
	"testing"

	"github.com/trustbench/trustbench/ui/desk/desktest"
)

func TestThePagesOpenOnTheirLastGoodInputs(t *testing.T) {
	d := desktest.New(t)
	before := newTestTab(t, d)
	before.pick(before.sizing.form, "Memory", "64MiB")
	before.pick(before.sizing.form, "Requests/s", "fast")
	before.pick(before.load.form, "Connections", "3")
	before.pick(before.drills.form, "Drill", "Changed body")
	before.pick(before.drills.form, "Scheme", "Off")

	after := newTestTab(t, d)
	got := fmt.Sprintln(after.sizing.size.Memory, after.sizing.size.Rate,
		after.load.test.Connections, after.drills.only, after.drills.against)
	if want := "64MiB 50000 3 [changed-body] off\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
