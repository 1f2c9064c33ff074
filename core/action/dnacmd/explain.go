package dnacmd

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
)

// Explain is dna explain.
type Explain struct {
	Path string `arg:"" path:"name" help:"A recorded file or folder."`
	At   string `placeholder:"CVERSION" help:"An earlier version, by its content number."`
}

// Explained is the result of dna explain.
type Explained struct {
	Step
	Scheme provenance.Scheme    `json:"scheme"`
	Steps  []provenance.Working `json:"steps"`
}

// Title implements [action.Action].
func (e *Explain) Title() string { return "How the DNA of " + subject(e.Path) + " is computed" }

// Run implements [action.Of].
func (e *Explain) Run(ctx context.Context, env *action.Env) (*Explained, error) {
	chain, err := OpenLedger(env, e.Path).Log(ctx, e.Path)
	if err != nil {
		return nil, err
	}
	v := chain.Latest()
	if e.At != "" {
		i := slices.IndexFunc(chain.Versions, func(v provenance.Numbered) bool { return v.CVersion == e.At })
		if i < 0 {
			return nil, fmt.Errorf("%s: it has no version %q; the latest is %s", e.Path, e.At, Brief(v.CVersion))
		}
		v = chain.Versions[i]
	}
	return &Explained{Step: stepOf(v), Scheme: v.Scheme(), Steps: v.Workings()}, nil
}

// View implements [action.Result].
func (e *Explained) View() view.View {
	var rows [][]view.Cell
	for _, step := range e.Steps {
		for line := range strings.Lines(step.Value) {
			rows = append(rows, []view.Cell{
				view.Text(step.Name), view.Text(strings.TrimSuffix(line, "\n")), view.Text(step.How),
			})
			step.Name, step.How = "", ""
		}
	}
	columns := []view.Column{view.Words("Step"), view.Words("Value"), view.Words("How")}
	return view.View{
		Sentence: fmt.Sprintf("Version %s of %s has the %s DNA %s.", Brief(e.CVersion), filepath.Base(e.Path()),
			e.Scheme, e.DNA),
		Basis:  []string{schemeWords(e.Scheme), "from the ledger alone"},
		Stages: []view.Stage{workingPicture(e.numbered())},
		Tables: []view.Table{view.NewTable("How it is computed", columns, rows, slices.Clone)},
	}
}
