package widgets

import (
	"image"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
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

func TestANumberInASnapshotStaysInItsColumn(t *testing.T) {
	test.NewTempApp(t)
	picture := func(number string) (image.Image, *Table) {
		table, columns := NewTable(), []view.Column{view.Words("Rules"), view.Figures("Messages")}
		table.Set(view.NewTable("", columns, []string{number}, func(n string) []view.Cell {
			return []view.Cell{view.Text("paper"), view.Text(n)}
		}))
		return Snapshot(table, fyne.NewSize(300, 100)), table
	}
	a, table := picture("111")
	b, _ := picture("888")
	size, edge, differ := a.Bounds().Size(), 2*int(table.widths[0]), false
	for i := range size.X * size.Y {
		if x, y := i%size.X, i/size.X; a.At(x, y) != b.At(x, y) {
			if differ = true; x < edge {
				t.Fatalf("the number is drawn at %d, and its column begins at %d", x, edge)
			}
		}
	}
	if !differ {
		t.Error("the number is not drawn")
	}
}
