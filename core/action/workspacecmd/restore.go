package workspacecmd

import (
	"context"
	"errors"
	"fmt"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/core/workspace"
)

// Restore is workspace restore.
type Restore struct {
	File  string `arg:"" path:"in" help:"A file that workspace backup wrote. Its passphrase is asked for, or is in TRUSTBENCH_PASSPHRASE."`
	Force bool   `help:"Replace a workspace that holds data, and keep that one beside it."`
}

// Restored is the result of workspace restore.
type Restored struct {
	Workspace string `json:"workspace"`
	workspace.Contents
	Kept string `json:"kept,omitempty"` // where the replaced workspace is
	// Dropped counts the signed records that only the replaced workspace has. It
	// is nil if that one's database cannot be read.
	Dropped    *int   `json:"dropped"`
	CannotSign string `json:"cannot_sign,omitempty"` // what is wrong with a private key of the backup

	damagedRequests int
}

// Title implements [action.Action].
func (*Restore) Title() string { return "A restored workspace" }

// Run implements [action.Of].
func (r *Restore) Run(ctx context.Context, env *action.Env) (*Restored, error) {
	archive, err := env.Open(ctx, r.File, "Restoring")
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	result := &Restored{Workspace: env.Workspace.Dir()}
	result.Contents, result.Kept, err = env.Workspace.Restore(ctx, archive, workspace.RestoreOptions{
		Force: r.Force, Now: env.Now(),
		Passphrase: func() (string, error) { return env.Passphrase(false) },
		Check:      func(staged *workspace.Workspace) error { return result.check(ctx, staged) },
	})
	switch {
	case errors.Is(err, workspace.ErrHoldsData):
		remedy := view.Remedy{Goal: "replace it and keep the old one beside it", Flag: "give --force"}
		return nil, remedy.For(fmt.Errorf("%s: %w", env.Workspace.Dir(), err))
	case errors.Is(err, workspace.ErrNoPassphrase):
		remedy := view.Remedy{Goal: "open it", Flag: "type it on a terminal, or set TRUSTBENCH_PASSPHRASE"}
		return nil, remedy.For(fmt.Errorf("%s: %w", r.File, err))
	case err != nil:
		return nil, fmt.Errorf("%s: %w", r.File, err)
	}
	// The restore is done, so the user is told of it even after Ctrl-C.
	if count, err := dropped(context.WithoutCancel(ctx), result.Kept, env.Workspace); err == nil {
		result.Dropped = &count
	}
	return result, nil
}

// check refuses a backup whose ledger is damaged. With a damaged key or
// request it is restored all the same, as it may be the ledger's only copy.
func (r *Restored) check(ctx context.Context, staged *workspace.Workspace) error {
	found, err := examine(ctx, staged)
	if err != nil {
		return err
	}
	if broken := found.curedBy(rebuild); len(broken) > 0 {
		return fmt.Errorf("%w (%s)", workspace.ErrDamagedBackup, details(broken))
	}
	r.CannotSign, r.damagedRequests = details(found.curedBy(replaceKey)), len(found.curedBy(setAside))
	return nil
}

// dropped counts the records of the workspace in the folder kept, if any, that restored lacks.
func dropped(ctx context.Context, kept string, restored *workspace.Workspace) (int, error) {
	if kept == "" {
		return 0, nil
	}
	old, err := workspace.At(kept)
	if err != nil || !old.DB().Exists() {
		return 0, err
	}
	return ledgerOf(old).RecordsNotIn(ctx, ledgerOf(restored))
}

// View implements [action.Result].
func (r *Restored) View() view.View {
	v := view.View{
		Verdict:  view.Good,
		Sentence: "Restored " + describe(r.Contents) + " to " + view.Printable(r.Workspace) + ".",
		Basis:    []string{"every record of the backup checked"},
		Remedies: []view.Remedy{{
			Goal: "follow a tracked folder that is now at another path",
			Flag: "run dna attach OLD NEW", Control: "choose Re-attach a moved folder, beside the list of folders",
		}},
	}
	if r.CannotSign != "" {
		v.Verdict, v.Failed = view.Bad, true
		v.Sentence += " It cannot sign."
		v.Notes = append(v.Notes, "In this backup, "+view.Printable(r.CannotSign)+".")
	}
	if r.damagedRequests > 0 {
		v.Verdict = max(v.Verdict, view.Open)
		v.Sentence += " Its history has " + view.Count(r.damagedRequests, "damaged request") + "."
		v.Remedies = append(v.Remedies, action.CheckWorkspace())
	}
	switch {
	case r.Kept == "":
	case r.Dropped == nil:
		v.Verdict = max(v.Verdict, view.Open)
		v.Sentence += " It was not compared with the old one."
		v.Notes = append(v.Notes, "The old database cannot be read, so it may hold records that the backup lacks.")
	case *r.Dropped == 0:
		v.Notes = append(v.Notes, "The backup holds every signed record of the old workspace.")
	default:
		v.Verdict = max(v.Verdict, view.Open)
		v.Sentence += " That drops " + view.Count(*r.Dropped, "signed record") + " that the backup lacks."
	}
	if r.Kept != "" {
		v.Notes = append(v.Notes, "The workspace that was there is kept in "+view.Printable(r.Kept)+".")
	}
	return v
}
