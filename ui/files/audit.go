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

// An auditView is the drawer's panel that shows the four parts of a score, beside the problems that cost points.
type auditView struct {
	start          *widgets.Button
	score, mending *fyne.Container
	problems       *widgets.Table
	shown          *dnacmd.Audited // nil if there is none
	panel          frame.Panel
}

const auditPanel = "Audit"

func newAuditView(x *explorer) *auditView {
	v := &auditView{score: container.NewStack(), mending: container.NewStack(), problems: widgets.NewTable()}
	v.problems.OnRow = func(i int) { x.reveal(v.shown.Problems[i].Path()) }
	v.start = x.runner.button("Audit the selection", "Score the selected file or folder, and sign the verdict.",
		func() { run(x.runner, &dnacmd.Audit{Path: x.model.subject()}) })
	about := widgets.Aside("Metadata that is not stated costs points.")
	top := container.NewPadded(container.NewBorder(nil, nil, container.NewCenter(v.start), nil, about))
	halves := widgets.Columns([]float32{0, 0}, container.NewScroll(v.score), widgets.Flush(top, v.mending, nil))
	v.panel = frame.Panel{Name: auditPanel, Content: halves}
	v.clear()
	return v
}

func (v *auditView) clear() {
	v.shown = nil
	about := widgets.Paragraph("An audit scores a file or folder out of 100. It gives points for the right content, " +
		"a history that links up, a known source and a full description, and lists what costs points.")
	v.fill(container.NewPadded(about), hint(""))
}

func (v *auditView) fill(score, mending fyne.CanvasObject) {
	v.score.Objects, v.mending.Objects = []fyne.CanvasObject{score}, []fyne.CanvasObject{mending}
	v.panel.Content.Refresh()
}

func (v *auditView) show(a *dnacmd.Audited) {
	v.shown = a
	parts := container.NewGridWithColumns(2,
		auditPart("Integrity", "the right content", a.Integrity),
		auditPart("Linkability", "a history that links up", a.Linkability),
		auditPart("Traceability", "a known source", a.Traceability),
		auditPart("Understandability", "a full description", a.Understandability))
	problems := hint("There is nothing to mend.")
	if len(a.Problems) > 0 {
		columns := []view.Column{view.Words("Name"), view.Words("Problem")}
		v.problems.Set(view.NewTable("Problems", columns, a.Problems, func(f dnacmd.Finding) []view.Cell {
			return []view.Cell{view.Text(baseName(f.Path())), view.Text(f.Summary)}
		}))
		problems = v.problems
	}
	v.fill(container.NewVBox(parts), problems)
}

// auditPart is a bar of the points that one part earned, under what it asks for.
func auditPart(name, meaning string, points int) fyne.CanvasObject {
	title, _ := frame.Fact(name, fmt.Sprintf("%d of %d", points, provenance.PartPoints))
	bar := container.New(barLayout(float32(points)/provenance.PartPoints), widget.NewSeparator(),
		widgets.NewUnderline())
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
