package files

import (
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/widgets"
)

func (s tester) entries() (entries []*widgets.Entry) {
	for _, o := range test.LaidOutObjects(s.d.Window.Canvas().Overlays().Top()) {
		if entry, ok := o.(*widgets.Entry); ok {
			entries = append(entries, entry)
		}
	}
	return entries
}

// fill opens a form, types the values that are not empty into its fields, and submits it.
func (s tester) fill(open func(), verb string, values ...string) {
	s.t.Helper()
	open()
	s.settle()
	s.enter(values...)
	s.answer(verb)
}

func (s tester) enter(values ...string) {
	for i, value := range values {
		if value != "" {
			s.entries()[i].SetText(value)
		}
	}
}

func (s tester) tick(names ...string) {
	s.model.ticked = nil
	for _, name := range names {
		s.model.tick(s.model.tree.byPath[filepath.Join(s.model.root(), name)])
	}
	s.notify()
}

func (s tester) setPaper(on bool) { s.browse.paper.Type(strconv.FormatBool(on)) }

// verifyAgainst fills in the Check page, with labels and values in turn, and presses Verify.
func (s tester) verifyAgainst(e evidence, labelsAndValues ...string) {
	s.t.Helper()
	s.TurnTo(&s.check.Page)
	s.check.against.Type(e.String())
	for pair := range slices.Chunk(labelsAndValues, 2) {
		s.check.form.Field(pair[0]).Type(pair[1])
	}
	if s.check.Primary.Disabled() {
		s.t.Fatal(s.check.whyNot())
	}
	s.tap(s.check.Primary)
}

func (s tester) export(format string, e extent, out string) {
	s.t.Helper()
	s.deliver.form.Field("Write").Type(format)
	s.deliver.form.Field("For").Type(e.String())
	s.fill(s.deliver.Primary.Press, "Save", out)
}

func recordedFolder(t *testing.T) (tester, string) {
	d, dir := desktest.New(t), folderOfTwo(t)
	d.Prefs.SetStringList(scopeKey, []string{dir}) // which spares the making of the sample
	s := newTester(t, d)
	s.open(dir)
	s.record()
	return s, dir
}
