package ui

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// askAboutInputs names every file and folder that a scenario takes, and calls
// open if the user agrees. Nothing has been copied or read before that.
func (s *Shell) askAboutInputs(inputs []scenario.Input, open func()) {
	names := make([]string, len(inputs))
	for i, in := range inputs {
		names[i] = in.String()
	}
	list := widgets.NewLines()
	list.SetText(strings.Join(names, "\n"))
	about := fmt.Sprintf("This scenario works on copies of %s from your disk. What they hold can appear in its results, and in a report.",
		view.Count(len(inputs), "input"))
	box := widgets.NewDialog(s.window, "Open this scenario?", "Cancel",
		widgets.Between(widgets.Paragraph(about), list, nil), widgets.PlainButton("Open", open).AsPrimary())
	box.Resize(fyne.NewSize(760, 340))
	widgets.ShowDialog(s.window, box)
}
