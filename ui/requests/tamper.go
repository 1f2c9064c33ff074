package requests

import (
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/core/curl"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// tampering is the dialog of Edit and replay. It shows a request as it went on
// the wire, proof included, for the user to change as an eavesdropper could.
type tampering struct {
	*editor
	original history.Draft
	replay   *widgets.Button
}

// showTampering hands the flags for the user's changes to replay.
func showTampering(d *desk.Desk, entry history.Entry, replay func(edits line)) *tampering {
	t := &tampering{}
	t.editor = newEditor(6, checkWireHeaders, t.enable)
	t.body.multiLine(3)
	t.set(history.Draft{
		Method: entry.Signed.Method, URL: entry.Draft.URL, Headers: history.HeaderLines(entry.Signed.Header),
		Body: string(entry.Signed.Body), Incomplete: entry.Draft.Incomplete,
	})
	t.original = t.draft()

	t.replay = newButton(d, "Replay", theme.MediaReplayIcon(), "", func() { replay(t.edits()) }).AsPrimary()
	box := widgets.NewDialog(d.Window, "Edit and replay", "Cancel", container.NewVBox(
		widgets.Paragraph("Change anything. The request is not signed again: it goes out with the proof that it had."),
		across(container.NewVBox(t.method), t.url, nil),
		captioned("Body", t.body), captioned("Headers", t.headers),
	), t.replay)
	box.Resize(fyne.NewSize(860, 0))
	widgets.ShowDialog(d.Window, box)
	t.enable()
	return t
}

func (t *tampering) enable() {
	var reason string
	if err := t.err(); err != nil {
		reason = err.Error()
	} else if len(t.edits()) == 0 {
		reason = "Change something first."
	}
	t.replay.DisableBecause(reason)
}

// edits returns the flags of http replay that turn the original into what is shown.
func (t *tampering) edits() line {
	var edits line
	edited := t.draft()
	if edited.Method != t.original.Method {
		edits = edits.with("method", edited.Method)
	}
	if edited.URL != t.original.URL {
		edits = edits.with("url", edited.URL)
	}
	if edited.Body != t.original.Body {
		edits = edits.withBody(edited.Body)
	}
	before, after := byName(t.original.Headers), byName(edited.Headers)
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if after[name] == nil {
			edits = edits.with("header", curl.Header{Name: name, Omit: true}.String())
		}
	}
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if !slices.Equal(before[name], after[name]) {
			edits = edits.withHeaders(after[name])
		}
	}
	return edits
}

func byName(headers []string) map[string][]string {
	named := make(map[string][]string)
	for _, header := range headers {
		name, _, _ := strings.Cut(header, ":")
		name = http.CanonicalHeaderKey(strings.TrimSpace(name))
		named[name] = append(named[name], header)
	}
	return named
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
