package network

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election/stage"
	"github.com/trustbench/trustbench/ui/widgets"
)

func (s *user) pick(e *encoding, label string) {
	items := s.stage.look.menu(e).Items
	items[slices.IndexFunc(items, func(item *fyne.MenuItem) bool { return item.Label == label })].Action()
	s.d.Settle()
}

func TestColoursAndSizesFollowEditsAndGiveWayToAVote(t *testing.T) {
	s := newUser(t)
	bar := s.stage.look
	s.pick(&bar.colour, "Trust")
	s.pick(&bar.size, "Links")
	s.Editor.Select(0)
	s.Editor.Rate("", 1, 0.5)
	s.d.Settle()
	n, keys := s.model.scene.Nodes[0], bar.legend.shown.legends()[0].Keys
	if n.Shade != draw.Shades || keys[len(keys)-1].Label != "1" {
		t.Errorf("the most trusted node is %+v, with the legend %v", n, keys)
	}
	s.Editor.EditItems()[2].Action() // the duplicate has no links
	s.d.Settle()
	if twin := s.model.scene.Nodes[s.model.network.Len()-1]; twin.Size != 1 || twin.Shade != draw.Shades {
		t.Errorf("its duplicate is %+v", twin)
	}

	var svg strings.Builder
	if err := s.stage.figure().WriteSVG(&svg); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"Sample: rooms", "Trust", "Links", "Bridge"} {
		if !strings.Contains(svg.String(), ">"+text+"</text>") {
			t.Errorf("the figure does not say %q", text)
		}
	}

	s.runToEnd()
	n = s.model.scene.Nodes[0]
	if n.Shade != 0 || n.Colour == draw.Neutral || n.Size == 0 || len(bar.legend.shown.legends()) != 1 {
		t.Errorf("after a vote the node is %+v", n)
	}
}

func TestCompareFollowsTheLayoutAndPutsBothDesignsOnOneScale(t *testing.T) {
	s := newUser(t)
	s.show("net rank sample:chain")
	s.press(s.protect.links.compare)
	s.turnTo(&s.elect.Page)
	s.Editor.Views().(*widgets.Pills).TypedKey(&fyne.KeyEvent{Name: fyne.KeyRight})
	s.pick(&s.stage.look.colour, "Nodes cut off by its loss")
	s.pick(&s.stage.look.size, "Nodes cut off by its loss")
	s.turnTo(&s.compare.Page)
	s.d.Settle()
	b1 := s.index("b1")
	before, after := s.compare.endings[0].scene.Nodes[b1], s.compare.endings[1].scene.Nodes[b1]
	if at := s.model.scene.Nodes[b1].At; s.Editor.Layout() == nil || before.At != at || after.At != at {
		t.Errorf("b1 is at %v and %v, and on the stage at %v", before.At, after.At, at)
	}
	if before.Shade != draw.Shades || before.Size != draw.Sizes || after.Shade != 1 || after.Size != 1 {
		t.Errorf("b1, which strands most and then none, is %+v and then %+v", before, after)
	}
}

func TestCompareKeepsTheColoursOfAStolenVote(t *testing.T) {
	s := newUser(t)
	s.show("net elect sample:rooms --attack r1=phantom")
	s.pick(&s.stage.look.colour, "Trust")
	s.turnTo(&s.compare.Page)
	s.d.Settle()
	if n := s.compare.endings[0].scene.Nodes[s.index("b1")]; n.Colour != stage.Hostile {
		t.Errorf("a misled node is %+v", n)
	}
}
