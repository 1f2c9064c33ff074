package files

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// forgeryCards sets one forgery's fate under the two schemes side by side.
func forgeryCards(f *dnacmd.Forged) fyne.CanvasObject {
	return scrollable(container.NewGridWithColumns(2,
		forgeryCard("The paper's DNA", f.Paper,
			"Its key follows from the version numbers, so the forger computes every DNA of the invented history."),
		forgeryCard("Signed DNA", f.Signed,
			"The forger computes every hash just as well, but can only copy a signature, which covers other records."),
	))
}

func forgeryCard(scheme string, f dnacmd.Forgery, why string) fyne.CanvasObject {
	verdict, fate, found := view.Bad, "the forgery passes", "consistent"
	if !f.OK {
		verdict, fate, found = view.Good, "the forgery is caught", string(f.Problems[0].Kind)+"; "+f.Problems[0].Detail
	}
	title := container.NewBorder(nil, nil, widget.NewIcon(widgets.VerdictMark(verdict)), nil, widgets.Heading(scheme+": "+fate))
	return container.NewPadded(container.NewStack(widgets.NewTint(), container.NewPadded(tight(
		title, widgets.Paragraph(why), widgets.Paragraph("Verify says: "+view.Printable(found)+"."), valueLabel(f.DNA),
	))))
}
