package files

import (
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// forgeSample keeps the forged sidecar in the sandbox, for the user to verify against.
func (t *Tab) forgeSample() {
	out := filepath.Join(string(t.samples), "forgery.dna.xml")
	t.run(line("dna forge", []string{"--out=" + out, "--force"}, t.model.subject()))
}

// forgeryView sets one forgery's fate under the two schemes side by side.
type forgeryView struct{ content *fyne.Container }

func newForgeryView() *forgeryView {
	prompt := hint("Select a sample file and press Forge, to invent a history for it under each scheme.")
	return &forgeryView{container.NewStack(container.NewCenter(prompt))}
}

func (v *forgeryView) show(f *dnacmd.Forged) {
	v.content.Objects = []fyne.CanvasObject{scrollable(container.NewGridWithColumns(2,
		forgeryCard("The paper's DNA", "Its key follows from the version numbers, so the forger computes every DNA of the invented history.", f.Paper),
		forgeryCard("Signed DNA", "The forger computes every hash just as well, but can only copy a signature, which covers other records.", f.Signed),
	))}
	v.content.Refresh()
}

func forgeryCard(scheme, why string, f dnacmd.Forgery) fyne.CanvasObject {
	verdict, found := widgets.Heading(scheme+": "+"the forgery passes"), "consistent"
	icon := fyne.Resource(theme.NewErrorThemedResource(theme.WarningIcon()))
	verdict.Importance, verdict.SizeName = widget.DangerImportance, theme.SizeNameSubHeadingText
	if !f.OK {
		verdict.Text, verdict.Importance = scheme+": "+"the forgery is caught", widget.SuccessImportance
		icon, found = theme.NewSuccessThemedResource(theme.ConfirmIcon()), string(f.Problems[0].Kind)+"; "+f.Problems[0].Detail
	}
	return container.NewPadded(container.NewStack(widgets.NewTint(), container.NewPadded(container.NewVBox(
		container.NewBorder(nil, nil, widget.NewIcon(icon), nil, verdict),
		widgets.Paragraph(why),
		widgets.Paragraph("Verify says:"+" "+view.Printable(found)+"."),
		&widget.Label{Text: grouped(f.DNA), Wrapping: fyne.TextWrapWord, TextStyle: fyne.TextStyle{Monospace: true}, Importance: widget.LowImportance},
	))))
}
