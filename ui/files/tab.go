// Package files is the Files tab: a tree of a folder with a state for each file, beside the chain of
// versions of the selected one. Start at [New].
//
// An explorer holds what is open, and each page is a small type that follows it. A page runs
// an action, and what the result found is laid over the ledger's latest versions to make the tree.
package files

import (
	"image"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/frame"
)

// Tab is the Files tab. It is a [desk.Tab] and [desk.Pictured].
type Tab struct {
	*frame.Frame
	*explorer

	source  *source
	browse  *browsePage
	review  *reviewPage
	copies  *copiesPage
	deliver *deliverPage
	check   *checkPage
	lineage *lineagePage
	keys    *keysPage
}

// New returns the tab, on the folder that was open last or else on the sample.
func New(d *desk.Desk) *Tab {
	t := &Tab{explorer: newExplorer(d)}
	shared := newSelection(t.explorer)
	t.source = newSource(t.explorer)
	t.browse = newBrowsePage(shared)
	t.review = newReviewPage(t.explorer)
	t.browse.toReview = func() { t.TurnTo(&t.review.Page) }
	t.copies = newCopiesPage(t.explorer)
	t.deliver = newDeliverPage(shared)
	t.check = newCheckPage(shared)
	t.lineage = newLineagePage(shared)
	t.keys = newKeysPage(t.explorer)

	var pages []*frame.Page
	for _, p := range t.pages() {
		pages = append(pages, &p.Page)
	}
	t.Frame = frame.New(d, t.source.content, pages...)
	t.runner.onStarted = func() { t.Front().Headline.Prompt(working) }
	t.runner.onEnded = t.ended
	t.onOpened = func() {
		t.clearResults()
		t.browse.setPrompt(view.View{Sentence: "Reading " + baseName(t.model.scope[0]) + "…"})
	}
	t.onListed = func(greeting view.View) {
		t.browse.setPrompt(greeting)
		if t.Front() == &t.review.Page && t.review.seen == nil {
			t.review.look()
		}
	}
	t.start()
	return t
}

// working stands in the headline of the page on which a command is running.
const working = "Working…"

// pages are in the order of the toolbar.
func (t *Tab) pages() []*page {
	return []*page{
		&t.browse.page,
		&t.review.page,
		&t.copies.page,
		&t.deliver.page,
		&t.check.page,
		&t.lineage.page,
		&t.keys.page,
	}
}

// SetShown implements [desk.Tab].
func (t *Tab) SetShown(shown bool) {
	if !shown {
		t.browse.chain.pause()
	}
}

// Close implements [desk.Tab].
func (t *Tab) Close() {
	t.SetShown(false)
	t.runner.latest.Abandon()
	t.loading.Abandon()
	t.browse.fixity.loading.Abandon()
	t.review.looking.Abandon()
}

// Picture implements [desk.Pictured]: the chain or the lineage, if one is on the stage.
func (t *Tab) Picture() image.Image {
	switch t.Front() {
	case &t.browse.Page, &t.deliver.Page, &t.check.Page:
		return t.browse.chain.drawing.Picture()
	case &t.lineage.Page:
		return t.lineage.graph.drawing.Picture()
	}
	return nil
}

// Show implements [desk.Tab].
func (t *Tab) Show(o command.Outcome) {
	e := t.effectOf(o)
	if e.scope == nil {
		e.scope = t.model.scope
	}
	t.clearResults()
	t.model.filter = filter{}
	t.model.focus(e.scope)
	t.model.ticked, t.model.paper = e.ticked, e.scheme == provenance.Paper
	t.notify()
	t.present(o, e)
}

// clearResults is for when other files are opened, of which the results say nothing.
func (t *Tab) clearResults() {
	for _, p := range t.pages() {
		p.clear()
	}
}

// clearGoodResults is for when a later command has found a problem, which they would belie.
func (t *Tab) clearGoodResults() {
	for _, p := range t.pages() {
		if p.Headline.Shown().Verdict == view.Good {
			p.clear()
		}
	}
}

// ended takes the outcome of a command that the user ran. Its result counts for the tree
// whichever folder is open by then, since a finding holds only within its own scope.
func (t *Tab) ended(o command.Outcome) {
	for _, p := range t.pages() {
		if p.Headline.Shown().Sentence == working {
			p.clear()
		}
	}
	if o.Err == nil {
		t.present(o, t.effectOf(o))
		return
	}
	if _, recording := o.Action.(*dnacmd.Record); recording {
		t.model.findings = nil // it may have stored some versions
	}
	t.load("", nil)
}

// present shows a result on its page and in the tree.
func (t *Tab) present(o command.Outcome, e effect) {
	if e.afresh || t.model.isAwayFrom(e.scope) {
		t.clearResults()
		t.model.focus(e.scope)
		t.desk.Prefs.SetStringList(scopeKey, e.scope)
	}
	if e.finding.scope != nil {
		t.model.findings = t.model.findings.with(e.finding)
	}
	if e.finding.hasProblem() {
		t.clearGoodResults()
	}
	t.TurnTo(&e.page.Page)
	e.page.Headline.Show(o)
	if e.show != nil {
		e.show()
	}
	// In a folder, the selection goes to what most needs attention.
	if len(e.scope) == 1 && !t.paths.isFolder(e.scope[0]) {
		e.wanted = e.scope[0]
	}
	t.load(e.wanted, e.loaded, e.also...)
}
