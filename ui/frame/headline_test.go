package frame

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk/desktest"
)

func TestALongHeadlineWrapsAndKeepsItsHeightDuringAPlayback(t *testing.T) {
	d := desktest.New(t)
	page := newPage(d, "Page", nil)
	f, h := show(d, fyne.NewSize(960, 440), page), page.Headline // 1920×1080 at scale 2, less the shell
	stageHeight := func() float32 {
		f.Content().Refresh()
		return page.Stage.Size().Height
	}
	underOneLine, oneLine := stageHeight(), h.sentence.Size().Height

	h.Tell(view.View{Sentence: strings.Repeat("The bank lost nothing. ", 7)})
	underSeveral := stageHeight()
	if got := h.sentence.Size().Height; got <= oneLine || got < h.sentence.MinSize().Height ||
		underSeveral >= underOneLine {
		t.Errorf("a long sentence is %v high, and a short one %v", got, oneLine)
	}
	left := fyne.CurrentApp().Driver().AbsolutePositionForObject(page.Primary).X
	if right := left + page.Primary.Size().Width; right > 960 {
		t.Errorf("the primary button ends at %v", right)
	}
	if h.Tell(view.View{Sentence: "Playing."}); stageHeight() != underSeveral {
		t.Error("the stage jumps during a playback")
	}
	if h.Prompt("Press Run."); stageHeight() != underOneLine {
		t.Error("a short prompt keeps the room of a long sentence")
	}
}
