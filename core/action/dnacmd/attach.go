package dnacmd

import (
	"context"
	"errors"
	"fmt"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
)

// Attach is dna attach.
type Attach struct {
	Old   string `arg:"" path:"name" help:"Where the folder was when it was recorded. It need not exist."`
	New   string `arg:"" path:"in" help:"Where it is now."`
	Force bool   `help:"Attach it even if most of its files are missing or have changed."`
}

// Attached is the result of dna attach.
type Attached struct {
	Name           // where the folder is now
	From    string `json:"from"`
	Files   int    `json:"files"`
	Sampled int    `json:"sampled"`
	Matched int    `json:"matched"` // those of the sampled files that have their recorded content
}

// Title implements [action.Action].
func (a *Attach) Title() string { return "The move of " + subject(a.Old) }

// Run implements [action.Of].
func (a *Attach) Run(ctx context.Context, env *action.Env) (*Attached, error) {
	options := provenance.AttachOptions{Force: a.Force, Progress: progress(env, "Comparing")}
	done, err := OpenLedger(env, a.New).Attach(ctx, a.Old, a.New, options)
	if errors.Is(err, provenance.ErrOtherFolder) {
		err = view.Remedy{Goal: "attach it all the same", Flag: "give --force",
			Control: "tick Even if it differs"}.For(err)
	}
	if err != nil {
		return nil, err
	}
	return &Attached{nameOf(done.To), jsonText(done.From), done.Files, done.Sampled, done.Matched}, nil
}

// View implements [action.Result].
func (a *Attached) View() view.View {
	v := view.View{
		Sentence: fmt.Sprintf("Attached %s, with the chains of %s.", a.Path(), view.Count(a.Files, "file")),
		Basis:    []string{view.Figure(a.Sampled) + " of " + view.Count(a.Files, "file") + " compared"},
		Notes: []string{fmt.Sprintf("Compared %s and found %d unchanged; verify the folder to check every byte.",
			view.Count(a.Sampled, "file"), a.Matched)},
	}
	if differ := a.Sampled - a.Matched; differ > 0 {
		v.Verdict = view.Open
		v.Sentence += " Of those compared, " + view.Figure(differ) + " did not match."
	}
	return v
}
