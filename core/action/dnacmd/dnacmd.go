// Package dnacmd holds the actions of the Files lab: the dna commands. Each one
// opens the workspace's ledger with [OpenLedger], calls it once, and words the answer.
package dnacmd

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/core/workspace"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance"
)

// Commands are the subcommands of dna.
type Commands struct {
	Record Record `cmd:"" help:"Sign a new version of every file that is new or has changed."`
	Verify Verify `cmd:"" help:"Check every byte of the files against their signed versions."`
	Log    Log    `cmd:"" help:"List the versions of a file or folder, oldest first."`

	Replica Replica `cmd:"" help:"Make a folder a known copy of a tracked one, list the copies, or forget one."`
	Repair  Repair  `cmd:"" help:"Put damaged or lost files back from a copy that has the signed bytes."`
	Status  Status  `cmd:"" help:"Say when each folder and copy was last checked, and what is open. It reads no file."`

	Lineage Lineage `cmd:"" help:"Say whether one object comes from another, and by which steps."`
	Explain Explain `cmd:"" help:"Show how a version's DNA is computed, with the real values."`
	Extract Extract `cmd:"" help:"Copy a range of lines to a new file, and record it as a fragment."`
	Audit   Audit   `cmd:"" help:"Score a file or folder out of 100, list its problems, and sign the verdict."`
	Attach  Attach  `cmd:"" help:"Tell the workspace that a tracked folder has moved."`

	Export Export `cmd:"" help:"Write a sidecar, a signed bag, a checksum list, PROV-JSON or a receipt."`
	Import Import `cmd:"" help:"Take in a partner's file with its sidecar, or a whole bag, and go on with the chains."`
	Forge  Forge  `cmd:"" help:"Invent a history for a file, to show what the paper's DNA lets through."`
	Key    Key    `cmd:"" help:"Show or write the public key that partners need, or start a new key."`
	Trust  Trust  `cmd:"" help:"Trust a partner's public key, list the trusted keys, or withdraw one."`
}

// OpenLedger returns the ledger of env's workspace, for work on the paths.
func OpenLedger(env *action.Env, paths ...string) *provenance.Ledger {
	return provenance.Open(ledgerConfig(env, paths))
}

func ledgerConfig(env *action.Env, paths []string) provenance.Config {
	config := env.Workspace.Ledger()
	config.Files, config.Now = env.Files, env.Now
	samples := filepath.Join(env.Workspace.Dir(), workspace.SamplesFolder)
	notSample := func(path string) bool { return !files.Within(samples, path) }
	// Among the samples there is no database or key for the ledger to keep clear of.
	if len(paths) == 0 || slices.ContainsFunc(scopeOf(env, paths...), notSample) {
		config.Workspace = env.Workspace.Dir()
	}
	return config
}

var errNoPath = errors.New("name a file or folder")

// checkScheme lets the empty scheme pass, which leaves the choice to the ledger.
func checkScheme(scheme provenance.Scheme) error {
	if scheme != "" && scheme != provenance.Signed && scheme != provenance.Paper {
		return fmt.Errorf("%q is not a scheme; the schemes are signed and paper", scheme)
	}
	return nil
}

// schemeWords names a scheme's DNA within a phrase.
func schemeWords(scheme provenance.Scheme) string {
	if scheme == provenance.Paper {
		return "the paper's DNA"
	}
	return "signed DNA"
}

func progress(env *action.Env, what string) func(provenance.Progress) {
	return func(p provenance.Progress) { env.Progress(what, int64(p.Files), int64(p.TotalFiles)) }
}

// leftOut says what a pass over a folder did not look at.
func leftOut(ignored, skipped int) (notes []string) {
	if ignored > 0 {
		notes = append(notes, "Ignored "+view.Count(ignored, "name")+
			": system files, .git, the workspace, or patterns in "+provenance.IgnoreFile+".")
	}
	if skipped > 0 {
		notes = append(notes,
			"Skipped "+view.Count(skipped, "name")+": pipes, devices, or files that vanished meanwhile.")
	}
	return notes
}

// each converts a list. It is never nil, so that JSON has [] for none.
func each[From, To any](all []From, convert func(From) To) []To {
	converted := make([]To, len(all))
	for i, item := range all {
		converted[i] = convert(item)
	}
	return converted
}
