package requests

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/widgets"
)

const signaturePanel = "Signature"

// signatureView explains the signature of the request on show: what it covers, what
// it leaves open and, when asked, whether it matches a key.
type signatureView struct {
	desk    *desk.Desk
	content fyne.CanvasObject
	summary *widget.Label
	parts   *widgets.Table
	keys    *keyChooser
	check   *widgets.Button
	verdict *widget.Label

	entry     history.Entry
	explained *httpcmd.Explanation // nil unless the entry has a signature
	onCheck   func(*httpcmd.History)
}

func newSignatureView(d *desk.Desk) *signatureView {
	const toolsWidth = 17
	s := &signatureView{
		desk: d, summary: widgets.Paragraph(""), verdict: widgets.Paragraph(""), parts: widgets.NewTable(),
	}
	s.keys = newKeyChooser(d, form.New(nil, ""))
	s.check = newButton(d, "Check", "Say whether this request's signature matches the key.", s.ask)
	tools := container.NewVBox(s.keys.field.Row, container.NewGridWithColumns(2, s.keys.create, s.check), s.verdict)
	s.content = container.NewPadded(container.NewBorder(s.summary, nil, nil,
		widgets.Columns([]float32{toolsWidth}, container.NewVScroll(tools)), s.parts))
	return s
}

// show explains a request, or none if the entry is zero.
func (s *signatureView) show(entry history.Entry) {
	s.entry, s.explained = entry, nil
	s.summary.Text, s.verdict.Text = "What a request's signature covers appears here.", ""
	if entry.Signed != nil {
		s.explained = httpcmd.Explain(entry, s.desk.Env.Server.Protocol())
		s.summary.Text = "It has no signature of a known scheme. To read another, choose Your own… as the Scheme."
		s.keys.choose(cmp.Or(entry.Draft.KeyFile, s.keys.file), entry.Draft.KeyID)
	}
	if s.parts.Hidden = s.explained == nil; s.explained == nil {
		s.check.DisableBecause("There is no signature to check.")
	} else {
		s.summary.Text = view.Printable(strings.TrimSpace(s.explained.Summary() + " " + s.explained.Check()))
		s.parts.Set(s.explained.Table())
		s.check.DisableBecause("")
	}
	s.content.Refresh()
}

// reread explains a request that had no known signature again, since the scheme has changed.
func (s *signatureView) reread() {
	if s.explained == nil {
		s.show(s.entry)
	}
}

func (s *signatureView) ask() {
	ask := &httpcmd.History{Number: new(s.entry.Number)}
	ask.Key, ask.Keys = s.keys.id, s.keys.file
	if s.entry.SchemeText == "" && s.explained.Scheme.IsFile() {
		ask.Scheme = s.explained.Protocol().Name
	}
	s.verdict.SetText("")
	s.onCheck(ask)
}

func (c *console) checkSignature(ask *httpcmd.History) {
	run(c.page, ask, func(result action.Result) {
		checked := result.(*httpcmd.StoredRequest).Signature
		if c.transcript.signature.showCheck(checked); !result.View().Failed {
			c.editor.keys.choose(ask.Keys, ask.Key) // so that Send signs as the request's sender did
		}
	}, nil)
}

// showCheck shows whether a signature matches, if its request is still on show.
func (s *signatureView) showCheck(checked *httpcmd.Explanation) {
	if checked == nil || checked.Request != s.entry.Number {
		return
	}
	switch s.verdict.Importance = widget.WarningImportance; {
	case checked.Matches == nil:
	case *checked.Matches:
		s.verdict.Importance = widget.SuccessImportance
	default:
		s.verdict.Importance = widget.DangerImportance
	}
	s.verdict.SetText(view.Printable(checked.Check()))
}
