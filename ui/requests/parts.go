package requests

import (
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/widgets"
)

func newButton(d *desk.Desk, text, hint string, tapped func()) *widgets.Button {
	return widgets.NewButton(func(text string) { d.Status(text) }, text, nil, hint, tapped)
}

// margin keeps a stage's content away from its edges.
func margin(content fyne.CanvasObject) fyne.CanvasObject {
	gap := theme.InnerPadding()
	return container.New(layout.NewCustomPaddedLayout(gap, gap, 1.5*gap, 1.5*gap), content)
}

// closeRows stacks labels with only gap between their lines of text.
func closeRows(gap float32, rows ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(gap-2*theme.InnerPadding()), rows...)
}

// including returns the options of a choice, with its value if a lesson or an import has brought another.
func including[T comparable](value *T, options ...T) func() []T {
	return func() []T {
		if slices.Contains(options, *value) {
			return options
		}
		return append(slices.Clone(options), *value)
	}
}

func itself[T ~string](text T) string { return string(text) }

func schemeName(scheme demo.Scheme) string {
	switch scheme {
	case httpcmd.AllSchemes:
		return "All"
	case chooseScheme:
		return string(scheme)
	}
	return scheme.Label()
}

func seconds(stops ...time.Duration) []time.Duration {
	for i := range stops {
		stops[i] *= time.Second
	}
	return stops
}

func importanceOf(verdict view.Verdict) widget.Importance {
	switch verdict {
	case view.Good:
		return widget.SuccessImportance
	case view.Open:
		return widget.WarningImportance
	case view.Bad:
		return widget.DangerImportance
	}
	return widget.MediumImportance
}

// addRedis adds a field for the URL of a Redis, which hides one that may hold a password.
func addRedis(f *form.Form, label string, url *string) *form.Field {
	field := form.Entry(f, label, url, form.Text().Like(exampleRedis))
	edited := field.Entry.OnChanged
	field.Entry.OnChanged = func(text string) {
		field.Entry.Password = mayHoldPassword(text)
		field.Entry.Refresh()
		edited(text)
	}
	return field
}

const exampleRedis = "redis://127.0.0.1:6379"

func mayHoldPassword(url string) bool { return strings.ContainsAny(url, "@?") }

// besideTools puts a few controls to the right of a drawer's panel.
func besideTools(panel fyne.CanvasObject, tools ...fyne.CanvasObject) fyne.CanvasObject {
	right := container.NewVBox(tools...)
	return container.NewPadded(container.New(layout.NewBorderLayout(nil, nil, nil, right), panel, right))
}
