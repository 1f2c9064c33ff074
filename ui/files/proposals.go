package files

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/ui/widgets"
)

// A proposal is a version that Record would sign.
type proposal struct {
	*dnacmd.Step
	ticked bool
}

// proposals are the rows of a review, sorted by path. What is in a renamed folder is ticked only if the renaming is.
type proposals struct {
	root    string
	rows    []proposal
	carried map[string]int // how many files each renamed folder holds
}

func proposalsOf(r *dnacmd.Recorded) proposals {
	ps := proposals{root: r.Scope.Parent(), carried: map[string]int{}}
	if len(r.Scope) == 1 && len(r.Folders) > 0 && r.Scope.Covers(r.Folders[len(r.Folders)-1].Path()) {
		ps.root = r.Scope[0]
	}
	for _, folder := range r.Renamed {
		ps.carried[folder.Path()] = folder.Files
	}
	folders := r.OwnFolders()
	ps.rows = make([]proposal, 0, len(folders)+len(r.Files))
	for _, steps := range [][]dnacmd.Step{folders, r.Files} {
		for i := range steps {
			ps.rows = append(ps.rows, proposal{&steps[i], true})
		}
	}
	slices.SortStableFunc(ps.rows, func(a, b proposal) int { return cmp.Compare(a.Path(), b.Path()) })
	return ps
}

// words says what a step was. Only the rows in sight are asked about.
func (ps proposals) words(p proposal) string {
	words := dnacmd.Describe(p.Version)
	if p.Event == provenance.Renamed {
		words = "renamed from " + relativeTo(ps.root, p.Version.Parents[0].Path)
	}
	if p.Version.Kind == provenance.Folder {
		words = "a folder of " + view.Count(ps.carried[p.Path()], "file") + ": " + words
	}
	return words
}

func (ps proposals) toggle(i int) {
	path, ticked := ps.rows[i].Path(), !ps.rows[i].ticked
	for j := range ps.rows {
		if other := ps.rows[j].Path(); ticked && files.Within(other, path) || !ticked && files.Within(path, other) {
			ps.rows[j].ticked = ticked
		}
	}
}

func (ps proposals) tickAll(ticked bool) {
	for i := range ps.rows {
		ps.rows[i].ticked = ticked
	}
}

func (ps proposals) ticked() (count int) {
	for _, row := range ps.rows {
		if row.ticked {
			count++
		}
	}
	return count
}

func (ps proposals) unticked() (paths []string) {
	for _, row := range ps.rows {
		if !row.ticked {
			paths = append(paths, row.Path())
		}
	}
	return paths
}

// A proposalRow shows a proposal, or the names of the columns.
type proposalRow struct {
	widget.BaseWidget
	tick                       *widget.Icon
	path, number, digit, words *widget.Label
}

func newProposalRow() *proposalRow {
	cell := func() *widget.Label { return &widget.Label{Truncation: fyne.TextTruncateEllipsis} }
	r := &proposalRow{tick: widget.NewIcon(nil), path: cell(), number: cell(), digit: cell(), words: cell()}
	r.digit.TextStyle.Bold = true
	r.ExtendBaseWidget(r)
	return r
}

func proposalHeading() *proposalRow {
	r := newProposalRow()
	names := map[*widget.Label]string{r.path: "Path", r.number: "Version", r.digit: "Digit", r.words: "Step"}
	for label, name := range names {
		label.Text, label.TextStyle.Bold = name, true
	}
	return r
}

func (r *proposalRow) show(p proposal, path, words string) {
	r.tick.Resource = tickIcon(p.ticked)
	before, digit := p.CVersion[:len(p.CVersion)-1], p.CVersion[len(p.CVersion)-1:]
	r.path.Text, r.words.Text = view.Printable(path), view.Printable(words)
	r.number.Text, r.digit.Text = dnacmd.Brief(p.CVersion), digit
	if before != "" {
		r.number.Text = dnacmd.Brief(before) + " to " + r.number.Text
	}
	r.digit.Importance = widget.LowImportance
	if p.ticked {
		r.digit.Importance = widget.HighImportance
	}
	r.Refresh()
}

// CreateRenderer implements [fyne.Widget].
func (r *proposalRow) CreateRenderer() fyne.WidgetRenderer {
	widths := []float32{2, 0, 11, 4, 0}
	cells := widgets.Columns(widths, container.NewCenter(r.tick), r.path, r.number, r.digit, r.words)
	return widget.NewSimpleRenderer(cells)
}
