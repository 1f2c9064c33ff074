package widgets

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
)

func TestASnapshotGivesASqueezedControlItsRoom(t *testing.T) {
	test.NewTempApp(t)
	label, entry := widget.NewLabel(""), NewEntry("")
	row := container.NewBorder(nil, nil, label, nil, entry)
	split := container.NewHSplit(row, widget.NewLabel(""))
	split.Offset = 0
	split.Resize(fyne.NewSize(900, 100))
	label.SetText(strings.Repeat("wide ", 10))
	if row.Refresh(); entry.Size().Width >= 0 {
		t.Fatal("the entry was not squeezed")
	}
	for _, size := range []fyne.Size{split.Size(), {Width: -2}} {
		if got := Snapshot(split, size).Bounds().Dx(); got < 2*int(split.MinSize().Width) || entry.Size().Width <= 0 {
			t.Errorf("at %v the picture is %d wide, and the entry %v", size, got, entry.Size().Width)
		}
	}
}
