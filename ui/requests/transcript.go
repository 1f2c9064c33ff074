package requests

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// transcript shows the exact text of an exchange, in five panels of the drawer.
type transcript struct {
	desk                         *desk.Desk
	request, base, body, headers *widgets.Lines
	signature                    *signatureView
	shown                        history.Entry

	reveal   *widgets.Check // holds for one request, so that the next is not copied in the clear by oversight
	copyCurl *widgets.Button
}

func newTranscript(d *desk.Desk) *transcript {
	t := &transcript{
		desk: d, signature: newSignatureView(d),
		request: widgets.NewLines(), base: widgets.NewLines(), body: widgets.NewLines(), headers: widgets.NewLines(),
	}
	t.reveal = widgets.NewCheck("Reveal masked values", func(revealed bool) {
		if t.shown.Signed != nil {
			t.request.SetText(requestText(t.shown, revealed))
		}
	})
	t.copyCurl = newButton(d, "Copy as curl", "Copy this request as a curl command, masked unless it is revealed.",
		t.copyAsCurl)
	t.clear()
	return t
}

func (t *transcript) panels() []frame.Panel {
	return []frame.Panel{
		{Name: "Request", Content: besideTools(t.request, t.copyCurl, t.reveal)},
		{Name: signaturePanel, Content: t.signature.content, OnShown: t.signature.keys.relist},
		{Name: "Signature base", Content: container.NewPadded(t.base)},
		{Name: responsePanel, Content: container.NewPadded(t.body)},
		{Name: "Response headers", Content: container.NewPadded(t.headers)},
	}
}

func (t *transcript) clear() {
	t.shown = history.Entry{}
	t.signature.show(t.shown)
	t.reveal.SetChecked(false)
	t.reveal.Disable()
	t.copyCurl.DisableBecause("Send a request first, or choose one in the history.")
	t.request.SetText("The request appears here as it goes on the wire.")
	t.base.SetText("The exact text that is signed appears here.")
	t.body.SetText("")
	t.headers.SetText("")
}

// showRequest shows a request, masked.
func (t *transcript) showRequest(entry history.Entry) {
	t.shown = entry
	t.signature.show(entry)
	t.reveal.Checked = false
	t.reveal.Enable()
	t.reveal.Refresh()
	t.copyCurl.DisableBecause("")
	t.request.SetText(requestText(entry, false))
}

func (t *transcript) copyAsCurl() {
	var curl string
	entry, revealed := t.shown, t.reveal.Checked
	t.desk.Work("Writing the curl command", func(context.Context, *action.Env) (err error) {
		curl, err = httpcmd.AsCurl(entry, revealed)
		return err
	}, func(err error) {
		if err != nil {
			return
		}
		fyne.CurrentApp().Clipboard().SetContent(curl)
		if revealed {
			t.desk.Status("Copied as a curl command, with its credentials in the clear.")
		} else {
			t.desk.Status("Copied as a curl command, masked. Tick Reveal masked values to copy it whole.")
		}
	})
}

// showStored shows a request that has no answer to go with it.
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
		t.base.SetText(
			"The paper's checksum is made from the timestamp and the random string alone, merged in a secret order.")
	case response.Trace == nil || response.Trace.Base == "":
		t.base.SetText("The server answered before it came to the signature.")
	default:
		t.base.SetText(response.Trace.Base)
	}
	t.showRequest(e.delivery.Sent)
	t.body.SetText(e.bodyText())
	t.headers.SetText(response.Outcome() + "\n" + strings.Join(history.HeaderLines(response.Header), "\n"))
}
