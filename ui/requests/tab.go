// Package requests is the Requests tab. Its console signs, sends and replays a
// request under the guard's three checks; its other pages run the drills, size
// the window and measure a server under load. The demo bank and its server stay
// beside them all. Start at [New].
package requests

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// Tab implements [desk.Tab] and [desk.Opener].
type Tab struct {
	desk    *desk.Desk
	content fyne.CanvasObject
	shown   bool

	console *console
	drills  *drillsPage
	service *servicePage
	sizing  *sizingPage
	load    *loadPage
	pages   []*page
	chooser *container.AppTabs

	accounts  *accounts
	server    *serverControls
	cache     *cacheView
	cacheItem *container.TabItem
	lists     *container.AppTabs
}

// New returns the tab, open on a transfer that is ready to send.
func New(d *desk.Desk) *Tab {
	t := &Tab{desk: d, accounts: newAccounts(), cache: newCacheView(d)}
	t.server = newServerControls(d, func(text string) { t.page().headline.Say(text) }, t.serverChanged)
	t.console = newConsole(d, t.Show, t.server.unready, func() { t.turnTo(t.console.page) })
	t.drills = newDrillsPage(d, t.Show)
	t.service = newServicePage(d, t.Show, t.console.composer.draft)
	t.sizing = newSizingPage(d, t.Show)
	t.load = newLoadPage(d, t.Show, t.console.composer.draft)
	t.pages = []*page{t.console.page, t.drills.page, t.service.page, t.sizing.page, t.load.page}

	// A request to the embedded server must be signed by the scheme that it checks.
	t.console.composer.scheme.OnChanged = t.server.setScheme
	t.server.scheme.OnChanged = func(scheme string) {
		choose(t.console.composer.scheme, scheme)
		t.server.setScheme(scheme)
	}
	t.content = t.layOut()
	t.turned()
	t.serverChanged()
	if !d.InLesson() {
		t.console.listStored()
	}
	return t
}

func (t *Tab) layOut() fyne.CanvasObject {
	t.chooser = container.NewAppTabs()
	toolbars, headlines := container.NewStack(), container.NewStack()
	for _, p := range t.pages {
		t.chooser.Append(p.item)
		toolbars.Add(p.toolbar)
		headlines.Add(p.headline)
	}
	t.chooser.OnSelected = func(*container.TabItem) { t.turned() }
	t.cacheItem = container.NewTabItem("Cache", t.cache.content)
	t.lists = container.NewAppTabs(container.NewTabItem("History", t.console.history.content), t.cacheItem)
	t.lists.OnSelected = func(*container.TabItem) { t.watchCache() }
	return widgets.Frame{
		Toolbar: toolbars, Headline: headlines, Main: widgets.Turnable(t.chooser),
		Inspector: widgets.Between(container.NewVBox(t.accounts.content, t.server.content, widget.NewSeparator()), widgets.Turnable(t.lists), nil),
	}.Build()
}

// Content implements [desk.Tab].
func (t *Tab) Content() fyne.CanvasObject { return t.content }

// Pages implements [desk.Tab].
func (t *Tab) Pages() *container.AppTabs { return t.chooser }

// Primary implements [desk.Tab]: it presses the primary button of the page in view.
func (t *Tab) Primary() { t.page().primary.Press() }

// SetShown implements [desk.Tab].
func (t *Tab) SetShown(shown bool) {
	t.shown = shown
	t.watchCache()
	if !shown {
		t.console.checks.finish()
		return
	}
	t.listKeys()
	t.server.refresh()
	t.accounts.update(t.desk.Env.Server) // another tab may have sent it requests
}

// Close implements [desk.Tab].
func (t *Tab) Close() { t.SetShown(false) }

// Browse implements [desk.Opener].
func (t *Tab) Browse() { t.console.browse() }

// Open implements [desk.Opener]: it imports a HAR file, or a file with a curl command.
func (t *Tab) Open(path string) { t.console.open(path) }

// Show implements [desk.Tab]. The tab's own results come this way too.
func (t *Tab) Show(outcome command.Outcome) {
	on := t.pageFor(outcome.Result)
	on.outcome = outcome
	t.turnTo(on)
	switch result := outcome.Result.(type) {
	case *httpcmd.Delivery:
		t.console.present(result, outcome.Action)
	case *httpcmd.DrillReport:
		if made := outcome.Action.(*httpcmd.Drill); on == t.service.page {
			t.service.present(result, made)
		} else {
			t.drills.present(result, made)
		}
	case *httpcmd.WindowBounds:
		t.sizing.present(result, outcome.Action.(*httpcmd.Size))
	case *httpcmd.LoadReport:
		t.load.present(result, outcome.Action.(*httpcmd.Load))
	case *httpcmd.KeyMade:
		t.console.composer.key.choose(outcome.Action.(*httpcmd.Keygen).Keys, result.ID)
	case *httpcmd.Imported:
		t.console.imported(result)
		t.lists.SelectIndex(0)
	case *httpcmd.Listing:
		t.console.list(result.Requests)
		t.lists.SelectIndex(0)
	case *httpcmd.StoredRequest:
		t.console.showListed(result.Summary)
	case *httpcmd.Cleared:
		t.console.cleared()
	}
	on.headline.Set(outcome.Result.View())
	on.enable()
	t.serverChanged()
	if delivery, ok := outcome.Result.(*httpcmd.Delivery); ok && delivery.Balances != nil {
		t.accounts.show(delivery.Responses[0].Before, *delivery.Balances)
	}
}

func (t *Tab) pageFor(result action.Result) *page {
	switch result := result.(type) {
	case *httpcmd.DrillReport:
		if len(result.Schemes) == 0 {
			return t.service.page
		}
		return t.drills.page
	case *httpcmd.WindowBounds:
		return t.sizing.page
	case *httpcmd.LoadReport:
		return t.load.page
	}
	return t.console.page
}

func (t *Tab) page() *page { return t.pages[t.chooser.SelectedIndex()] }

func (t *Tab) turnTo(p *page) { t.chooser.Select(p.item) }

// turned brings out the toolbar and the headline of the page in view.
func (t *Tab) turned() {
	for _, p := range t.pages {
		p.toolbar.Hidden, p.headline.Hidden = p != t.page(), p != t.page()
	}
	t.desk.OnTurned(t.page().outcome)
	t.listKeys()
	t.page().enable()
	t.content.Refresh()
}

// serverChanged brings every view of the embedded server up to date.
func (t *Tab) serverChanged() {
	t.server.refresh()
	t.server.content.Refresh()
	t.console.enable()
	if t.server.unready() == nil {
		t.accounts.update(t.desk.Env.Server)
		t.cache.read()
	}
}

func (t *Tab) watchCache() { t.cache.setInSight(t.shown && t.lists.Selected() == t.cacheItem) }

func (t *Tab) listKeys() {
	for _, key := range []*keyChooser{t.console.composer.key, t.service.target.key, t.load.target.key} {
		key.relist()
	}
}
