package files

import (
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// The browsePage records and verifies what is open, and shows the selected object's versions.
type browsePage struct {
	page
	*selection
	record           *widgets.Button
	toReview         func() // turns to the page that lists what Record would sign
	paper            *form.Field
	edit, rot, forge *widgets.Button
	practice         *fyne.Container
	audit            *auditView
	forged           *dnacmd.Forged // the last forgery; nil if there is none
	panels           []frame.Panel  // those that the drawer has whatever the result
}

const (
	recordHint = "Review and sign what is new or has changed, or sign the ticked rows. No file is altered or copied."
	verifyHint = "Check every byte against the signed versions."
)

func newBrowsePage(s *selection) *browsePage {
	x, r := s.x, s.x.runner
	p := &browsePage{
		page:      newPage(x.desk, "Browse", "Record a folder, and Verify will tell whether its files are intact."),
		selection: s, paper: x.paperSwitch(), audit: newAuditView(x),
	}
	p.record = r.button("Record", recordHint, func() {
		if p.reviewsFirst() {
			p.toReview()
		} else {
			run(r, x.model.record(x.model.toRecord()...))
		}
	})
	p.Primary = r.button("Verify", verifyHint, func() {
		if x.model.fresh {
			p.record.OnTapped()
		} else {
			run(r, x.model.verify(x.model.scope...))
		}
	})
	p.edit = r.button("Edit the file", "Change a few lines of this sample file, as an editor would.", p.editSample)
	p.rot = r.button("Flip a bit", "Flip one bit of this sample file and keep its time, as a failing disk would.",
		func() { p.alterSample(rot(), "has a flipped bit, under the same size and time. Press Verify.") })
	p.forge = r.button("Forge a history",
		"Invent a history for this sample file, under the paper's DNA and under signed DNA.", p.forgeSample)
	p.practice = frame.Section("Try it on this sample", container.NewGridWithColumns(2, p.edit, p.rot), p.forge)

	p.Buttons, p.Stage, p.Transport = []fyne.CanvasObject{p.record}, s.stage, s.chain.transport
	p.panels = append([]frame.Panel{s.fixity.panel, p.audit.panel}, s.version.panels...)
	p.Drawer = frame.NewDrawer(p.panels...)
	p.Inspector = frame.Inspector(
		s.newSummary(),
		s.version.brief,
		s.describe,
		container.NewPadded(widget.NewSeparator()),
		p.practice,
		p.paper.Hint("The published scheme, which anyone can forge.").Row,
	)
	p.onClear = func() {
		p.audit.clear()
		p.showTables(view.View{})
	}
	s.onResized = p.Inspector.Refresh
	x.watch(p.update)
	return p
}

// reviewsFirst is false if the user has said what to sign, or if all is new.
func (p *browsePage) reviewsFirst() bool {
	return !p.x.model.fresh && len(p.x.model.tickedObjects()) == 0
}

func (p *browsePage) update() {
	o := p.x.model.selected
	sample := o != nil && !o.isGone() && p.x.samples.holds(o.path)
	alterable := sample && o.version != nil && o.version.Kind == provenance.File
	widgets.SetVisible(p.edit, alterable)
	widgets.SetVisible(p.rot, alterable)
	widgets.SetVisible(p.practice, alterable || sample && o.state == unrecorded) // a forger needs no record
	p.record.SetText("Record" + counted(len(p.x.model.tickedObjects()), 1))
	if p.reviewsFirst() {
		p.record.SetText("Record…")
	}

	// Until something is recorded there is nothing to verify, and Record is the primary button.
	widgets.SetVisible(p.record, !p.x.model.fresh)
	p.Primary.Text, p.Primary.Hint = "Verify", verifyHint
	if p.x.model.fresh {
		p.Primary.Text, p.Primary.Hint = p.record.Text, recordHint
	}
	p.Primary.Refresh()
	p.Inspector.Refresh() // its rows have changed in height
}

// showTables puts a result's tables in the drawer.
func (p *browsePage) showTables(v view.View) {
	shown := func(panel frame.Panel) bool { return panel.Name == p.fixity.panel.Name }
	p.Drawer.SetPanels(slices.Concat(p.panels, slices.DeleteFunc(frame.PanelsOf(v), shown))...)
}

func (p *browsePage) showWorking() {
	p.showTables(view.View{})
	p.Drawer.Open(workingPanel)
}

func (p *browsePage) showAudit(a *dnacmd.Audited) {
	p.audit.show(a)
	p.showTables(view.View{})
	p.Drawer.Open(auditPanel)
}

// showForgery puts a forgery on the stage, until another file is selected or another command has run.
func (p *browsePage) showForgery(f *dnacmd.Forged) {
	forgery := f.Drawing()
	forgery.Signers = p.x.signers
	p.forged = f
	p.chain.showForgery(forgery)
}

// forgeSample keeps the forged sidecar in the sandbox, for the user to verify against.
func (p *browsePage) forgeSample() {
	forge := command.New[dnacmd.Forge]()
	forge.File, forge.Force = p.x.model.subject(), true
	forge.Out = filepath.Join(string(p.x.samples), "forgery.dna.xml")
	run(p.x.runner, forge)
}

func (p *browsePage) editSample() {
	told := "was edited. Press Record to sign the change, or Verify to catch it."
	if p.x.model.selected.state.isHeld() {
		told = "was edited, but it was damaged before. It stays held until you accept it."
	}
	p.alterSample(edit(p.chain.chain.Latest), told)
}

func (p *browsePage) alterSample(a alteration, told string) {
	x, o := p.x, p.x.model.selected
	if err := x.samples.alter(x.desk.Env.Files, o.path, a); err != nil {
		x.desk.Fail(err)
		return
	}
	p.clear()
	p.Headline.Prompt(o.name() + " " + told)
	x.model.findings = x.model.findings.with(finding{scope: []string{o.path}, rest: unchecked})
	x.load(o.path, nil)
}
