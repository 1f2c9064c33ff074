package network

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw"
)

// tinted lists the ids of the shaded nodes.
func (s *user) tinted() string {
	var ids []string
	for i, n := range s.stage.canvas.Scene().Nodes {
		if n.Marks&draw.Tinted != 0 {
			ids = append(ids, s.model.network.Node(int32(i)).ID)
		}
	}
	slices.Sort(ids)
	return strings.Join(ids, " ")
}

func (s *user) dashed() (count int) {
	for _, l := range s.stage.canvas.Scene().Routes {
		if l.Dashed {
			count++
		}
	}
	return count
}

func TestProtectShadesWhatALossStrands(t *testing.T) {
	s := newUser(t)
	s.show("net rank sample:chain")
	if got := s.tinted(); got != "c1 c2 c3 c4 c5 r2" {
		t.Errorf("under %q, shaded %q", s.sentence(), got)
	}
	for node, want := range map[string]string{"a1": "a2 a3 a4 a5", "b2": ""} {
		s.Editor.Select(int32(s.index(node)))
		if got := s.tinted(); got != want {
			t.Errorf("%s strands %q, want %q", node, got, want)
		}
	}
	s.protect.critical.OnRow(1)
	if got, row := s.tinted(), s.protect.critical.Data().Shown(1); got != "a1 a2 a3 a4 a5 r1" {
		t.Errorf("the link %v strands %q", row, got)
	}
	s.turnTo(&s.elect.Page)
	if s.tinted() != "" || s.dashed() != 0 {
		t.Error("Elect shows what Protect drew")
	}
}

func TestTheNodeToProtectIsPointedOutWhereNoLossStrandsAnother(t *testing.T) {
	s := newUser(t)
	s.show("net rank " + writeFile(t, filepath.Join(t.TempDir(), "fan.csv"),
		"source,target\np,q\nq,r\nr,s\nhub,p\nhub,q\nhub,r\nhub,s\n"))
	hub := func() draw.Node { return s.stage.canvas.Scene().Nodes[s.index("hub")] }
	if hub().Caption != "protect first" || hub().Marks&draw.Raised == 0 {
		t.Errorf("under %q the hub is %+v", s.sentence(), hub())
	}
	if s.settingsChanged(); hub().Caption != "" {
		t.Errorf("without a ranking the hub is %+v", hub())
	}
}

func TestTheProposedLinksAreAddedByOnePressAndUndoneByOne(t *testing.T) {
	s := newUser(t)
	s.show("net harden " + writeFile(t, filepath.Join(t.TempDir(), "star.csv"), "source,target\nh,p\nh,q\nh,r\nh,s\n"))
	links := s.protect.links
	expect := func(when string, inNetwork, dashed int, button string) {
		t.Helper()
		s.d.Settle()
		if s.model.network.Links() != inNetwork || s.dashed() != dashed || links.add.Text != button {
			t.Fatalf("%s: %d links, %d dashed, and the button says %q",
				when, s.model.network.Links(), s.dashed(), links.add.Text)
		}
	}
	expect("at first", 4, 3, "Add 3 links")
	s.press(links.add)
	expect("added", 7, 0, "Take out")
	v := s.Front().Headline.Shown()
	if v.Verdict != view.Good || !strings.HasPrefix(v.Sentence, "Added 3 links") || s.tinted() != "" {
		t.Errorf("the headline is %+v, and %q is shaded", v, s.tinted())
	}
	s.Undo()
	expect("undone", 4, 3, "Add 3 links")

	links.form.Field("Most links").Type("1")
	expect("with one link", 4, 1, "Add 1 link")
	if result, ok := s.Outcome().Result.(*netcmd.HardenResult); !ok || result.ExposureAfter != 2 {
		t.Errorf("the headline is %q", s.sentence())
	}
	s.press(links.add)
	s.press(links.add)
	expect("added and taken out", 4, 1, "Add 1 link")
}

func TestAPlanGetsNoTickOverAKillThatItLeavesOut(t *testing.T) {
	s := newUser(t)
	s.show("net rank sample:chain --kill b2")
	expect := func(when string) {
		t.Helper()
		s.d.Settle()
		if v := s.Front().Headline.Shown(); v.Verdict != view.Open || !strings.HasSuffix(v.Sentence, withoutLosses) {
			t.Errorf("%s, the headline is %s: %s", when, v.Verdict, v.Sentence)
		}
	}
	s.protect.turnToLinks()
	expect("proposed")
	s.press(s.protect.links.add)
	expect("added")
}

func TestProtectShelvesAnUnfinishedPlayback(t *testing.T) {
	s := newUser(t)
	s.press(s.Front().Primary)
	s.elect.player.seek(40)
	coloured := func() bool {
		nodes := s.stage.canvas.Scene().Nodes
		return slices.ContainsFunc(nodes, func(n draw.Node) bool { return n.Colour != draw.Neutral })
	}
	s.turnTo(&s.protect.Page)
	if scene := s.stage.canvas.Scene(); coloured() || len(scene.Dots)+len(scene.Pills) > 0 {
		t.Error("Protect shows the vote")
	}
	s.turnTo(&s.elect.Page)
	if !coloured() || s.model.now() != 40 {
		t.Errorf("Elect is back at tick %d", s.model.now())
	}
}

func TestTwoDesignsAreCompared(t *testing.T) {
	s := newUser(t)
	exposures := func() (all []int64) {
		s.d.Settle()
		result, ok := s.Outcome().Result.(*netcmd.CompareResult)
		if !ok || len(s.compare.endings) != len(result.Sides) {
			t.Fatalf("the headline is %q; errors: %v", s.sentence(), s.d.Errors)
		}
		for _, side := range result.Sides {
			all = append(all, side.Exposure)
		}
		return all
	}
	// The six cut vertices strand 4, 5 and 6 nodes on either side.
	s.show("net harden sample:chain")
	s.press(s.protect.links.compare)
	if got := exposures(); !slices.Equal(got, []int64{30, 0}) {
		t.Errorf("with the proposed link: %v", got)
	}
	s.turnTo(&s.protect.Page)
	s.press(s.protect.links.add)
	s.press(s.protect.links.compare)
	if got := exposures(); !slices.Equal(got, []int64{30, 0}) {
		t.Errorf("once it is added: %v", got)
	}
	s.compare.form.Field("Compare").Type(anotherFile.String())
	s.compare.otherField.Type(writeFile(t, filepath.Join(t.TempDir(), "row.csv"), "source,target\np,q\nq,r\n"))
	s.press(s.compare.Primary)
	if got := exposures(); !slices.Equal(got, []int64{0, 1}) {
		t.Errorf("with a file: %v", got)
	}
}
