package dnacmd

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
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
	UncheckedPGP     bool     `json:"pgp_signature_unchecked,omitempty"`
	EmptyBag         bool     `json:"-"`

	Scope  Scope    `json:"-"`
	Passed []string `json:"-"` // as in [provenance.Verification]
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
		Unlisted: found.Unlisted, UnknownManifests: found.UnknownManifests, EmptyBag: found.EmptyBag,
		SignedBy: signer, UncheckedPGP: found.UncheckedPGP,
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

// View implements [action.Result].
func (v *Verified) View() view.View {
	var notes []string
	basis := []string{v.Basis.words()}
	if v.Intact > 0 {
		basis = append(basis, view.Count(v.Intact, "file")+" matched in every byte", humanize.IBytes(uint64(v.Bytes)))
		notes = append(notes, "Read "+humanize.IBytes(uint64(v.Bytes))+" that match"+v.Basis.shown())
	}
	if v.Basis == ByReceipt && v.Intact+v.Recent > 0 {
		notes = append(notes, "The log still holds every record that the receipt covers.")
	}
	if v.Consistent > 0 {
		notes = append(notes, "Anyone can compute the paper's DNA, so a consistent chain may still be forged.")
	}
	if len(v.Checks) > 0 && !v.Signed {
		notes = append(notes, "This pass was not signed: the key is not at hand, or the workspace cannot be written.")
	}
	tables, appendix := v.fixityTables()
	return view.View{
		Verdict:  v.verdict(),
		Sentence: v.sentence() + goodCopyClause(v.Problems),
		Basis:    basis,
		Failed:   !v.OK,
		Notes:    append(notes, leftOut(v.Ignored, v.Skipped)...),
		Remedies: repairRemedies(v.Problems),
		Tables:   tables,
		Appendix: appendix,
	}
}

// verdict is good only if every file was read, and stands on more than the paper's DNA.
func (v *Verified) verdict() view.Verdict {
	unanswered := v.Consistent+v.Recent+v.DeadLinks+v.Skipped+len(v.UnknownManifests) > 0 || v.Unlisted || v.UncheckedPGP
	if unanswered || v.Intact == 0 && !v.EmptyBag {
		return worst(view.Open, v.Problems)
	}
	return worst(view.Good, v.Problems)
}

func (b Basis) words() string {
	switch b {
	case ByReceipt:
		return "against the ledger and a receipt"
	case BySidecar:
		return "against sidecars"
	case ByList:
		return "against a partner's list"
	case BySignedBag:
		return "against a bag's manifests and signatures"
	default:
		return "against the ledger"
	}
}

// shown ends a sentence with what a pass on this basis shows.
func (b Basis) shown() string {
	switch b {
	case ByList:
		return " the list, which does not show who made either."
	case BySignedBag:
		return " the bag. Its signatures show the files' ancestry, not that these versions are the latest."
	case BySidecar:
		return ". A sidecar shows a file's ancestry, not that this version is the latest."
	default:
		return ", and checked every record back to its root."
	}
}

// sentence gives the tally, and then what it does not cover.
func (v *Verified) sentence() string {
	clauses := []string{v.tally()}
	if v.Links > 0 {
		clauses = append(clauses, v.linksClause())
	}
	if v.Skipped > 0 {
		clauses = append(clauses, view.Count(v.Skipped, "name")+" skipped")
	}
	if v.Unlisted {
		clauses = append(clauses, "completeness was not checked, since the sidecars have no signed listing")
	}
	if v.SignedBy != "" && v.OK {
		clauses = append(clauses, "the bag is signed by "+v.SignedBy)
	}
	if v.UncheckedPGP {
		clauses = append(clauses, "the list's PGP signature was not checked")
	}
	for _, name := range v.UnknownManifests {
		clauses = append(clauses, name+" is of an unknown algorithm and was not checked")
	}
	return strings.Join(clauses, "; ") + "."
}

func (v *Verified) linksClause() string {
	switch {
	case v.Links == 1 && v.DeadLinks == 1:
		return "1 is a link, which leads nowhere"
	case v.Links == 1:
		return "1 is a link, which was not followed"
	case v.DeadLinks == 0:
		return view.Figure(v.Links) + " are links, which were not followed"
	case v.DeadLinks == 1:
		return view.Figure(v.Links) + " are links, and 1 of those leads nowhere"
	}
	return view.Figure(v.Links) + " are links, and " + view.Figure(v.DeadLinks) + " of those lead nowhere"
}

func (v *Verified) tally() string {
	signed := v.Intact - v.Consistent
	passed := filesAre(signed) + " intact"
	switch {
	case v.All && len(v.Checks)+len(v.Problems) == 0:
		return "Nothing is tracked, so nothing was checked"
	case v.EmptyBag && len(v.Problems) == 0:
		return "The bag is valid, and holds no file"
	case v.Intact == 0 && v.Recent > 0 && len(v.Problems) == 0:
		passed = "No file was due for a check"
	case v.Intact == 0:
		passed = "no file passed"
	case signed == 0:
		passed = filesAre(v.Consistent) + " consistent with the paper's DNA"
	case v.Consistent > 0:
		passed += " and " + view.Figure(v.Consistent) + " consistent with the paper's DNA"
	}
	if v.Recent > 0 {
		passed += "; " + view.Count(v.Recent, "file") + " checked recently and not read again"
	}
	switch {
	case len(v.Problems) > 0:
		return summarise(v.Problems) + "; " + passed
	case v.Consistent == 0 && v.Recent == 0 && v.DeadLinks == 0 && !v.Unlisted && signed > 1:
		return "All " + passed
	}
	return passed
}

func filesAre(n int) string {
	if n == 1 {
		return "1 file is"
	}
	return view.Count(n, "file") + " are"
}
