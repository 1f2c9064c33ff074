package files

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/provenance"
)

// pages are the views below the tree.
type pages struct {
	chain, lineage *chainView
	working        *workingView
	audit          *auditView
	forgery        *forgeryView
	tabs           *container.AppTabs
}

func (t *Tab) newPages() *pages {
	describe := t.button("Fill in the metadata…", theme.InfoIcon(), "State the copyright and the six fields, then press Audit again.", t.describe)
	t.toolbar.commands = append(t.toolbar.commands, describe)
	p := &pages{working: newWorkingView(), audit: newAuditView(t.reveal, describe), forgery: newForgeryView()}
	picked := func(v provenance.Numbered) {
		t.inspector.showVersion(v, t.signers)
		p.working.show(v)
	}
	p.chain, p.lineage = newChainView(picked), newChainView(picked)
	p.lineage.showHint("Tick two rows and press Lineage, to see how they are related.")
	p.tabs = container.NewAppTabs(
		container.NewTabItem("Chain", p.chain.content),
		container.NewTabItem("How it is computed", p.working.content),
		container.NewTabItem("Lineage", p.lineage.content),
		container.NewTabItem("Audit", p.audit.content),
		container.NewTabItem("Forgery", p.forgery.content),
	)
	return p
}

func (p *pages) isOn(content fyne.CanvasObject) bool { return p.tabs.Selected().Content == content }

func (p *pages) turnTo(content fyne.CanvasObject) {
	for _, page := range p.tabs.Items {
		if page.Content == content {
			p.tabs.Select(page)
		}
	}
}

// followSelection leaves a page that shows an earlier result.
func (p *pages) followSelection() {
	if !p.isOn(p.working.content) {
		p.turnTo(p.chain.content)
	}
}
