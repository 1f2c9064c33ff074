package files

import (
	"slices"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/action/workspacecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/provenance"
)

// An effect is what a command's result means for the tab. Any field but page may be zero.
type effect struct {
	page    *page
	scope   dnacmd.Scope // the paths that it was about
	scheme  provenance.Scheme
	finding finding // of no scope, if it learned nothing of the files
	afresh  bool    // what was found before held for other paths, or another ledger

	ticked []string
	wanted string                // the row to select
	also   []*provenance.Version // to list, although they may be no file's latest
	show   func()                // puts the result on its page
	loaded func()                // does what needs the new tree
}

// effectOf is the one place that knows each type of result. A lesson's results come here too.
func (t *Tab) effectOf(o command.Outcome) effect {
	browse, deliver := &t.browse.page, &t.deliver.page
	showTables := func() { t.browse.showTables(o.Result.View()) }
	about := func(p *page, path string, scheme provenance.Scheme) effect {
		return effect{page: p, scope: dnacmd.Scope{path}, scheme: scheme, wanted: path}
	}
	onCopies := func() { t.copies.showTables(o.Result.View()) }
	switch r := o.Result.(type) {
	case *dnacmd.Recorded:
		a := o.Action.(*dnacmd.Record)
		if r.DryRun {
			return effect{page: &t.review.page, scope: r.Scope, scheme: a.Scheme, show: func() { t.review.show(r) }}
		}
		e := effect{page: browse, scope: r.Scope, scheme: a.Scheme, finding: findingOfRecord(r), show: showTables}
		if len(r.Files) > 0 {
			e.scheme = r.Files[0].Version.Scheme()
		}
		e.loaded = func() { t.lineage.derive.parents = a.From }
		return e
	case *dnacmd.Verified:
		a := o.Action.(*dnacmd.Verify)
		e := effect{page: browse, scope: r.Scope, scheme: a.Scheme, finding: findingOfVerify(r), show: showTables}
		if r.Basis != dnacmd.ByLedger || a.OlderThan != 0 {
			e.page, e.show = &t.check.page, func() { t.check.show(a, r) }
		}
		if slices.ContainsFunc(r.Checks, dnacmd.Check.IsCopy) || a.All || t.Front() == &t.copies.Page {
			e.page, e.show, e.scope = &t.copies.page, onCopies, nil
		}
		if forged := t.browse.forged; forged != nil && a.Sidecar == forged.Out {
			e.loaded = func() {
				t.check.Drawer.Close() // the broken seals tell the problem
				t.browse.showForgery(forged)
				t.browse.chain.seek(t.browse.chain.end())
			}
		}
		return e
	case *dnacmd.Repaired:
		e := effect{page: browse, scope: r.Scope, finding: newFinding(r.Scope, intact, r.Problems), show: showTables}
		if t.Front() == &t.copies.Page || len(r.Scope) > 1 {
			e.page, e.show, e.scope = &t.copies.page, onCopies, nil
		}
		return e
	case *dnacmd.Replicas:
		e := effect{page: &t.copies.page, show: onCopies}
		if r.Added != nil {
			e.scope = dnacmd.Scope{r.Added.CopyOf}
		}
		return e
	case *dnacmd.Standing:
		return effect{page: &t.copies.page, show: onCopies}
	case *dnacmd.Extracted:
		e := about(browse, r.Path(), r.Scheme)
		e.finding, e.show = finding{scope: e.scope, rest: recorded}, showTables
		e.loaded = func() { t.lineage.derive.lines = o.Action.(*dnacmd.Extract).Lines }
		return e
	case *dnacmd.History:
		latest := r.Latest()
		e := about(browse, latest.Path(), latest.Scheme)
		e.also, e.show = []*provenance.Version{latest.Version}, showTables
		return e
	case *dnacmd.Explained:
		e := about(browse, r.Path(), r.Scheme)
		e.show, e.loaded = t.browse.showWorking, func() { t.browse.chain.pickVersion(r.Version) }
		return e
	case *dnacmd.Forged:
		e := about(browse, r.Path(), r.Scheme)
		e.show = func() {
			showTables()
			t.check.offerSidecar(r.Out, e.scope)
		}
		e.loaded = func() { t.browse.showForgery(r) }
		return e
	case *dnacmd.Audited:
		e := about(browse, r.Path(), "")
		e.finding, e.show = findingOfAudit(r), func() { t.browse.showAudit(r) }
		return e
	case *dnacmd.Kinship:
		a, b := r.Lineage.A, r.Lineage.B
		e := about(&t.lineage.page, a.Path, a.Scheme())
		e.scope, e.ticked = slices.Compact(dnacmd.Scope{a.Path, b.Path}), []string{a.Path, b.Path}
		e.loaded = func() { t.lineage.show(r.Lineage) }
		return e
	case *dnacmd.Imported:
		if r.Unbagged != nil {
			e := effect{page: deliver, scope: t.model.scope, show: func() { t.deliver.showResult(r.View()) }}
			if !r.Refused {
				e.scope, e.finding = r.Scope, findingOfBag(r)
			}
			return e
		}
		sidecar := o.Action.(*dnacmd.Import).Sidecar
		return effect{page: deliver, scope: r.Scope, finding: findingOfImport(r, sidecar), show: func() {
			t.deliver.showResult(r.View())
			t.paths.lastSidecar = sidecar
		}}
	case *dnacmd.Exported:
		return effect{page: deliver, scope: r.Scope, finding: findingOfExport(r), show: func() {
			t.deliver.showExport(r)
			t.check.offer(r)
		}}
	case *dnacmd.Attached:
		return effect{page: browse, scope: dnacmd.Scope{r.Path()}, afresh: true}
	case *workspacecmd.Restored:
		return effect{page: &t.keys.page, scope: t.model.scope, afresh: true}
	case *workspacecmd.Checked:
		return effect{page: &t.keys.page, scope: t.model.scope, afresh: len(r.Repaired) > 0, show: func() {
			t.keys.showTables(r.View())
		}}
	case *dnacmd.Signers:
		return effect{page: &t.keys.page, show: func() { t.keys.trust = *o.Action.(*dnacmd.Trust) }}
	}
	return effect{page: &t.keys.page} // our own key, or a backup
}
