package files

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/stage"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
)

// The lineagePage tests how two objects are related, and makes one object from others.
type lineagePage struct {
	page
	x      *explorer
	form   *form.Form
	pair   *dnacmd.Lineage
	picked []string // the rows that the pair was last taken from
	graph  *chainView
	derive *deriver
}

func newLineagePage(s *selection) *lineagePage {
	x, f, version := s.x, form.New(nil, ""), newVersionView(s.x)
	p := &lineagePage{
		page: newPage(x.desk, "Lineage", "Does one file come from another, or both from a shared ancestor?"),
		x:    x, form: f, pair: command.New[dnacmd.Lineage](), graph: newChainView(x.desk, version.show),
		derive: &deriver{x: x},
	}
	x.paths.field(f, "First", &p.pair.A, x.paths.recorded).Stacked()
	x.paths.field(f, "Second", &p.pair.B, x.paths.recorded).Stacked()
	p.Primary = x.runner.buttonUnless(f.Problem, "Test", "Follow the recorded parents of both.",
		func() { run(x.runner, new(*p.pair)) })
	f.OnSubmit, f.OnChanged = p.Primary.Press, x.runner.review

	p.Stage, p.Drawer = s.besideTree(p.graph.drawing), frame.NewDrawer(version.panels...)
	p.Inspector = frame.Inspector(
		frame.Section("Two objects", f.Rows()...),
		frame.Section("Derive a file",
			x.runner.button("Record with parents…", "Say what a file was made from. Ticked rows are its parents.",
				p.derive.askForParents),
			x.runner.button("Extract a fragment…", "Copy some lines to a new file, and record it as a child.",
				p.derive.askToExtract)),
		version.brief)
	p.onClear = func() { p.graph.showHint("Tick two rows and press Test.") }
	p.onClear()
	x.watch(p.update)
	return p
}

// update takes the pair from two ticked rows, or the first from one.
func (p *lineagePage) update() {
	picked := pathsOf(p.x.model.picked())
	if slices.Equal(picked, p.picked) || len(picked) == 0 {
		return
	}
	p.picked = picked
	switch {
	case len(picked) > 1:
		p.pair.B = picked[1]
	case picked[0] == p.pair.B:
		p.pair.B = p.pair.A
	}
	p.pair.A = picked[0]
	p.form.Show()
}

func (p *lineagePage) show(l provenance.Lineage) {
	p.pair.A, p.pair.B = l.A.Path, l.B.Path
	p.form.Show()
	p.x.runner.review()
	p.graph.show(p.x.chainOf(stage.NewLineage(l)))
}

// A deriver asks for a file that is made from others. Its dialogs start with the values that were last used.
type deriver struct {
	x       *explorer
	parents []string
	lines   provenance.LineRange
}

// askForParents takes the ticked objects as parents, and offers room for one more.
func (d *deriver) askForParents() {
	x, f, file := d.x, form.New(nil, ""), d.x.model.subject()
	known := slices.DeleteFunc(slices.Clone(x.model.ticked), func(path string) bool { return path == file })
	if len(known) == 0 {
		known = d.parents
	}
	parents := make([]string, max(len(known), 2)+1)
	copy(parents, known)
	x.paths.field(f, "File", &file, x.paths.file)
	x.paths.field(f, "Parent 1", &parents[0], x.paths.recorded)
	for i := 1; i < len(parents); i++ {
		x.paths.optionalField(f, "Parent "+strconv.Itoa(i+1), &parents[i], x.paths.recorded)
	}
	f.Ask(x.desk.Window, "Record with parents",
		"Says what a file was made from. One parent gives the digit of the diff against it; several give 7, a merge.",
		"Record", func() {
			record := x.model.record(file)
			record.From = slices.DeleteFunc(slices.Clone(parents), func(path string) bool { return path == "" })
			d.parents = record.From
			run(x.runner, record)
		})
}

func (d *deriver) askToExtract() {
	x, f, extract := d.x, form.New(nil, ""), command.New[dnacmd.Extract]()
	extract.File, extract.Lines = x.model.subject(), cmp.Or(d.lines, provenance.LineRange{First: 1, Last: 1})
	extract.Out = d.freeName(extract.File)
	x.paths.field(f, "File", &extract.File, x.paths.recorded)
	lines := form.Kind[provenance.LineRange]{Parse: provenance.ParseLineRange, Format: provenance.LineRange.String}
	form.Entry(f, "Lines", &extract.Lines, lines).Hint("The first and the last, such as 2-5.")
	x.paths.field(f, "New file", &extract.Out, func(chosen func(string)) {
		x.paths.folder(func(folder string) { chosen(filepath.Join(folder, filepath.Base(extract.Out))) })
	})
	f.Ask(x.desk.Window, "Extract a fragment",
		"Writes some lines of a recorded file to a new file, and records that as its child.",
		"Extract", func() {
			d.lines = extract.Lines
			run(x.runner, extract)
		})
}

// freeName returns a path beside source at which there is no file yet.
func (d *deriver) freeName(source string) string {
	for n, name := 2, "fragment"; ; n, name = n+1, "fragment-"+strconv.Itoa(n) {
		if path := filepath.Join(filepath.Dir(source), name+filepath.Ext(source)); !d.x.paths.exists(path) {
			return path
		}
	}
}
