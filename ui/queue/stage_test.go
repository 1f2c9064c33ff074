package queue

import (
	"image/color"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/scheduling"
)

func TestClickingARequestExplainsItsPriority(t *testing.T) {
	tab, _, _ := open(t)
	tab.monitor.Drawer.Open(agesPanel)
	for range 3 {
		test.Tap(tab.monitor.Transport.Step)
	}
	i := slices.IndexFunc(tab.monitor.drawer.waiting.spots, func(s spot) bool { return s.Arrived == 0 && s.Class == scheduling.High })
	test.TapAt(tab.monitor.drawer.waiting, tab.monitor.drawer.waiting.spots[i].centre)
	if got, want := tab.monitor.drawer.priority.sum.Text, "Priority 2.100 = 0.6 × level 1 + 0.05 × 30 ms = 0.600 + 1.500"; got != want || !tab.monitor.player.selection().picked {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestThePictureShowsBothClasses(t *testing.T) {
	tab, _, _ := open(t)
	picture := tab.Picture()
	seen := map[color.Color]bool{}
	for y := range picture.Bounds().Dy() / 2 { // above the bins and the legend, which have the colours too
		for x := range picture.Bounds().Dx() / 2 {
			seen[color.NRGBAModel.Convert(picture.At(x, y))] = true
		}
	}
	for class, named := range scheduling.PaperClasses() {
		if !seen[chart.Colour(class, false)] {
			t.Errorf("no %s request in the picture", named.Name)
		}
	}
}

func TestASqueezedTabStillGivesAPicture(t *testing.T) {
	tab, _, _ := open(t)
	if tab.monitor.Stage.Resize(fyne.Size{}); tab.Picture().Bounds().Empty() {
		t.Error("the picture is empty")
	}
}

func TestArrowKeysPickARequest(t *testing.T) {
	tab, _, _ := open(t)
	tab.monitor.Drawer.Open(agesPanel)
	for range 10 {
		test.Tap(tab.monitor.Transport.Step)
	}
	p := &tab.monitor.player
	first := p.selection()
	if tab.monitor.drawer.waiting.TypedKey(&fyne.KeyEvent{Name: fyne.KeyLeft}); !p.selection().picked || p.selection().waited >= first.waited {
		t.Errorf("to the left of %+v is %+v", first, p.selection())
	}
	if tab.monitor.drawer.waiting.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape}); p.selection() != first {
		t.Errorf("Escape leaves %+v", p.selection())
	}
}
