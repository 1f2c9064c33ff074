// Package requests is the Requests tab. Its console signs, sends and replays a
// request under the guard's three checks. Its other pages run the drills, measure
// a server under load and size the window. Start at [New].
package requests

import (
	"image"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// Tab implements [desk.Tab] and [desk.Pictured].
type Tab struct {
	*frame.Frame
	desk   *desk.Desk
	source *widgets.Select
	server *serverPanel

	console *console
	drills  *drillsPage
	service *servicePage
	load    *loadPage
	sizing  *sizingPage
}

// New returns the tab, open on a transfer that is ready to send.
func New(d *desk.Desk) *Tab {
	t := &Tab{desk: d, server: newServerPanel(d), drills: newDrillsPage(d), sizing: newSizingPage(d)}
	t.console = newConsole(d, t.server)
	t.service = newServicePage(d, t.server, t.console.editor)
	t.load = newLoadPage(d, t.server, t.console.editor)
	t.source = newSourceMenu(t.useExample, t.pasteCurl, t.Browse)
	t.Frame = frame.New(d, t.source, &t.console.Page, &t.drills.Page, &t.service.Page, &t.load.Page, &t.sizing.Page)

	for _, p := range t.pages() {
		p.OnFront = t.turned
	}
	for _, e := range t.editors() {
		e.onChanged = t.nameSource
	}
	t.server.onChanged, t.server.onResult = t.serverChanged, t.showServerResult
	t.server.refresh()
	t.nameSource()
	if !d.InLesson() {
		t.console.listStored()
	}
	return t
}

// SetShown implements [desk.Tab].
func (t *Tab) SetShown(shown bool) {
	t.console.shown = shown
	if !shown {
		t.finishStages(nil)
		t.console.cache.read()
		return
	}
	t.turned()
	t.server.refresh() // another tab may have sent it requests
}

// Close implements [desk.Tab].
func (t *Tab) Close() { t.SetShown(false) }

// Browse implements [desk.Opener].
func (t *Tab) Browse() { t.desk.ChooseFile([]string{".har"}, t.Open) }

// Open implements [desk.Opener]: it imports a HAR file, or a file with a curl command.
func (t *Tab) Open(path string) {
	t.TurnTo(&t.console.Page)
	t.console.importRequests(&httpcmd.Import{File: path})
}

func (t *Tab) pasteCurl() {
	t.TurnTo(&t.console.Page)
	pasted := strings.TrimSpace(fyne.CurrentApp().Clipboard().Content())
	if pasted == "" {
		t.console.Headline.Prompt(
			"The clipboard is empty. Copy a curl command first, as with a browser's Copy as cURL.")
		return
	}
	t.console.importRequests(&httpcmd.Import{Curl: pasted})
}

// Show implements [desk.Tab].
func (t *Tab) Show(o command.Outcome) {
	on := t.console.page
	switch result := o.Result.(type) {
	case *httpcmd.DrillReport:
		if made := o.Action.(*httpcmd.Drill); len(result.Schemes) == 0 {
			on = t.service.page
			t.service.set(made)
			t.service.show(result)
		} else {
			on = t.drills.page
			t.drills.set(made)
			t.drills.show(result)
		}
	case *httpcmd.LoadReport:
		on = t.load.page
		t.load.set(o.Action.(*httpcmd.Load))
		t.load.results.show(result.View())
	case *httpcmd.WindowBounds:
		on = t.sizing.page
		t.sizing.set(o.Action.(*httpcmd.Size))
		t.sizing.show(result)
	default:
		t.console.present(o)
	}
	t.TurnTo(&on.Page)
	on.Headline.Show(o)
	on.enable()
	t.server.refresh()
	if delivery, ok := o.Result.(*httpcmd.Delivery); ok {
		t.server.accounts.showDelivery(delivery)
	}
}

// Picture implements [desk.Pictured]: the story that the page in front plays, if there is one.
func (t *Tab) Picture() image.Image {
	if board := t.drills.board; t.Front() == &t.drills.Page && board.drawing.Visible() {
		return widgets.Render(board.board.Titled())
	}
	for _, p := range t.pages() {
		if &p.Page == t.Front() && p.player != nil {
			return p.player.picture()
		}
	}
	return nil
}

func (t *Tab) pages() []*page {
	return []*page{t.console.page, t.drills.page, t.service.page, t.load.page, t.sizing.page}
}

// finishStages ends the playing on every page but one, so that nothing is drawn out of sight.
func (t *Tab) finishStages(except *frame.Page) {
	for _, p := range t.pages() {
		if &p.Page != except && p.player != nil {
			p.player.finish()
		}
	}
}

func (t *Tab) editors() []*editor {
	return []*editor{t.console.editor, t.service.editor, t.load.editor}
}

// frontEditor returns the request of the page in front, or nil if it has none.
func (t *Tab) frontEditor() *editor {
	for _, e := range t.editors() {
		if &e.page.Page == t.Front() {
			return e
		}
	}
	return nil
}

func (t *Tab) useExample(draft history.Draft) {
	if t.frontEditor() == nil {
		t.TurnTo(&t.console.Page)
	}
	if t.Front() == &t.service.Page {
		t.service.stored.set(nil)
	}
	t.frontEditor().set(draft)
}

// nameSource has the toolbar say where the request in front goes.
func (t *Tab) nameSource() {
	name := "Demo bank"
	if e := t.frontEditor(); e != nil && !e.draft().ForEmbedded() {
		name = "Your own request"
	}
	if t.Front() == &t.service.Page && len(t.service.stored.numbers) > 0 {
		name = "From the history"
	}
	if t.source.PlaceHolder != name {
		t.source.PlaceHolder = name
		t.source.Refresh()
	}
}

func (t *Tab) turned() {
	if e := t.frontEditor(); e != nil {
		e.keys.relist() // a command may have added one
	}
	t.finishStages(t.Front())
	t.console.inFront = t.Front() == &t.console.Page
	t.console.cache.read()
	t.nameSource()
}

func (t *Tab) serverChanged() {
	for _, e := range t.editors() {
		e.page.enable()
	}
	if !t.server.changing {
		t.console.cache.read()
		t.console.transcript.signature.reread()
	}
}

// showServerResult leaves the headline of another page to that page's own result.
func (t *Tab) showServerResult(o command.Outcome) {
	if o.Action.(*httpcmd.Demo).RestartCache {
		t.console.showRestart()
	}
	if t.Front() == &t.console.Page {
		t.console.Headline.Show(o)
	} else {
		t.desk.Status(o.Result.View().Sentence)
	}
}
