package dnacmd

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
)

// Repair is dna repair.
type Repair struct {
	Paths []string `arg:"" name:"path" sep:"none" path:"in" help:"Files or folders, tracked or in a known copy. Name a missing or suspect file to have it put back."`
}

// Repaired is the result of dna repair.
type Repaired struct {
	Files    []Restored `json:"repaired"`
	Intact   int        `json:"intact"` // those that needed nothing
	Bytes    int64      `json:"bytes"`  // in the repaired files
	Problems []Problem  `json:"problems"`

	Scope      Scope `json:"-"`
	Consistent int   `json:"-"` // those of the intact files that have only the paper's DNA

	unnamed int // the problems that were left because their files were not named
}

// Restored is a file that was put back.
type Restored struct {
	Name
	From string                 `json:"from"`
	Was  provenance.ProblemKind `json:"was"`
	Kept string                 `json:"kept,omitempty"` // where its damaged bytes are
}

func restoredOf(r provenance.Repaired) Restored {
	return Restored{nameOf(r.Path), jsonText(r.From), r.Was, jsonText(r.Kept)}
}

// Title implements [action.Action].
func (r *Repair) Title() string { return "A repair of " + subject(r.Paths...) }

// Run implements [action.Of].
func (r *Repair) Run(ctx context.Context, env *action.Env) (*Repaired, error) {
	if len(r.Paths) == 0 {
		return nil, errNoPath
	}
	done, err := OpenLedger(env, r.Paths...).Repair(ctx, r.Paths, provenance.RepairOptions{
		Keep: env.Workspace.DamagedFiles(), Limit: env.Files.Limit, Progress: progress(env, "Repairing"),
	})
	if err != nil {
		if len(done.Repaired) > 0 {
			err = fmt.Errorf("stopped after repairing %s: %w", view.Count(len(done.Repaired), "file"), err)
		}
		return nil, err
	}
	return &Repaired{
		Files: each(done.Repaired, restoredOf), Intact: done.Intact, Bytes: done.Bytes,
		Problems: problemsOf(done.Problems), Scope: scopeOf(env, r.Paths...), Consistent: done.Consistent,
		unnamed: done.Unnamed,
	}, nil
}

// View implements [action.Result].
func (r *Repaired) View() view.View {
	short := r.Scope.shortener()
	columns := []view.Column{
		view.Words("Path"), view.Words("Was"), view.Words("From"), view.Words("Damaged bytes kept at"),
	}
	v := view.View{
		Verdict: worst(view.Good, r.Problems), Sentence: r.sentence(), Failed: len(r.Problems) > 0,
		Tables: []view.Table{
			problemTable(r.Scope, r.Problems),
			view.NewTable("Repaired", columns, r.Files, func(f Restored) []view.Cell {
				return []view.Cell{
					view.Text(short(f.Name)), view.Text(string(f.Was)), view.Text(f.From), view.Text(f.Kept),
				}
			}),
		},
	}
	if r.Intact > 0 {
		v.Basis = append(v.Basis, view.Count(r.Intact, "file")+" needed nothing")
	}
	if len(r.Files) > 0 {
		v.Basis = append(v.Basis, humanize.IBytes(uint64(r.Bytes))+" matched their signed hashes as they were copied")
	}
	if r.Consistent > 0 {
		v.Verdict = max(v.Verdict, view.Open)
		v.Basis = append(v.Basis, view.Figure(r.Consistent)+" with the paper's DNA, which anyone can forge")
	}
	if r.unnamed > 0 {
		v.Notes = []string{"A file that may have been changed or removed on purpose comes back only if named or frozen."}
		v.Remedies = []view.Remedy{{
			Goal: "put such a file back", Flag: "run dna repair on that file",
			Control: "select it on the Browse page, or the folder that has lost it, and press Repair",
		}}
	}
	return v
}

func (r *Repaired) sentence() string {
	var sentence string
	switch {
	case len(r.Files) == 1 && r.Files[0].From != "":
		sentence = "Repaired " + subject(r.Files[0].Path()) + " from " + filepath.Dir(r.Files[0].From)
	case len(r.Files) > 0:
		sentence = "Repaired " + r.counted()
	case len(r.Problems) > 0:
		sentence = "Nothing was repaired"
	default:
		sentence = "Nothing needed repair"
	}
	if len(r.Problems) > 0 {
		sentence += "; " + summarise(r.Problems)
	}
	return sentence + "."
}

// counted tells the empty folders, which come from no copy, from the files.
func (r *Repaired) counted() string {
	folders := 0
	for _, f := range r.Files {
		if f.From == "" {
			folders++
		}
	}
	files, empty := view.Count(len(r.Files)-folders, "file"), view.Count(folders, "empty folder")
	switch folders {
	case 0:
		return files
	case len(r.Files):
		return empty
	}
	return files + " and " + empty
}

// goodCopyClause names a copy that had every damaged or lost file intact, to follow a sentence.
func goodCopyClause(problems []Problem) string {
	good := ""
	for _, p := range problems {
		if p.Kind != provenance.Corrupt && p.Kind != provenance.Suspect && p.Kind != provenance.Missing {
			continue
		}
		if p.GoodCopy == "" || good != "" && good != p.GoodCopy {
			return ""
		}
		good = p.GoodCopy
	}
	if good == "" {
		return ""
	}
	return " The copy “" + good + "” was good at its last check."
}

func repairRemedies(problems []Problem) []view.Remedy {
	mendable := func(p Problem) bool { return p.GoodCopy != "" || p.Kind == provenance.Behind }
	if !slices.ContainsFunc(problems, mendable) {
		return nil
	}
	return []view.Remedy{{
		Goal: "put the signed bytes back", Flag: "run dna repair on the path", Control: "press Repair",
	}}
}
