package files

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// The copiesPage lists the open folder with its copies, checks them together, and mends each from the others.
type copiesPage struct {
	page
	x           *explorer
	table       *widgets.Table
	listed      *dnacmd.Standing
	add, repair *widgets.Button
	advice      *widget.Label
}

func newCopiesPage(x *explorer) *copiesPage {
	p := &copiesPage{
		page: newPage(x.desk, "Copies", "A copy is checked against the same chains, and each can mend the other."),
		x:    x, table: widgets.NewTable(), advice: widgets.Paragraph(""),
	}
	r := x.runner
	p.Primary = r.buttonUnless(p.whyNoFolder, "Verify all", "Check every byte of the folder and of each copy.",
		func() { run(r, x.model.verify(p.everywhere()...)) })
	p.repair = r.buttonUnless(p.whyNoCopy, "Repair",
		"Put back what is corrupt, and bring each copy up to date. No edit is replaced.",
		func() { run(r, &dnacmd.Repair{Paths: p.everywhere()}) })
	p.add = r.buttonUnless(p.whyNoFolder, "Add a copy…", "Make a folder a known copy of this one.", p.askToAdd)
	p.Buttons, p.Stage, p.Drawer = []fyne.CanvasObject{p.repair}, p.table, frame.NewDrawer()
	p.Inspector = frame.Inspector(frame.Section("Copies of this folder",
		widgets.Aside("A copy is read once as it is added. It may be an empty folder, which Repair fills."),
		p.add,
		r.buttonUnless(p.whyNoCopy, "Forget a copy…", "Stop checking a copy. Its files stay.", p.askToForget)),
		p.advice)
	p.onClear = func() { p.showTables(view.View{}) }
	x.watch(func() {
		if x.standing != p.listed {
			p.listed = x.standing
			p.table.Set(x.standing.Table())
		}
	})
	return p
}

func (p *copiesPage) whyNoFolder() string {
	return view.When(len(p.x.standing.Folders) == 0, "Record the folder first.")
}

func (p *copiesPage) whyNoCopy() string {
	return view.When(len(p.x.standing.Copies) == 0, "Add a copy first.")
}

// everywhere returns the paths of the folders and copies that are listed.
func (p *copiesPage) everywhere() (paths []string) {
	paths = slices.Clone(p.x.model.scope)
	for _, site := range p.x.standing.Copies {
		paths = append(paths, site.Path())
	}
	return paths
}

// showTables says what to do next, and opens the drawer on the problems or repairs of a result, if it has any.
func (p *copiesPage) showTables(v view.View) {
	p.advice.SetText(view.Printable(strings.Join(view.View{Remedies: v.Remedies}.Advice(view.Window), " ")))
	p.Inspector.Refresh()
	onStage := func(panel frame.Panel) bool { return panel.Name == "Copies" }
	panels := slices.DeleteFunc(frame.PanelsOf(v), onStage)
	p.Drawer.SetPanels(panels...)
	if v.Verdict != view.Good && len(panels) > 0 {
		p.Drawer.Open("")
	}
}

func (p *copiesPage) askToAdd() {
	x, f, replica := p.x, form.New(nil, ""), &dnacmd.Replica{Folder: p.x.model.root()}
	x.paths.field(f, "Copy", &replica.Copy, x.paths.folder)
	form.Entry(f, "Name", &replica.Name, form.Text().Like("USB disk"))
	f.Ask(x.desk.Window, "Add a copy", "It is checked against this folder's chains, and gets none of its own.",
		"Add", func() { run(x.runner, replica) })
}

func (p *copiesPage) askToForget() {
	x, f, copies := p.x, form.New(nil, ""), p.x.standing.Copies
	which, all := 0, make([]int, len(copies))
	for i := range all {
		all[i] = i
	}
	form.Choice(f, "Copy", &which, all, func(i int) string { return view.Printable(copies[i].Called) })
	f.Ask(x.desk.Window, "Forget a copy", "It is no longer checked or repaired. Its files stay as they are.",
		"Forget", func() {
			run(x.runner, &dnacmd.Replica{Folder: copies[which].CopyOf, Copy: copies[which].Path(), Forget: true})
		})
}
