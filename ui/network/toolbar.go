package network

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/widgets"
)

// mode is what the middle of the tab shows, and so what Run runs.
type mode int

const (
	watching mode = iota
	comparing
	sweeping
)

// toolbar has the editor's tools on the left, and the election's on the right.
type toolbar struct {
	content fyne.CanvasObject
	views   []*widgets.Button // by view
	run     *widgets.Button
}

func newToolbar(t *Tab) *toolbar {
	choice := func(v mode, name, hint string) *widgets.Button {
		return t.button(name, nil, hint, func() { t.choose(v) })
	}
	b := &toolbar{
		run: t.button("Run", theme.MediaPlayIcon(), "Hold the election, the comparison or the sweep (Ctrl+Enter)", t.run).AsPrimary(),
		views: []*widgets.Button{
			watching:  choice(watching, "Watch", "Draw the network, and watch one election message by message."),
			comparing: choice(comparing, "Compare", "Hold the same election under the three sets of rules, side by side."),
			sweeping:  choice(sweeping, "Sweep", "Repeat the paper's experiment: how time and messages grow with the network."),
		},
	}
	b.content = container.NewHBox(t.Toolbar(), layout.NewSpacer(),
		b.views[watching], b.views[comparing], b.views[sweeping], widget.NewSeparator(), t.settings.rules, b.run)
	return b
}

func (b *toolbar) show(t *Tab) {
	for v, button := range b.views {
		highlight(button, mode(v) == t.view)
	}
	b.run.DisableBecause(t.problem())
}

// button returns a flat button that explains itself in the status line.
func (t *Tab) button(text string, icon fyne.Resource, hint string, do func()) *widgets.Button {
	b := widgets.NewButton(t.desk.Status, text, icon, hint, do)
	b.Importance = widget.LowImportance
	return b
}

// highlight shows whether a flat button is the one in use.
func highlight(b *widgets.Button, inUse bool) {
	b.Importance = widget.LowImportance
	if inUse {
		b.Importance = widget.MediumImportance
	}
	b.Refresh()
}
