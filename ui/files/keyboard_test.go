package files

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/desk/desktest"
)

func (s tester) press(keys ...fyne.KeyName) {
	for _, key := range keys {
		s.browse.tree.list.TypedKey(&fyne.KeyEvent{Name: key})
	}
}

func TestTheKeysSelectTickAndFold(t *testing.T) {
	s, dir := recordedFolder(t)
	s.press(fyne.KeyEnd, fyne.KeyDown, fyne.KeySpace, fyne.KeyUp, fyne.KeySpace)
	want := []string{filepath.Join(dir, "b.txt"), filepath.Join(dir, "a.txt")}
	if !slices.Equal(s.model.ticked, want) || s.browse.name.Text != "a.txt" {
		t.Errorf("%v are ticked, and %s is shown", s.model.ticked, s.browse.name.Text)
	}
	s.press(fyne.KeyLeft, fyne.KeyLeft)
	wantRows(t, &s.model, "data: 2 files")
	s.press(fyne.KeyRight)
	wantRows(t, &s.model, "data: 2 files", " a.txt: recorded", " b.txt: recorded")
}

func TestTheArrowsGoThroughAChain(t *testing.T) {
	s, dir := recordedFolder(t)
	write(t, dir, "a.txt", "two\n")
	s.record()
	s.browse.chain.drawing.TypedKey(&fyne.KeyEvent{Name: fyne.KeyLeft})
	if want := s.model.selected.version.Parents[0].DNA(); s.browse.version.shown.DNA() != want {
		t.Errorf("the inspector shows %s, want the parent, %s", s.browse.version.shown.DNA(), want)
	}
}

func TestTheKeysScrollAPaneOfText(t *testing.T) {
	desktest.New(t)
	box := scrollable(widget.NewLabel(strings.Repeat("line\n", 50))).(*fyne.Container)
	box.Resize(fyne.NewSize(100, 100))
	stop := box.Objects[0].(*scrollStop)
	stop.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEnd})
	if got, want := stop.pane.Offset.Y, stop.pane.Content.Size().Height-100; got != want || got <= 0 {
		t.Errorf("End scrolls to %v, want %v", got, want)
	}
}
