package editor

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/widgets"
)

// controls returns those of one type in the dialog that is showing.
func controls[T fyne.CanvasObject](s *user) (found []T) {
	for _, o := range test.LaidOutObjects(s.d.Window.Canvas().Overlays().Top()) {
		if control, ok := o.(T); ok {
			found = append(found, control)
		}
	}
	return found
}

func TestThePreviewAsksForTheColumnsAndThenForTheSpellings(t *testing.T) {
	s := newUser(t)
	s.open(s.file("cables.csv", "cable,here,there\n1,Hall,mill\n2,mill,farm\n3,farm,hall\n"))
	source, target := controls[*widgets.Select](s)[1], controls[*widgets.Select](s)[2]
	if source.Selected != "2: here" || target.Selected != "3: there" {
		t.Errorf("the ends start as %q and %q, not as the columns that share names", source.Selected, target.Selected)
	}
	target.SetSelected("2: here")
	if s.answer("Open"); !s.asking() {
		t.Fatal("one column was taken for both ends")
	}
	target.SetSelected("3: there")
	preview := controls[*widgets.Table](s)[0].Data()
	if want := []string{"1: cable", "2: here (Source)", "3: there (Target)"}; !slices.Equal(preview.Header(), want) || preview.Len != 3 {
		t.Errorf("the preview has %d rows under %q", preview.Len, preview.Header())
	}
	s.answer("Open")
	s.answer("Open as different nodes")
	s.expect(4, 3)
	if line := strings.Join(command.Format(s.last.Action), " "); !strings.Contains(line, "source=2,target=3,header=yes") {
		t.Errorf("the command is %s", line)
	}
}

func TestThePreviewCanTakeTheFirstRowForALink(t *testing.T) {
	s := newUser(t)
	before, path := s.Graph(), s.file("pairs.csv", "ann,bob\ncy,di\n")
	s.open(path)
	if s.answer("Cancel"); s.Graph() != before {
		t.Error("Cancel changed the network")
	}
	s.open(path)
	controls[*widgets.Check](s)[0].SetChecked(false)
	s.answer("Open")
	s.expect(4, 2)
}

func TestLinksAndSitesInTwoTablesMakeOneMap(t *testing.T) {
	s := newUser(t)
	s.open(s.file("fibre.csv", "Circuit,A end,B end\nC1,Perth,Oban\nC2,Oban,Wick\nC3,Wick,Perth\nC4,Wick,hut\n"))
	s.answer("Open")
	if name, saved := s.Name(), s.suggestedName(nativeExtension); name != "fibre.csv" || saved != "fibre.graphml" {
		t.Errorf("it is called %s, and would be saved as %s", name, saved)
	}
	const sites = "Name,Latitude,Longitude,Kind\nPerth,56.4,-3.4,core\nOban,56.4,-5.5,pop\nWick,58.4,-3.1,pop\n"
	s.commands.joinRatings(s.file("sites.csv", sites))
	s.d.Settle()
	g := s.Graph()
	perth, hut := g.Node(0), g.Node(3)
	if g.Surface() != topology.Globe || g.Placed() != 3 || perth.Pos != (topology.Point{X: -3.4, Y: -56.4}) ||
		!slices.Contains(perth.Attrs, topology.Attr{Name: "Kind", Value: "core"}) {
		t.Errorf("Perth is %v, among %d placed nodes; errors: %v", perth, g.Placed(), s.d.Errors)
	}
	if far := topology.Globe.Distance(hut.Pos, perth.Pos); !hut.Sketched || far > 1e6 {
		t.Errorf("the hut, which has no position, is drawn %.0f m from Perth", far)
	}
	if s.Undo(); s.Graph().Placed() != 0 || s.Unsaved() {
		t.Error("the positions were not undone")
	}
}
