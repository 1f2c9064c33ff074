package widgets

import (
	"os"
	"os/exec"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
)

// Fyne reads FYNE_CACHE as it starts, so the test runs in a process of its own.
func TestASnapshotSurvivesTheExpiryOfRenderers(t *testing.T) {
	if os.Getenv("FYNE_CACHE") == "" {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "FYNE_CACHE=1ns")
		if out, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%.1000s", err, out)
		}
		return
	}
	test.NewTempApp(t)
	cell, size := newHeader(nil), fyne.NewSize(300, 100)
	page := container.NewGridWrap(size, cell) // whose size the snapshot leaves as it is
	page.Resize(size)
	Snapshot(container.NewVBox(), size) // of another page, during which this one's renderers expire
	if Snapshot(page, size); cell.name.Size().Width != size.Width {
		t.Errorf("the name is %v wide, in a header of %v", cell.name.Size().Width, size.Width)
	}
}
