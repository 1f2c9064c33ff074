package files

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/action/workspacecmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/provenance"
)

// Show implements [desk.Tab].
func (t *Tab) Show(o command.Outcome) {
	scope := t.scopeOf(o)
	if scope == nil {
		scope = t.model.scope
	}
	t.model.focus(scope)
	t.toolbar.paper.SetChecked(schemeOf(o) == provenance.Paper)
	t.toolbar.problemsOnly.SetChecked(false)
	if k, ok := o.Result.(*dnacmd.Kinship); ok {
		t.model.ticked = []string{k.Lineage.A.Path, k.Lineage.B.Path}
	}
	t.present(o)
	t.refresh()
}

// scopeOf returns the paths that a command was about, or nil if it was about none.
func (t *Tab) scopeOf(o command.Outcome) dnacmd.Scope {
	switch r := o.Result.(type) {
	case *dnacmd.Recorded:
		return r.Scope
	case *dnacmd.Verified:
		return r.Scope
	case *dnacmd.Imported:
		return r.Scope
	case *dnacmd.History:
		return dnacmd.Scope{r.Latest().Path()}
	case *dnacmd.Kinship:
		return slices.Compact(dnacmd.Scope{r.Lineage.A.Path, r.Lineage.B.Path})
	case interface{ Path() string }:
		return dnacmd.Scope{r.Path()}
	}
	if export, ok := o.Action.(*dnacmd.Export); ok {
		if path, err := t.desk.Env.Files.Resolve(export.Path); err == nil {
			return dnacmd.Scope{path}
		}
	}
	return nil
}

// schemeOf returns the scheme that a command asked for, or that its chain has.
func schemeOf(o command.Outcome) provenance.Scheme {
	switch r := o.Result.(type) {
	case *dnacmd.Recorded:
		if len(r.Files) > 0 {
			return r.Files[0].Version.Scheme()
		}
		return o.Action.(*dnacmd.Record).Scheme
	case *dnacmd.Verified:
		return o.Action.(*dnacmd.Verify).Scheme
	case *dnacmd.History:
		return r.Latest().Scheme
	case *dnacmd.Extracted:
		return r.Scheme
	case *dnacmd.Explained:
		return r.Scheme
	case *dnacmd.Forged:
		return r.Scheme
	case *dnacmd.Kinship:
		return r.Lineage.A.Scheme()
	}
	return provenance.Signed
}

// present shows a result in the headline, on its page and in the tree.
func (t *Tab) present(o command.Outcome) {
	t.headline.Set(o.Result.View())
	t.drafts.note(o.Action)
	t.follow(o)
	if f, ok := findingOf(o); ok {
		t.model.findings = t.model.findings.with(f)
	}
	var wanted string
	if scope := t.scopeOf(o); len(scope) == 1 {
		wanted = scope[0]
	}
	switch r := o.Result.(type) {
	case *dnacmd.History:
		t.pages.turnTo(t.pages.chain.content)
		t.load(wanted, nil, r.Latest().Version)
	case *dnacmd.Explained:
		t.pages.turnTo(t.pages.working.content)
		t.load(wanted, func(listing) { t.pages.chain.pickVersion(r.Version) })
	case *dnacmd.Audited:
		t.pages.audit.show(r)
		t.pages.turnTo(t.pages.audit.content)
		t.load(wanted, nil)
	case *dnacmd.Forged:
		t.pages.forgery.show(r)
		t.pages.turnTo(t.pages.forgery.content)
		t.load(wanted, nil)
	case *dnacmd.Kinship:
		t.pages.turnTo(t.pages.lineage.content)
		t.load(r.Lineage.A.Path, func(listing) { t.showLineage(r.Lineage) })
	default:
		t.pages.followSelection()
		if info, err := t.desk.Env.Files.Lstat(wanted); err == nil && info.IsDir() {
			wanted = "" // the selection goes to what most needs attention in it
		}
		t.load(wanted, nil)
	}
}

// follow turns to the files of a result if the tree would not show them.
func (t *Tab) follow(o command.Outcome) {
	scope := t.scopeOf(o)
	switch o.Result.(type) {
	case *workspacecmd.Restored:
		scope = t.model.scope // what was found held for another ledger
	case *dnacmd.Attached:
	default:
		root := dnacmd.Scope{t.model.root()}
		if t.model.tree == nil || len(scope) == 0 || slices.ContainsFunc(scope, root.Covers) {
			return
		}
	}
	t.model.focus(scope)
	t.desk.Prefs.SetStringList(scopeKey, scope)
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
		n.Marks, n.Label, n.Caption = n.Marks|draw.Corners|draw.Raised, action.Printable(baseName(end.Path)), spell(end.ContentDigit, end.Event)
	}
	t.pages.lineage.show(lang.L(capitalised(string(l.Relation))), graph)
}

// note keeps the values of a command for its form, and for the forms that take its output.
func (d *drafts) note(a action.Action) {
	switch a := a.(type) {
	case *dnacmd.Record:
		d.parents = a.From
	case *dnacmd.Verify:
		d.sidecar, d.receipt, d.list = cmp.Or(a.Sidecar, d.sidecar), cmp.Or(a.Receipt, d.receipt), cmp.Or(a.Against, d.list)
		d.believed = cmp.Or(a.Trust...)
	case *dnacmd.Lineage:
		d.first, d.second = a.A, a.B
	case *dnacmd.Extract:
		d.lines = a.Lines
	case *dnacmd.Import:
		d.sidecar = a.Sidecar
	case *dnacmd.Forge:
		d.sidecar = a.Out
	case *dnacmd.Trust:
		d.key, d.signer = a.KeyFile, a.Name
	case *dnacmd.Export:
		switch a.Format {
		case dnacmd.FormatSidecar:
			d.sidecar = a.Out
		case dnacmd.FormatReceipt:
			d.receipt = a.Out
		case dnacmd.FormatSums:
			d.list = a.Out
		}
	}
}
