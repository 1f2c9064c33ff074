package dnacmd

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/checklist"
)

// Verify is dna verify.
type Verify struct {
	Paths  []string          `arg:"" optional:"" name:"path" sep:"none" path:"in" help:"Files or folders, tracked or in a known copy."`
	All    bool              `help:"Check every tracked folder and copy, and the whole log."`
	Scheme provenance.Scheme `enum:"signed,paper" default:"signed" help:"With paper, also pass chains of the paper's scheme, as consistent and no more."`

	Sidecar   string        `placeholder:"FILE" path:"in" help:"Check against this sidecar, or a folder against a folder of them. No workspace is needed."`
	Against   string        `placeholder:"FILE" path:"in" help:"Check against a partner's list from sha256sum, hashdeep, an SFV tool, PowerShell or their like, or a BagIt bag and its signatures."`
	Trust     []string      `sep:"none" placeholder:"KEYFILE" path:"in" help:"Believe this public key too, for this check only. A bag without signatures then fails."`
	Receipt   string        `placeholder:"FILE" path:"in" help:"Also check that the records under this receipt were neither rolled back nor rewritten."`
	OlderThan time.Duration `placeholder:"D" help:"Pass over unchanged files that were found intact within this time, such as 720h. This resumes an interrupted pass."`
}

// Verified is the result of dna verify.
type Verified struct {
	OK         bool      `json:"ok"`
	Basis      Basis     `json:"basis"`
	Intact     int       `json:"intact"`
	Consistent int       `json:"consistent"` // those of the intact files that have the paper's DNA
	Recent     int       `json:"recent"`     // passed over by --older-than: not read, and not among the intact
	Links      int       `json:"links"`      // those of the intact files that are symbolic links
	DeadLinks  int       `json:"dead_links"` // those of the links that lead nowhere
	Bytes      int64     `json:"bytes"`
	Ignored    int       `json:"ignored"`
	Skipped    int       `json:"skipped"`
	Problems   []Problem `json:"problems"`
	Signed     bool      `json:"signed"`           // the pass is now a record of the log
	Checks     []Check   `json:"checks,omitempty"` // what it found in each tracked folder and copy
	Earlier    []Check   `json:"-"`
	All        bool      `json:"-"`

	Unlisted         bool     `json:"completeness_unchecked,omitempty"` // a folder of sidecars has no signed listing
	UnknownManifests []string `json:"unknown_manifests,omitempty"`
	SignedBy         string   `json:"signed_by,omitempty"` // the signer of a bag's listing
	UnsignedBag      bool     `json:"unsigned_bag,omitempty"`
	UncheckedPGP     bool     `json:"pgp_signature_unchecked,omitempty"`
	EmptyBag         bool     `json:"-"`

	Scope         Scope    `json:"-"`
	DeadLinkPaths []string `json:"-"`
	Passed        []string `json:"-"` // as in [provenance.Verification]
}

// A Basis is what files were checked against.
type Basis string

// The bases.
const (
	ByLedger    Basis = "ledger"
	ByReceipt   Basis = "receipt" // the ledger, itself checked against a receipt
	BySidecar   Basis = "sidecar"
	ByList      Basis = "list" // a partner's checksum list or bag
	BySignedBag Basis = "signed-bag"
)

// Title implements [action.Action].
func (v *Verify) Title() string {
	if v.All {
		return "A verification of every folder and copy"
	}
	return "A verification of " + subject(v.Paths...)
}

// Run implements [action.Of].
func (v *Verify) Run(ctx context.Context, env *action.Env) (*Verified, error) {
	basis, err := v.basis()
	if err := cmp.Or(err, checkScheme(v.Scheme)); err != nil {
		return nil, err
	}
	found, err := v.check(ctx, env, basis)
	if err != nil {
		return nil, err
	}
	var signer string
	if found.SignedBy != nil {
		basis, signer = BySignedBag, found.SignedBy.String()
	}
	return &Verified{
		OK: found.OK(), Basis: basis, Intact: found.Intact, Consistent: found.Consistent, Recent: found.Recent,
		Bytes: found.Bytes, Ignored: found.Ignored, Skipped: found.Skipped, Problems: problemsOf(found.Problems),
		Links: found.Links, DeadLinks: found.DeadLinks,
		DeadLinkPaths: slices.Sorted(slices.Values(found.DeadLinkPaths)),
		Unlisted:      found.Unlisted, UnknownManifests: found.UnknownManifests, EmptyBag: found.EmptyBag,
		SignedBy: signer, UnsignedBag: found.UnsignedBag, UncheckedPGP: found.UncheckedPGP,
		Scope: scopeOf(env, v.Paths...), Passed: found.Passed, All: v.All,
		Signed: found.Signer != provenance.ID{}, Checks: checksOf(found.Checks), Earlier: checksOf(found.Earlier),
	}, nil
}

// basis refuses a flag that would be left unheeded, since a pass would then
// claim more than was checked.
func (v *Verify) basis() (Basis, error) {
	ofLedger := v.Receipt != "" || v.OlderThan != 0
	switch {
	case v.All && (len(v.Paths) > 0 || v.Against+v.Sidecar != ""):
		return "", errors.New("--all checks all that is tracked, so it takes no path, --sidecar or --against")
	case len(v.Paths) == 0 && !v.All:
		return "", errNoPath
	case v.Against != "" && (ofLedger || v.Sidecar != ""):
		return "", errors.New("--against compares with a list alone, so it takes no --sidecar, --receipt or --older-than")
	case v.Sidecar != "" && ofLedger:
		return "", errors.New("--sidecar checks without the workspace's records, so it takes no --receipt or --older-than")
	case v.Against+v.Sidecar != "" && len(v.Paths) > 1:
		return "", errors.New("--sidecar and --against check one file or folder at a time")
	case v.Against != "":
		return ByList, nil
	case v.Sidecar != "":
		return BySidecar, nil
	case v.Receipt != "":
		return ByReceipt, nil
	}
	return ByLedger, nil
}

func (v *Verify) check(ctx context.Context, env *action.Env, basis Basis) (*provenance.Verification, error) {
	options, err := v.options(env)
	switch {
	case err != nil:
		return nil, err
	case basis == ByList:
		return checklist.Check(ctx, v.Paths[0], v.Against, checklist.Options{
			Files: env.Files, Workspace: env.Workspace.Dir(), Progress: options.Progress,
			Trust: options.Trust, Ledger: OpenLedger(env),
		})
	case basis == BySidecar:
		return OpenLedger(env, v.Paths...).VerifySidecars(ctx, v.Sidecar, v.Paths[0], options)
	}
	return OpenLedger(env, v.Paths...).Verify(ctx, v.Paths, options)
}

func (v *Verify) options(env *action.Env) (provenance.VerifyOptions, error) {
	options := provenance.VerifyOptions{
		Scheme: v.Scheme, OlderThan: v.OlderThan, All: v.All, Progress: progress(env, "Verifying"),
	}
	if v.OlderThan < 0 {
		return options, errors.New("--older-than cannot be negative")
	}
	var err error
	if options.Trust, err = readKeys(env, v.Trust); err != nil {
		return options, err
	}
	if v.Receipt == "" {
		return options, nil
	}
	receipt, err := parseFile(env, v.Receipt, provenance.ReadReceipt)
	options.Receipt = &receipt
	return options, err
}
