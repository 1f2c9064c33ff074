package workspacecmd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/core/workspace"
	"github.com/trustbench/trustbench/provenance"
)

// Check is workspace check.
type Check struct {
	Repair bool `help:"Mend what is damaged from what is sound, and keep the old files aside."`
}

// Checked is the result of workspace check. After a repair it is that of a second check.
type Checked struct {
	Workspace string    `json:"workspace"`
	OK        bool      `json:"ok"`
	Records   int64     `json:"records"` // checked against a signed head
	Problems  []Problem `json:"problems"`
	Repaired  []Problem `json:"repaired"`
	Kept      []string  `json:"kept,omitempty"`    // the folders that hold the files which were replaced
	Refusal   string    `json:"refusal,omitempty"` // why the ledger cannot be mended

	empty, journaled bool
}

// Title implements [action.Action].
func (c *Check) Title() string {
	if c.Repair {
		return "A repair of the workspace"
	}
	return "A check of the workspace"
}

// Run implements [action.Of].
func (c *Check) Run(ctx context.Context, env *action.Env) (*Checked, error) {
	result := &Checked{Workspace: env.Workspace.Dir(), OK: true, Problems: []Problem{}, Repaired: []Problem{}}
	if result.empty = !env.Workspace.HoldsData(); result.empty {
		return result, nil
	}
	env.Progress("Checking", 0, 0)
	found, err := examine(ctx, env.Workspace)
	if err != nil {
		return nil, err
	}
	if c.Repair {
		if found, err = result.repair(ctx, env, found); err != nil {
			return nil, err
		}
	}
	result.OK, result.Problems = len(found.problems) == 0, found.problems
	result.Records, result.journaled = found.records, found.journaled
	return result, nil
}

// repair returns what is found afterwards.
func (c *Checked) repair(ctx context.Context, env *action.Env, found *health) (*health, error) {
	ws := env.Workspace
	env.Progress("Repairing", 0, 0)
	if len(found.curedBy(rebuild)) > 0 {
		kept, err := ws.Mend(env.Now(), func(fresh *workspace.Workspace) error {
			return ledgerOf(fresh).RebuildFrom(ctx, ledgerOf(ws), ws.DB().Salvage)
		})
		if errors.Is(err, provenance.ErrBeyondRepair) {
			c.Refusal = err.Error()
			return found, nil
		}
		if err != nil {
			return nil, fmt.Errorf("the repair was not finished, and can be run again: %w", err)
		}
		c.Kept = append(c.Kept, kept)
	}
	var names []string
	for _, p := range found.curedBy(setAside) {
		names = append(names, p.Path)
	}
	if len(names) > 0 {
		kept, err := ws.SetAside(env.Now(), names)
		if err != nil {
			return nil, err
		}
		c.Kept = append(c.Kept, kept)
	}
	if len(c.Kept) == 0 {
		return found, nil
	}
	left, err := examine(context.WithoutCancel(ctx), ws) // the repair is done, so the user is told of it
	if err != nil {
		return nil, err
	}
	c.Repaired = slices.DeleteFunc(found.problems, func(p Problem) bool {
		return slices.ContainsFunc(left.problems, func(still Problem) bool { return still.Path == p.Path })
	})
	return left, nil
}

// repairable reports whether a repair may mend one of the problems.
func (c *Checked) repairable() bool {
	return c.Refusal == "" && slices.ContainsFunc(c.Problems, func(p Problem) bool {
		return p.cure == rebuild || p.cure == setAside
	})
}

// View implements [action.Result].
func (c *Checked) View() view.View {
	if c.empty {
		return view.View{Sentence: "The workspace holds no data yet."}
	}
	v := view.View{Verdict: view.Good, Sentence: c.sentence(), Failed: !c.OK}
	if !c.OK {
		v.Verdict, v.Tables = view.Bad, []view.Table{problemTable("Problems", c.Problems)}
	}
	if len(c.Repaired) > 0 {
		v.Tables = append(v.Tables, problemTable("Repaired", c.Repaired))
	}
	if c.Records > 0 {
		v.Basis = []string{view.Count(c.Records, "signed record") + " checked"}
	}
	switch {
	case c.OK && c.journaled:
		v.Basis = append(v.Basis, "each in both copies")
	case c.OK && c.Records > 0:
		v.Notes = append(v.Notes, "The records have no second copy yet. They get one with the next write.")
	}
	for _, folder := range c.Kept {
		v.Notes = append(v.Notes, "The old files are kept in "+view.Printable(folder)+", which no backup holds.")
	}
	if c.Refusal != "" {
		v.Notes = append(v.Notes, "Nothing was changed, since "+view.Printable(c.Refusal)+".")
		v.Remedies = append(v.Remedies, view.Remedy{
			Goal: "go back to a backup", Flag: "run workspace restore FILE --force", Control: "press Restore",
		})
	}
	if c.repairable() {
		v.Remedies = append(v.Remedies, view.Remedy{
			Goal: "mend it from what is sound", Flag: "run workspace check --repair", Control: "press Repair workspace",
		})
	}
	if slices.ContainsFunc(c.Problems, func(p Problem) bool { return p.cure == replaceKey }) {
		v.Notes = append(v.Notes, "A private key has no second copy. Take it from a backup, or make a new one.")
	}
	return v
}

func (c *Checked) sentence() string {
	repaired := "Repaired " + view.Count(len(c.Repaired), "file")
	switch {
	case c.Refusal != "":
		return "The workspace cannot be mended."
	case len(c.Repaired) > 0 && c.OK:
		return repaired + ". The workspace is sound."
	case len(c.Repaired) > 0:
		return repaired + "; " + view.Count(len(c.Problems), "problem") + " left."
	case len(c.Problems) == 1:
		p := c.Problems[0]
		return view.Printable(p.Path) + " is " + strings.ReplaceAll(string(p.Kind), "-", " ") + "."
	case !c.OK:
		return "The workspace has " + view.Count(len(c.Problems), "problem") + "."
	}
	return "The workspace is sound."
}

func problemTable(title string, problems []Problem) view.Table {
	columns := []view.Column{view.Words("File"), view.Words("Problem"), view.Words("Detail")}
	return view.NewTable(title, columns, problems, func(p Problem) []view.Cell {
		return []view.Cell{view.Text(p.Path), view.Text(string(p.Kind)), view.Text(p.Detail)}
	})
}
