package files

import (
	"fmt"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/widgets"
)

// auditView shows a score and its four parts, beside the problems that cost points.
type auditView struct {
	score, subject *widget.Label
	parts          *fyne.Container
	problems       []dnacmd.Finding
	table          *widgets.Table
	faultless      *widget.Label
	report         fyne.CanvasObject
	content        *fyne.Container
}

// newAuditView tells reveal the path of a problem that is clicked. describe
// is the button that mends missing metadata.
func newAuditView(reveal func(path string), describe *widgets.Button) *auditView {
	v := &auditView{
		score:   &widget.Label{TextStyle: fyne.TextStyle{Bold: true}, SizeName: theme.SizeNameHeadingText},
		subject: &widget.Label{Truncation: fyne.TextTruncateEllipsis},
		parts:   container.New(layout.NewFormLayout()), table: widgets.NewTable(), faultless: hint("There is nothing to mend."),
	}
	v.table.OnRow = func(i int) { reveal(v.problems[i].Path()) }
	summary := container.NewVBox(container.NewBorder(nil, nil, v.score, nil, container.NewVBox(layout.NewSpacer(), v.subject)), v.parts, describe)
	v.report = container.NewBorder(nil, nil, container.NewPadded(container.NewVScroll(summary)), nil,
		container.NewStack(v.table, container.NewCenter(v.faultless)))
	v.content = container.NewStack(container.NewCenter(hint("Select a file or folder and press Audit, to score it and see what to mend.")))
	return v
}

func (v *auditView) show(a *dnacmd.Audited) {
	const full = 4 * provenance.PartPoints
	switch v.score.Importance = widget.WarningImportance; a.Score {
	case 0:
		v.score.Importance = widget.DangerImportance
	case full:
		v.score.Importance = widget.SuccessImportance
	}
	v.score.SetText(strconv.Itoa(a.Score))
	v.subject.SetText(fmt.Sprintf("of %d for %s", full, view.Printable(baseName(a.Path()))))
	v.parts.Objects = nil
	v.addPart("Integrity", a.Integrity)
	v.addPart("Linkability", a.Linkability)
	v.addPart("Traceability", a.Traceability)
	v.addPart("Understandability", a.Understandability)

	v.problems = a.Problems
	columns := []view.Column{view.Words("Name"), view.Words("Problem, and how to mend it")}
	v.table.Set(view.Untyped("", columns, a.Problems, func(f dnacmd.Finding) []string {
		return []string{baseName(f.Path()), adviceOf(f)}
	}))
	v.table.Hidden, v.faultless.Hidden = len(a.Problems) == 0, len(a.Problems) > 0
	v.content.Objects = []fyne.CanvasObject{v.report}
	v.content.Refresh()
}

func (v *auditView) addPart(name string, points int) {
	bar := &widget.ProgressBar{Max: provenance.PartPoints, Value: float64(points), TextFormatter: func() string { return "" }}
	v.parts.Add(widget.NewLabel(name))
	v.parts.Add(container.NewHBox(
		container.NewCenter(container.NewGridWrap(fyne.NewSize(5*theme.TextSize(), theme.TextSize()), bar)),
		widget.NewLabel(fmt.Sprintf("%d of %d", points, provenance.PartPoints))))
}
