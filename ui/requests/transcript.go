package requests

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/ui/widgets"
)

// transcript shows the exact text of an exchange: what went out on the left,
// and what came back on the right.
type transcript struct {
	content                      fyne.CanvasObject
	base, request, body, headers *widgets.Lines
	reveal                       *widgets.Check // holds for one request, so that the next is not copied in the clear by oversight
	shown                        history.Entry
}

func newTranscript() *transcript {
	t := &transcript{base: widgets.NewLines(), request: widgets.NewLines(), body: widgets.NewLines(), headers: widgets.NewLines()}
	page := func(title string, lines *widgets.Lines) *container.TabItem {
		return container.NewTabItem(title, container.NewPadded(lines))
	}
	sent := container.NewAppTabs(page("Signature base", t.base), page("Request", t.request))
	t.reveal = widgets.NewCheck("Reveal masked values", func(revealed bool) {
		if revealed {
			sent.SelectIndex(1)
		}
		if t.shown.Signed != nil {
			t.request.SetText(requestText(t.shown, revealed))
		}
	})
	corner := container.NewVBox(container.NewHBox(layout.NewSpacer(), t.reveal)) // at the end of the row of tabs
	sides := container.NewHSplit(
		container.NewStack(widgets.Turnable(sent), corner),
		widgets.Turnable(container.NewAppTabs(page("Response", t.body), page("Response headers", t.headers))))
	sides.Offset = 0.62
	t.content = sides
	t.clear()
	return t
}

func (t *transcript) clear() {
	t.base.SetText("The exact text that is signed appears here.")
	t.showRequest(history.Entry{})
	t.body.SetText("")
	t.headers.SetText("")
}

// showRequest shows a request masked, or none for the zero entry.
func (t *transcript) showRequest(entry history.Entry) {
	t.shown = history.Entry{}
	t.reveal.SetChecked(false)
	if entry.Signed == nil {
		t.reveal.Disable()
		t.request.SetText("")
		return
	}
	t.shown = entry
	t.reveal.Enable()
	t.request.SetText(requestText(entry, false))
}

// revealed reports whether the user has asked to see this request in the clear.
func (t *transcript) revealed(entry history.Entry) bool {
	return t.reveal.Checked && t.shown.Number == entry.Number
}

// showStored shows a request that has no answer in this sitting.
func (t *transcript) showStored(entry history.Entry) {
	t.clear()
	t.showRequest(entry)
}

func (t *transcript) show(e exchange) {
	response := e.response()
	switch scheme := demo.Scheme(e.delivery.Sent.Draft.Scheme); {
	case response.Observation == nil:
		t.base.SetText("Only the embedded server shows the text that it checked.")
	case scheme == demo.Off:
		t.base.SetText("With the scheme off, nothing is signed.")
	case scheme == demo.Paper:
		t.base.SetText("The paper's checksum is made from the timestamp and the random string alone, merged in a secret order.")
	case response.Trace == nil || response.Trace.Base == "":
		t.base.SetText("The server answered before it came to the signature.")
	default:
		t.base.SetText(response.Trace.Base)
	}
	t.showRequest(e.delivery.Sent)
	t.body.SetText(e.bodyText())
	t.headers.SetText(response.Outcome() + "\n" + strings.Join(history.HeaderLines(response.Header), "\n"))
}
