package provenance

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/trustbench/trustbench/provenance/internal/scan"
	"github.com/trustbench/trustbench/provenance/internal/sidecar"
)

// SidecarOptions adjusts [Ledger.VerifySidecar].
type SidecarOptions struct {
	// Scheme must be Paper for a chain of the paper's scheme to pass.
	Scheme Scheme
	// Trust holds keys to believe besides the ledger's own and stored ones.
	Trust []PublicKey
}

// VerifySidecar checks a sidecar's signatures, then that all its signers are
// trusted, and that it describes the file at path. It writes nothing, and needs
// no record of the file. What it finds wrong is a Problem; XML that is broken or
// of another kind is an error.
func (l *Ledger) VerifySidecar(
	ctx context.Context, document io.Reader, path string, options SidecarOptions,
) (*Verification, error) {
	verdict, err := l.checkSidecar(ctx, document, path, options)
	if err != nil {
		return nil, err
	}
	result := new(Verification)
	result.takeVerdict(l.config.Files, verdict)
	return result, nil
}

// A sidecarVerdict is what checking one file against its sidecar found.
type sidecarVerdict struct {
	sidecar  *Sidecar // nil if it is forged
	found    reading  // with the sidecar's version as the base
	paper    bool     // the chain has the paper's scheme
	problems []Problem
}

func (v *Verification) takeVerdict(files FileSystem, verdict sidecarVerdict) {
	if v.Problems = append(v.Problems, verdict.problems...); len(verdict.problems) > 0 {
		return
	}
	v.countIntact(files, verdict.found)
	v.Passed = append(v.Passed, verdict.found.path)
	if verdict.paper {
		v.Consistent++
	}
}

func (l *Ledger) checkSidecar(
	ctx context.Context, document io.Reader, path string, options SidecarOptions,
) (sidecarVerdict, error) {
	path, err := l.config.Files.Resolve(path)
	if err != nil {
		return sidecarVerdict{}, err
	}
	c, err := l.newSidecarChecker(options)
	if err != nil {
		return sidecarVerdict{}, err
	}
	files := scan.NewReader(l.config.Files)
	defer files.Close()
	return c.check(ctx, files, document, path)
}

// A sidecarChecker holds what the checks of one call share. It is safe for concurrent use.
type sidecarChecker struct {
	ledger  *Ledger
	scheme  Scheme
	trusted []PublicKey
	heads   sidecar.GoodHeads
}

func (l *Ledger) newSidecarChecker(options SidecarOptions) (*sidecarChecker, error) {
	trusted, err := l.trustedKeys()
	return &sidecarChecker{ledger: l, scheme: options.Scheme, trusted: append(trusted, options.Trust...)}, err
}

// check takes a resolved path.
func (c *sidecarChecker) check(
	ctx context.Context, files *scan.Reader, document io.Reader, path string,
) (sidecarVerdict, error) {
	root, err := sidecar.Read(document)
	if err != nil {
		return sidecarVerdict{}, err
	}
	s, err := sidecar.Decode(root, &c.heads)
	if err != nil {
		return sidecarVerdict{problems: forgedSidecar(path, err)}, nil
	}
	found := c.ledger.readOne(ctx, files, path, scan.Want{Lines: true, MD5: s.Latest().Paper != nil})
	found.base = s.Latest()
	problems := append(c.strangers(s, path), found.mismatch()...)
	return sidecarVerdict{s, found, found.base.Paper != nil, problems}, ctx.Err()
}

func forgedSidecar(path string, fault error) []Problem {
	return []Problem{{Path: path, Kind: Forged, Detail: "in the sidecar, " + fault.Error()}}
}

// strangers reports each signer of a sidecar that is not trusted.
func (c *sidecarChecker) strangers(s *Sidecar, path string) (problems []Problem) {
	if s.Latest().Scheme() == Paper && c.scheme != Paper {
		return []Problem{paperUnasked(path)}
	}
	for _, key := range s.Signers() {
		if !slices.Contains(c.trusted, key) {
			detail := fmt.Sprintf("the sidecar bears a good signature by %s, whose key is not trusted; ask its owner for the key", key.Fingerprint())
			problems = append(problems, Problem{Path: path, Kind: UnknownSigner, Detail: detail})
		}
	}
	return problems
}

// readOne reads the file or link at a resolved path that no survey has listed.
func (l *Ledger) readOne(ctx context.Context, files *scan.Reader, path string, w scan.Want) reading {
	e := &entry{path: path, kind: File}
	if info, err := files.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		e.kind = Link
	}
	return l.readEntry(ctx, files, e, w)
}

// mismatch says how a file fails to be the version in its sidecar.
func (r reading) mismatch() []Problem {
	switch {
	case scan.Absent(r.err):
		return []Problem{{Path: r.path, Kind: Missing, Detail: "there is no such file to check against the sidecar"}}
	case r.err != nil:
		return []Problem{unreadable(r.path, r.err)}
	case r.Hash != r.base.Hash || r.Size != r.base.Size || r.kind != r.base.Kind:
		return []Problem{changed(r.entry, fmt.Sprintf("%d bytes in the sidecar, %d here", r.base.Size, r.Size))}
	case r.base.Paper != nil && r.MD5 != r.base.Paper.MD5:
		return []Problem{paperForged(r.path)}
	}
	return nil
}
