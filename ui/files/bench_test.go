package files

import (
	"slices"
	"strconv"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/desk/desktest"
)

// BenchmarkLargeFolder times the tab on one folder of 200,000 files, a tenth of
// them missing. All but "build" hold up the window's goroutine.
func BenchmarkLargeFolder(b *testing.B) {
	s := newTester(b, desktest.New(b))
	paths := manyPaths(200_000, 200_000)
	var problems []dnacmd.Problem
	for some := range slices.Chunk(paths, 10) {
		problems = append(problems, problem(some[0], provenance.Missing))
	}
	found := verified(problems...)
	s.model.setTree(modelOf(found, paths...).tree, "")
	s.notify()
	for _, job := range []struct {
		name string
		do   func(i int)
	}{
		{"build", func(int) { modelOf(found, paths...) }},
		{"show", func(int) { s.model.setTree(s.model.tree, ""); s.notify() }},
		{"scroll", func(i int) { s.browse.tree.list.ScrollTo(i * 7919 % len(s.model.rows)) }},
		{"select", func(int) { s.press(fyne.KeyDown) }},
		{"filter", func(i int) { s.browse.tree.choice.SetSelectedIndex(i % 2) }},
		{"search", func(i int) {
			s.browse.tree.choice.SetSelectedIndex(0)
			s.browse.tree.search.SetText(strconv.Itoa(i % 100))
		}},
	} {
		b.Run(job.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				job.do(i)
			}
		})
	}
}
