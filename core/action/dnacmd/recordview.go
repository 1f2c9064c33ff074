package dnacmd

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
)

// View implements [action.Result].
func (r *Recorded) View() view.View {
	verdict := view.None
	if r.usedPaper() {
		verdict = view.Open
	}
	return view.View{
		Verdict:  worst(verdict, r.Problems),
		Sentence: r.sentence(),
		Basis:    r.basis(),
		Remedies: append(replicaRemedies(r.Copies), repairRemedies(r.Problems)...),
		Failed:   len(r.Problems) > 0,
		Notes:    leftOut(r.Ignored, r.Skipped),
		Tables: []view.Table{
			problemTable(r.Scope, r.Problems),
			r.leftTable(),
			r.renamedTable(),
			stepTable("Files", r.Scope, r.Files),
			stepTable("Folders", r.Scope, r.Folders),
		},
	}
}

func (r *Recorded) basis() []string {
	files := len(r.Files)
	for _, folder := range r.Renamed {
		files += folder.Files
	}
	counts := view.Count(files, "file") + " and " + view.Count(len(r.Folders), "folder")
	if r.DryRun {
		return []string{counts + " to sign", "a dry run: nothing was stored"}
	}
	return []string{counts + " signed", "no file altered or copied"}
}

func (r *Recorded) leftTable() view.Table {
	table := problemTable(r.Scope, r.Left)
	table.Title = "Left unsigned"
	return table
}

func (r *Recorded) renamedTable() view.Table {
	short := r.Scope.shortener()
	columns := []view.Column{view.Words("Path"), view.Words("From"), view.Figures("Files")}
	return view.NewTable("Renamed folders", columns, r.Renamed, func(f RenamedFolder) []view.Cell {
		return []view.Cell{view.Text(short(f.Name)), view.Text(short(f.From)), view.Int(f.Files)}
	})
}

func (r *Recorded) usedPaper() bool {
	return slices.ContainsFunc(r.Files, func(s Step) bool { return s.Version.Scheme() == provenance.Paper })
}

// signed names what got a version. It is empty if nothing did.
func (r *Recorded) signed() string {
	var parts []string
	switch {
	case len(r.Files) == 1:
		only := r.Files[0]
		parts = append(parts, fmt.Sprintf("%s as version %s (%s)",
			filepath.Base(only.Path()), Brief(only.CVersion), Describe(only.Version)))
	case len(r.Files) > 1:
		parts = append(parts, view.Count(len(r.Files), "file"))
	case len(r.Folders) > 0 && len(r.Renamed) == 0:
		parts = append(parts, view.Count(len(r.Folders), "folder"))
	}
	switch {
	case len(r.Renamed) == 1:
		only := r.Renamed[0]
		short := r.Scope.shortener()
		parts = append(parts, fmt.Sprintf("the move of %s to %s with %s",
			short(only.From), short(only.Name), view.Count(only.Files, "file")))
	case len(r.Renamed) > 1:
		parts = append(parts, "the moves of "+view.Count(len(r.Renamed), "folder"))
	}
	return strings.Join(parts, ", and ")
}

func (r *Recorded) sentence() string {
	recorded, froze, thawed := "Recorded ", "; froze ", "; thawed "
	if r.DryRun {
		recorded, froze, thawed = "Would record ", "; would freeze ", "; would thaw "
	}
	sentence := "Nothing new to record"
	if signed := r.signed(); signed != "" {
		sentence = recorded + signed
	}
	if r.usedPaper() {
		sentence += ", using the paper's DNA"
	}
	switch {
	case r.Frozen:
		sentence += froze + subject(r.Scope...)
	case r.Thawed:
		sentence += thawed + subject(r.Scope...)
	}
	if len(r.Problems) > 0 {
		sentence += "; " + summarise(r.Problems)
	}
	if len(r.Left) > 0 {
		sentence += "; " + view.Count(len(r.Left), "change") + " left unsigned"
	}
	if r.Unchanged > 0 {
		sentence += "; " + view.Count(r.Unchanged, "file") + " unchanged"
	}
	for _, site := range r.Copies {
		sentence += "; " + subject(site.Path()) + " is nearly all a copy of " + site.CopyOf
	}
	return sentence + "."
}
