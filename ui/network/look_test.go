package network

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/netsim/draw"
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
