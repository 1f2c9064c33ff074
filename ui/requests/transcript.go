package requests

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/ui/widgets"
)

// transcript shows the exact text of an exchange: what went out on the left,
// and what came back on the right.
type transcript struct {
	content                      fyne.CanvasObject
	base, request, body, headers *widgets.Lines
}

func newTranscript() *transcript {
	t := &transcript{base: widgets.NewLines(), request: widgets.NewLines(), body: widgets.NewLines(), headers: widgets.NewLines()}
	page := func(title string, lines *widgets.Lines) *container.TabItem {
		return container.NewTabItem(title, container.NewPadded(lines))
	}
	sides := container.NewHSplit(
		widgets.Turnable(container.NewAppTabs(page(lang.L("Signature base"), t.base), page(lang.L("Request"), t.request))),
		widgets.Turnable(container.NewAppTabs(page(lang.L("Response"), t.body), page(lang.L("Response headers"), t.headers))))
	sides.Offset = 0.62
	t.content = sides
	t.clear()
	return t
}

func (t *transcript) clear() {
	t.base.SetText(lang.L("The exact text that is signed appears here."))
	t.request.SetText("")
	t.body.SetText("")
	t.headers.SetText("")
}

// showStored shows a request that has no answer in this sitting.
func (t *transcript) showStored(entry history.Entry) {
	t.clear()
	t.request.SetText(requestText(entry))
}

func (t *transcript) show(e exchange) {
	response := e.response()
	switch scheme := gateway.Scheme(e.delivery.Sent.Draft.Scheme); {
	case response.Observation == nil:
		t.base.SetText(lang.L("Only the embedded server shows the text that it checked."))
	case scheme == gateway.Off:
		t.base.SetText(lang.L("With the scheme off, nothing is signed."))
	case scheme == gateway.Paper:
		t.base.SetText(lang.L("The paper's checksum is made from the timestamp and the random string alone, merged in a secret order."))
	case response.Trace == nil || response.Trace.Base == "":
		t.base.SetText(lang.L("The server answered before it came to the signature."))
	default:
		t.base.SetText(response.Trace.Base)
	}
	t.request.SetText(requestText(e.delivery.Sent))
	t.body.SetText(e.bodyText())
	t.headers.SetText(response.Outcome() + "\n" + strings.Join(history.HeaderLines(response.Header), "\n"))
}
