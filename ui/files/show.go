package files

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/action/workspacecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/provenance"
)

// An upshot is what a command's result means for the tab. Any field may be zero.
type upshot struct {
	scope   dnacmd.Scope // the paths that it was about
	scheme  provenance.Scheme
	finding finding // of no scope, if it learned nothing of the files
	afresh  bool    // what was found before held for other paths, or another ledger

	ticked []string
	wanted string                // the row to select
	also   []*provenance.Version // to list, although they may be no file's latest
	page   fyne.CanvasObject
	fill   func()        // puts the result on its page
	loaded func(listing) // does what needs the new tree
}

// upshotOf is the one place that knows each type of result.
func (t *Tab) upshotOf(o command.Outcome) upshot {
	p := t.pages
	switch r := o.Result.(type) {
	case *dnacmd.Recorded:
		u := upshot{scope: r.Scope, scheme: o.Action.(*dnacmd.Record).Scheme, finding: findingOfRecord(r)}
		if len(r.Files) > 0 {
			u.scheme = r.Files[0].Version.Scheme()
		}
		return u
	case *dnacmd.Verified:
		return upshot{scope: r.Scope, scheme: o.Action.(*dnacmd.Verify).Scheme, finding: findingOfVerify(r)}
	case *dnacmd.Imported:
		return upshot{scope: r.Scope, finding: findingOfImport(r, o.Action.(*dnacmd.Import).Sidecar)}
	case *dnacmd.Extracted:
		scope := dnacmd.Scope{r.Path()}
		return upshot{scope: scope, scheme: r.Scheme, finding: finding{scope: scope, rest: recorded}}
	case *dnacmd.Exported:
		return upshot{scope: r.Scope}
	case *dnacmd.Attached:
		return upshot{scope: dnacmd.Scope{r.Path()}, afresh: true}
	case *workspacecmd.Restored:
		return upshot{scope: t.model.scope, afresh: true}
	case *dnacmd.History:
		latest := r.Latest()
		u := onPage(p.chain.content, latest.Path(), latest.Scheme)
		u.also = []*provenance.Version{latest.Version}
		return u
	case *dnacmd.Explained:
		u := onPage(p.working.content, r.Path(), r.Scheme)
		u.loaded = func(listing) { p.chain.pickVersion(r.Version) }
		return u
	case *dnacmd.Audited:
		u := onPage(p.audit.content, r.Path(), "")
		u.finding, u.fill = findingOfAudit(r), func() { p.audit.show(r) }
		return u
	case *dnacmd.Forged:
		u := onPage(p.forgery.content, r.Path(), r.Scheme)
		u.fill = func() { p.forgery.show(r) }
		return u
	case *dnacmd.Kinship:
		a, b := r.Lineage.A, r.Lineage.B
		u := onPage(p.lineage.content, a.Path, a.Scheme())
		u.loaded = func(listing) { t.showLineage(r.Lineage) }
		u.scope, u.ticked = slices.Compact(dnacmd.Scope{a.Path, b.Path}), []string{a.Path, b.Path}
		return u
	}
	return upshot{}
}

// onPage is the upshot of a result about one object, which has a page to itself.
func onPage(page fyne.CanvasObject, path string, scheme provenance.Scheme) upshot {
	return upshot{scope: dnacmd.Scope{path}, scheme: scheme, wanted: path, page: page}
}

// Show implements [desk.Tab].
func (t *Tab) Show(o command.Outcome) {
	u := t.upshotOf(o)
	if u.scope == nil {
		u.scope = t.model.scope
	}
	t.model.focus(u.scope)
	t.model.ticked = u.ticked
	t.toolbar.paper.SetChecked(u.scheme == provenance.Paper)
	t.toolbar.problemsOnly.SetChecked(false)
	t.present(o, u)
	t.refresh()
}

// present shows a result in the headline, on its page and in the tree.
func (t *Tab) present(o command.Outcome, u upshot) {
	t.headline.Set(withControls(o.Result.View()))
	t.drafts.note(o.Action)
	if u.afresh || t.model.isAwayFrom(u.scope) {
		t.model.focus(u.scope)
		t.desk.Prefs.SetStringList(scopeKey, u.scope)
	}
	if u.finding.scope != nil {
		t.model.findings = t.model.findings.with(u.finding)
	}
	if u.fill != nil {
		u.fill()
	}
	if u.page != nil {
		t.pages.turnTo(u.page)
	} else {
		t.pages.followSelection()
	}
	// In a folder, the selection goes to what most needs attention.
	if len(u.scope) == 1 && !t.isFolder(u.scope[0]) {
		u.wanted = u.scope[0]
	}
	t.load(u.wanted, u.loaded, u.also...)
}

func (t *Tab) isFolder(path string) bool {
	info, err := t.desk.Env.Files.Lstat(path)
	return err == nil && info.IsDir()
}

func (t *Tab) showLineage(l provenance.Lineage) {
	tip, other := l.A, l.B
	if l.Relation == provenance.Ancestor {
		tip, other = l.B, l.A
	}
	graph := newChainGraph(tip.Version, t.signers, other.Version)
	along := make(map[int]int, len(l.Path)) // a node's place on the path, from 1
	for i, v := range l.Path {
		along[graph.index[v.Sum]] = i + 1
	}
	graph.emphasise(draw.Blue, func(from, to int) bool {
		return along[from] > 0 && along[to] > 0 && max(along[from]-along[to], along[to]-along[from]) == 1
	})
	for _, end := range []provenance.Numbered{l.A, l.B} {
		n := &graph.scene.Nodes[graph.index[end.Sum]]
		n.Marks, n.Label, n.Caption = n.Marks|draw.Corners|draw.Raised, view.Printable(baseName(end.Path)), spell(end.ContentDigit, end.Event)
	}
	t.pages.lineage.show(capitalised(string(l.Relation)), graph)
}
