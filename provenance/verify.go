package provenance

import (
	"cmp"
	"context"
	"errors"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// VerifyOptions adjusts [Ledger.Verify].
type VerifyOptions struct {
	// Scheme must be Paper for chains of the paper's scheme to pass.
	Scheme Scheme
	// Trust names further keys to believe for this call.
	Trust []PublicKey
	// Receipt, if set, is a head that the log must still begin with.
	Receipt *Receipt
	// OlderThan, if positive, passes over the files that were found intact more
	// recently than that and have kept their size and time.
	OlderThan time.Duration
	// All checks the whole log, and every tracked folder and copy. It needs no paths.
	All      bool
	Progress func(Progress)
}

// A Verification is what [Ledger.Verify] found.
type Verification struct {
	Intact int // files and links that match their latest version
	// Consistent counts those of the intact ones that have the paper's DNA,
	// which shows no more than that a chain agrees with itself.
	Consistent int
	// Links counts the symbolic links among the intact, and DeadLinks those of them
	// that lead nowhere. A link's content is the path that it names, not what is there.
	Links, DeadLinks int
	DeadLinkPaths    []string // in no order
	// Recent counts the files that OlderThan passed over. They were not read,
	// and are not among the intact.
	Recent   int
	Bytes    int64 // in the intact files
	Ignored  int
	Skipped  int
	Problems []Problem // sorted by path
	// Passed names the intact files, in no order, after a check against sidecars or
	// a list. Those cover only what they name, where the ledger covers all that it holds.
	Passed []string
	// Unlisted says that a folder of sidecars came without a signed listing, so
	// that a file which is gone together with its sidecar was not noticed.
	Unlisted bool
	// SignedBy is the signer of a bag's listing, if the bag bears good signatures. A problem says if
	// one is not trusted.
	SignedBy *ID
	// UnsignedBag says that a bag bears no signatures, so that anyone could have written its manifests.
	UnsignedBag bool
	// UncheckedPGP says that a list has a PGP signature, which was not checked.
	UncheckedPGP bool
	// EmptyBag says that a bag's manifests list no file, which is valid.
	EmptyBag bool
	// UnknownManifests names a bag's manifests whose sums were not checked, since their algorithm is not known.
	UnknownManifests []string

	// A pass against the ledger has a Time, and a Signer unless it could not be signed.
	Time   time.Time
	Signer ID
	// Checks are what it found in each site, and Earlier the last few checks of those before it, newest first.
	Checks, Earlier []Check
}

// OK reports whether something was checked, now or recently, and nothing is wrong.
func (v *Verification) OK() bool {
	return (v.Intact+v.Recent > 0 || v.EmptyBag) && len(v.Problems) == 0
}

func (v *Verification) countIntact(files FileSystem, found reading) {
	v.Intact++
	v.Bytes += found.Size
	if found.kind != Link {
		return
	}
	v.Links++
	if _, err := files.Stat(found.path); scan.Absent(err) || errors.Is(err, syscall.ELOOP) {
		v.DeadLinks, v.DeadLinkPaths = v.DeadLinks+1, append(v.DeadLinkPaths, found.path)
	}
}

// Verify checks the records of the files at or under the paths, and of their ancestors,
// against a trusted signed head, and then every byte of the files against their latest
// versions. What it finds wrong, in the ledger too, is a Problem, not an error.
// It notes the present time of each intact file, holds each corrupt or suspect one, and if it
// can, signs what it found. A path in a known copy is checked against the tracked folder's chains.
func (l *Ledger) Verify(ctx context.Context, paths []string, options VerifyOptions) (*Verification, error) {
	var found *Verification
	p, err := l.plan(ctx, paths, options)
	if err == nil {
		err = p.read(ctx)
	}
	if err == nil {
		// A workspace that cannot be written must not cost the user the verdict.
		found, err = p.conclude(false)
		if _, broken := errors.AsType[*BrokenError](err); !broken {
			err = nil
		}
	}
	if fault, ok := errors.AsType[*BrokenError](err); ok {
		if len(paths) > 0 {
			fault.Path = cmp.Or(fault.Path, paths[0])
		}
		fault.Path = cmp.Or(fault.Path, l.config.Workspace)
		return &Verification{Problems: []Problem{fault.Problem}}, nil
	}
	return found, err
}

// verifyFiles compares the disk with a history that was just replayed. The caller saves the inspection.
func (l *Ledger) verifyFiles(ctx context.Context, h *history.History, paths []string, options VerifyOptions,
) (*verifier, error) {
	s, err := l.survey(ctx, h, paths)
	if err != nil {
		return nil, err
	}
	if err := s.followRenames(ctx, h, options.Progress); err != nil {
		return nil, err
	}
	movable, _ := s.releasable(h, false)
	v := &verifier{ledger: l, options: options, moves: newMoves(movable), tallies: tallies{}, leftovers: s.leftovers}
	v.result = Verification{Ignored: s.ignored, Skipped: s.skipped, Problems: s.problems}
	if err := v.readFiles(ctx, h, s.files); err != nil {
		return nil, err
	}
	v.checkNames(h, s)
	v.checkGiven(s)
	sortProblems(v.result.Problems)
	return v, nil
}

// loadToVerify also believes a log that is signed by a key of the options.
func (l *Ledger) loadToVerify(
	ctx context.Context, scope history.Scope, options VerifyOptions,
) (*history.History, error) {
	store := l.store()
	store.Keys.Also = options.Trust
	h, err := history.Load(ctx, store, scope)
	if err == nil && options.Receipt != nil {
		err = h.View(func(tx *bolt.Tx) error { return h.Log().Reader(tx).CheckReceipt(*options.Receipt) })
	}
	return h, err
}
