package files

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// The reviewPage lists what Record would sign, and signs the ticked rows as they were when it looked.
type reviewPage struct {
	page
	x         *explorer
	looking   desk.Latest
	seen      *dnacmd.Recorded // the dry run on show; nil if there is none
	proposals proposals

	list         *widgets.List
	table, empty fyne.CanvasObject
	all          *widgets.Check
	freeze       *widgets.Button
	frozenWords  *widget.Label
}

func newReviewPage(x *explorer) *reviewPage {
	p := &reviewPage{
		page: newPage(x.desk, "Review", "See what Record would sign, before anything is signed."),
		x:    x, frozenWords: widgets.Paragraph(""),
		empty: frame.Intro("What is new or has changed is listed here, with the digit that it would get.",
			"Change a file, and press Look again."),
	}
	p.list = widgets.NewList(
		func() int { return len(p.proposals.rows) },
		func() fyne.CanvasObject { return newProposalRow() },
		func(i int, item fyne.CanvasObject) {
			row := p.proposals.rows[i]
			item.(*proposalRow).show(row, relativeTo(p.proposals.root, row.Path()), p.proposals.words(row))
		},
	)
	p.list.OnSelected = func(i int) {
		p.list.Unselect(i) // so that the next click counts too
		p.proposals.toggle(i)
		p.update()
	}
	p.table = widgets.Between(proposalHeading(), p.list, nil)
	p.all = widgets.NewCheck("Tick all", func(ticked bool) {
		p.proposals.tickAll(ticked)
		p.update()
	})
	p.Primary = x.runner.buttonUnless(p.whyNotRecord, "Record", "Sign the ticked rows. No file is altered or copied.",
		func() { run(x.runner, p.record()) })
	p.freeze = x.runner.buttonUnless(p.whyNotFreeze, "Freeze…", "Say whether this folder may still change.",
		p.askToFreeze)

	p.Buttons = []fyne.CanvasObject{x.runner.button("Look again", "List what is new or has changed by now.", p.look)}
	p.Stage, p.Drawer = container.NewStack(p.table, p.empty), frame.NewDrawer()
	p.Inspector = frame.Inspector(
		frame.Section("What to sign", p.all,
			widgets.Paragraph("A signature cannot be taken back. Click a row to leave it for later.")),
		frame.Section("A finished folder", p.frozenWords, p.freeze),
	)
	p.OnFront = func() {
		if x.model.tree != nil { // or else the tab looks once the files are listed
			p.look()
		}
	}
	p.onClear = func() { p.show(nil) }
	p.onClear()
	return p
}

// look is no command of the runner's: it stores nothing, so nothing need wait for it.
func (p *reviewPage) look() {
	p.show(nil)
	p.Headline.Prompt("Looking for changes…")
	dry := p.x.model.record(p.x.model.scope...)
	dry.DryRun = true
	desk.RunAside(p.x.desk, &p.looking, dry, func(done desk.Done[*dnacmd.Recorded]) {
		if done.Err != nil {
			p.clear()
			return
		}
		p.Headline.Show(done.Outcome)
		p.show(done.Value)
	})
}

// show lists a dry run, or with nil nothing. The drawer opens on what would be held back.
func (p *reviewPage) show(r *dnacmd.Recorded) {
	p.looking.Abandon()
	p.seen, p.proposals = r, proposals{}
	p.Drawer.SetPanels()
	if r != nil {
		p.proposals = proposalsOf(r)
		p.Drawer.SetPanels(frame.PanelsOf(r.View())...)
	}
	if r != nil && len(r.Problems) > 0 {
		p.Drawer.Open("")
	} else {
		p.Drawer.Close()
	}
	p.update()
}

func (p *reviewPage) update() {
	rows := len(p.proposals.rows)
	widgets.SetVisible(p.table, rows > 0)
	widgets.SetVisible(p.empty, rows == 0)
	widgets.SetVisible(p.all, rows > 0)
	p.list.Refresh()
	p.all.Checked = p.proposals.ticked() == rows
	p.all.Refresh()
	p.Primary.SetText("Record" + counted(p.proposals.ticked(), 1))
	verb, words := "Freeze…", "Freeze a folder that should never change. Every change in it is then suspect."
	if p.seen != nil && p.seen.InFrozen {
		verb, words = "Thaw…", "This folder is frozen. Every change in it is suspect, until you accept it."
	}
	p.freeze.SetText(verb)
	p.frozenWords.SetText(words)
	p.x.runner.review()
}

func (p *reviewPage) whyNotRecord() string {
	switch rows := len(p.proposals.rows); {
	case p.seen == nil:
		return "Wait for the list, or press Look again."
	case rows == 0 && len(p.seen.Folders)+len(p.seen.Problems) == 0:
		return "Nothing is new or has changed."
	case rows > 0 && p.proposals.ticked() == 0:
		return "Tick a row to sign."
	}
	return ""
}

func (p *reviewPage) whyNotFreeze() string {
	switch {
	case p.seen == nil:
		return "Wait for the list, or press Look again."
	case len(p.seen.Scope) != 1 || !p.x.paths.isFolder(p.seen.Scope[0]):
		return "Open one folder to freeze it."
	}
	return ""
}

// record returns the command that signs the ticked rows.
func (p *reviewPage) record() *dnacmd.Record {
	record := p.x.model.record(p.seen.Scope...)
	record.Except, record.Reviewed = p.proposals.unticked(), p.seen
	return record
}

func (p *reviewPage) askToFreeze() {
	record, name := p.record(), view.Printable(baseName(p.seen.Scope[0]))
	record.Freeze, record.Thaw = !p.seen.InFrozen, p.seen.InFrozen
	verb, question := "Freeze", "Freeze "+name+"? Every change in it that is not signed is then suspect."
	if record.Thaw {
		verb, question = "Thaw", "Thaw "+name+"? Edits can then be signed again. Files that are held stay held."
	}
	if ticked := p.proposals.ticked(); ticked > 0 {
		question += " This also signs " + view.Count(ticked, "ticked row") + "."
	}
	p.x.desk.Ask(question, verb, func(yes bool) {
		if yes {
			run(p.x.runner, record)
		}
	})
}
