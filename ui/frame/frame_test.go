package frame

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/widgets"
)

type fixedResult view.View

func (r *fixedResult) View() view.View { return view.View(*r) }

func newPage(d *desktest.Desk, name string, run func()) *Page {
	return &Page{
		Name: name, Primary: widgets.PlainButton("Run", run), Headline: NewHeadline(d.Desk, "Press Run."),
		Stage: widget.NewLabel("stage"), Inspector: Inspector(Section("Settings")),
		Transport: NewTransport(d.Desk, Controls{Toggle: func() {}}),
		Drawer:    NewDrawer(Panel{Name: "Text", Content: widget.NewLabel("text")}),
	}
}

func show(d *desktest.Desk, size fyne.Size, pages ...*Page) *Frame {
	f := New(d.Desk, widget.NewLabel("source"), pages...)
	d.Window.SetContent(f.Content())
	d.Window.Resize(size)
	return f
}

func TestThePageInFrontHasThePrimaryButtonAndTheOutcome(t *testing.T) {
	d := desktest.New(t)
	var ran []string
	first := newPage(d, "First", func() { ran = append(ran, "first") })
	second := newPage(d, "Second", func() { ran = append(ran, "second") })
	f := show(d, fyne.NewSize(1280, 640), first, second)
	result := &fixedResult{Verdict: view.Bad, Sentence: "It broke."}
	first.Headline.Show(command.Outcome{Result: result})
	first.Headline.Tell(view.View{Sentence: "Playing."})

	f.Turn(1)
	f.Primary()
	if f.Outcome().Result != nil || !second.Headline.report.Disabled() {
		t.Error("a page that has not run offers a result")
	}
	f.Turn(1)
	f.Primary()
	if f.Outcome().Result != result || first.Headline.report.Disabled() ||
		!slices.Equal(ran, []string{"second", "first"}) {
		t.Errorf("back on the first page the outcome is %v, after running %v", f.Outcome(), ran)
	}
}

func TestTheStageHasHalfOfTheWindowAndThePrimaryButtonStaysInSight(t *testing.T) {
	d := desktest.New(t)
	page := newPage(d, "A page with a very long name, which is wider than a narrow window has room for", nil)
	f := show(d, fyne.NewSize(1366, 768-100), page) // the shell has the rest
	stage := page.Stage.Size()
	if share := stage.Width * stage.Height / (1366 * 768); share < 0.45 {
		t.Errorf("the stage has %.2f of the window", share)
	}
	if f.fold.Press(); page.Stage.Size().Width <= stage.Width {
		t.Error("folding the inspector gave the stage no room")
	}
	d.Window.Resize(fyne.NewSize(640, 400))
	left := fyne.CurrentApp().Driver().AbsolutePositionForObject(page.Primary).X
	if right := left + page.Primary.Size().Width; right > 640 {
		t.Errorf("the primary button ends at %v", right)
	}
}

func TestTheDrawerStartsClosedAndFiltersTheTableInFront(t *testing.T) {
	d := desktest.New(t)
	page := newPage(d, "Page", nil)
	panels := func() []Panel {
		fruit := view.Facts("Fruit", view.Fact{Name: "fig"}, view.Fact{Name: "pear"})
		return append(PanelsOf(view.View{Tables: []view.Table{fruit}}),
			Panel{Name: "Text", Content: widget.NewLabel("")})
	}
	drawer := NewDrawer(panels()...)
	page.Drawer = drawer
	show(d, fyne.NewSize(1280, 640), page)
	rows := func() int {
		count, _ := drawer.panels[0].Content.(*widgets.Table).Length()
		return count
	}
	if drawer.Showing("Fruit") || drawer.filter.Visible() {
		t.Error("the drawer starts open")
	}
	drawer.Open("Fruit")
	drawer.filter.SetText("fig")
	if drawer.SetPanels(panels()...); !drawer.Showing("Fruit") || rows() != 1 {
		t.Errorf("the next result shows %d rows", rows())
	}
	if drawer.Open("Text"); drawer.filter.Visible() || rows() != 2 {
		t.Errorf("a filter stays out of sight, and leaves %d rows", rows())
	}
}

func TestTheTransportDisablesWhatCannotBeDone(t *testing.T) {
	nothing := func() {}
	bar := NewTransport(desktest.New(t).Desk, Controls{Toggle: nothing, Back: nothing, Step: nothing})
	for _, c := range []struct {
		at   Position
		want [3]bool // whether Toggle, Back and Step are disabled
	}{
		{Position{End: 9}, [3]bool{false, true, false}},
		{Position{At: 4, End: 9, Playing: true}, [3]bool{false, false, false}},
		{Position{At: 9, End: 9}, [3]bool{false, false, true}},
		{Position{WhyNot: "Run first."}, [3]bool{true, true, true}},
	} {
		bar.Show(c.at)
		if got := [3]bool{bar.Toggle.Disabled(), bar.Back.Disabled(), bar.Step.Disabled()}; got != c.want {
			t.Errorf("at %+v: %v", c.at, got)
		}
	}
}

func TestTurningThePageClearsTheStatusLine(t *testing.T) {
	d := desktest.New(t)
	status := "Sidecar: it must be filled in."
	d.Status = func(text string) { status = text }
	show(d, fyne.NewSize(1280, 640), newPage(d, "First", nil), newPage(d, "Second", nil)).Turn(1)
	if status != "" {
		t.Errorf("the second page has the status %q", status)
	}
}

func TestAHeadlineThatGrowsTakesItsRoomFromTheStage(t *testing.T) {
	d := desktest.New(t)
	page := newPage(d, "Page", nil)
	show(d, fyne.NewSize(1280, 640), page)
	before := page.Stage.Size().Height
	page.Headline.Tell(view.View{Sentence: strings.Repeat("A sentence that needs more than one line. ", 6)})
	if after := page.Stage.Size().Height; after >= before {
		t.Errorf("the stage was %v high and is %v", before, after)
	}
}
