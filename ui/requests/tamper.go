package requests

import (
	"errors"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/widgets"
)

// tampering is the dialog of Edit and replay. It shows a request as it went on
// the wire, proof included, for the user to change as an eavesdropper could.
type tampering struct {
	*requestFields
	form     *form.Form
	original history.Draft
	replay   *widgets.Button
}

// showTampering hands replay the user's changes.
func showTampering(d *desk.Desk, entry history.Entry, replay func(*httpcmd.Replay)) *tampering {
	t := &tampering{form: form.New(nil, "")}
	t.requestFields = newRequestFields(t.form, 10, checkWireHeaders)
	t.set(history.Draft{Method: entry.Signed.Method, URL: entry.Draft.URL})
	t.parts.Offset = 0.35 // the proof takes many long headers
	t.replay = widgets.PlainButton("Replay", func() { replay(t.edits()) }).AsPrimary()

	about := widget.NewLabel("Change anything. The request is not signed again: it keeps the proof that it had.")
	box := widgets.NewDialog(d.Window, "Edit and replay", "Cancel", container.NewVBox(about, t.content), t.replay)
	box.Resize(fyne.NewSize(62*theme.TextSize(), 0))
	widgets.ShowDialog(d.Window, box)

	// The long texts come last, since an entry wraps its text anew at every width on the way to its own.
	t.set(history.Draft{
		Method: entry.Signed.Method, URL: entry.Draft.URL, Headers: history.HeaderLines(entry.Signed.Header),
		Body: string(entry.Signed.Body), Incomplete: entry.Draft.Incomplete,
	})
	t.original, t.form.OnChanged = t.draft(), t.enable
	t.enable()
	return t
}

func (t *tampering) edits() *httpcmd.Replay { return httpcmd.Edits(t.original, t.draft()) }

func (t *tampering) enable() {
	problem := t.form.Problem()
	if problem == "" && !t.edits().Edited() {
		problem = "Change something first."
	}
	t.replay.DisableBecause(problem)
}

// checkWireHeaders allows the signature's own headers, which a draft may not hold.
func checkWireHeaders(lines []string) error {
	for _, header := range lines {
		if strings.TrimSpace(header) != "" && !strings.Contains(header, ":") {
			return errors.New("write each header as Name: value")
		}
	}
	return nil
}
