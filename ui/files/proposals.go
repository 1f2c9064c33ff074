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
	dnacmd.Step
	words  string // what the step was
	ticked bool
}

// proposals are the rows of a review, sorted by path. What is in a renamed folder is ticked only if the renaming is.
type proposals struct {
	root string
	rows []proposal
}

func proposalsOf(r *dnacmd.Recorded) proposals {
	ps := proposals{root: r.Scope.Parent()}
	if len(r.Scope) == 1 && len(r.Folders) > 0 && r.Scope.Covers(r.Folders[len(r.Folders)-1].Path()) {
		ps.root = r.Scope[0]
	}
	carried := map[string]int{}
	for _, folder := range r.Renamed {
		carried[folder.Path()] = folder.Files
	}
	for _, s := range slices.Concat(r.OwnFolders(), r.Files) {
		words := dnacmd.Describe(s.Version)
		if s.Event == provenance.Renamed {
			words = "renamed from " + relativeTo(ps.root, s.Version.Parents[0].Path)
		}
		if s.Version.Kind == provenance.Folder {
			words = "a folder of " + view.Count(carried[s.Path()], "file") + ": " + words
		}
		ps.rows = append(ps.rows, proposal{s, words, true})
	}
	slices.SortStableFunc(ps.rows, func(a, b proposal) int { return cmp.Compare(a.Path(), b.Path()) })
	return ps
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

func (r *proposalRow) show(p proposal, path string) {
	r.tick.Resource = tickIcon(p.ticked)
	before, digit := p.CVersion[:len(p.CVersion)-1], p.CVersion[len(p.CVersion)-1:]
	r.path.Text, r.words.Text = view.Printable(path), view.Printable(p.words)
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
