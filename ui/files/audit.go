package files

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// The auditPage shows a score and its four parts, above the problems that cost points.
type auditPage struct {
	page
	report   *fyne.Container
	problems *widgets.Table
	shown    *dnacmd.Audited // nil if there is none
}

func newAuditPage(s *selection) *auditPage {
	x := s.x
	p := &auditPage{
		page:   newPage(x.desk, "Audit", "An audit scores a file or folder out of 100, and signs the verdict."),
		report: container.NewStack(), problems: widgets.NewTable(),
	}
	p.problems.OnRow = func(i int) { x.reveal(p.shown.Problems[i].Path()) }
	p.Primary = x.runner.button("Audit", "Score the selected file or folder, and list what to mend.",
		func() { run(x.runner, &dnacmd.Audit{Path: x.model.subject()}) })
	p.Stage = s.besideTree(p.report)
	p.Inspector = frame.Inspector(s.summary, s.version.brief, s.describe,
		widgets.Aside("Metadata that is not stated costs points. Fill it in, and audit again."))
	p.onClear = func() {
		p.shown, p.report.Objects = nil, []fyne.CanvasObject{frame.Intro(
			"An audit gives points for the right content, a history that links up, a known source and a full "+
				"description. It lists what costs points.",
			"Select a file or folder, and press Audit.")}
		p.report.Refresh()
	}
	p.onClear()
	return p
}

func (p *auditPage) show(a *dnacmd.Audited) {
	p.shown = a
	parts := container.NewGridWithColumns(2,
		auditPart("Integrity", "the right content", a.Integrity),
		auditPart("Linkability", "a history that links up", a.Linkability),
		auditPart("Traceability", "a known source", a.Traceability),
		auditPart("Understandability", "a full description", a.Understandability))
	problems := hint("There is nothing to mend.")
	if len(a.Problems) > 0 {
		columns := []view.Column{view.Words("Name"), view.Words("Problem")}
		p.problems.Set(view.NewTable("Problems", columns, a.Problems, func(f dnacmd.Finding) []view.Cell {
			return []view.Cell{view.Text(baseName(f.Path())), view.Text(f.Summary)}
		}))
		problems = p.problems
	}
	p.report.Objects = []fyne.CanvasObject{widgets.Between(container.NewPadded(parts), problems, nil)}
	p.report.Refresh()
}

// auditPart is a bar of the points that one part earned, under what it asks for.
func auditPart(name, meaning string, points int) fyne.CanvasObject {
	title, _ := frame.Fact(name, fmt.Sprintf("%d of %d", points, provenance.PartPoints))
	bar := container.New(barLayout(float32(points)/provenance.PartPoints), widget.NewSeparator(), widgets.NewUnderline())
	return container.NewPadded(container.NewVBox(tight(title, widgets.Aside(meaning)), bar))
}

// A barLayout lays a fill over so much of a track. Fyne's progress bar looks full when it is empty.
type barLayout float32

func (barLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSquareSize(theme.InnerPadding())
}

func (share barLayout) Layout(trackAndFill []fyne.CanvasObject, size fyne.Size) {
	inset := theme.InnerPadding()
	for i, part := range []float32{1, float32(share)} {
		trackAndFill[i].Move(fyne.NewPos(inset, 0))
		trackAndFill[i].Resize(fyne.NewSize(part*max(0, size.Width-2*inset), size.Height))
	}
}
