package provenance

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"

	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/xmltree"
)

// ErrNotSidecar reports a file that is not a sidecar at all, as opposed to one that was altered.
var ErrNotSidecar = errors.New("not a sidecar")

// SidecarOptions adjusts [Ledger.VerifySidecar] and [Ledger.Import].
type SidecarOptions struct {
	// Scheme must be Paper for a chain of the paper's scheme to pass.
	Scheme Scheme
	// Trust holds keys to believe besides the ledger's own and stored ones.
	Trust []PublicKey
}

// VerifySidecar checks a sidecar's signatures, then that all its signers are
// trusted, and that it describes the file at path. It writes nothing, and needs
// no record of the file. What it finds wrong is a Problem; XML that is broken or
// of another kind is an error that matches [ErrNotSidecar].
func (l *Ledger) VerifySidecar(ctx context.Context, sidecar io.Reader, path string, options SidecarOptions) (*Verification, error) {
	_, found, problems, err := l.checkSidecar(ctx, sidecar, path, options)
	if err != nil || len(problems) > 0 {
		return &Verification{Problems: problems}, err
	}
	result := &Verification{Intact: 1, Bytes: found.size}
	if found.base.Paper != nil {
		result.Consistent = 1
	}
	return result, nil
}

// checkSidecar also returns what it read, with the sidecar's version as the base.
func (l *Ledger) checkSidecar(ctx context.Context, sidecar io.Reader, path string, options SidecarOptions) (*Sidecar, reading, []Problem, error) {
	path, err := l.config.Files.Resolve(path)
	if err != nil {
		return nil, reading{}, nil, err
	}
	root, err := readDocument(sidecar)
	if err != nil {
		return nil, reading{}, nil, err
	}
	s, err := decodeSidecar(root)
	if err != nil {
		return nil, reading{}, forgedSidecar(path, err), nil
	}
	problems, err := l.strangers(s, path, options)
	if err != nil {
		return nil, reading{}, nil, err
	}
	found := l.readOne(ctx, path, s.Latest())
	return s, found, append(problems, found.mismatch()...), ctx.Err()
}

func forgedSidecar(path string, fault error) []Problem {
	return []Problem{{Path: path, Kind: Forged, Detail: "in the sidecar, " + fault.Error()}}
}

// strangers reports each signer of a sidecar that is not trusted.
func (l *Ledger) strangers(s *Sidecar, path string, options SidecarOptions) (problems []Problem, err error) {
	if s.Latest().Scheme() == Paper && options.Scheme != Paper {
		return []Problem{paperUnasked(path)}, nil
	}
	trusted, err := l.TrustedKeys()
	for _, key := range s.Signers() {
		if !slices.Contains(trusted, key) && !slices.Contains(options.Trust, key) {
			detail := fmt.Sprintf("the sidecar bears a good signature by %s, whose key is not trusted; ask its owner for the key", key.Fingerprint())
			problems = append(problems, Problem{Path: path, Kind: UnknownSigner, Detail: detail})
		}
	}
	return problems, err
}

// readOne reads the file or link at a resolved path, to compare it with base.
func (l *Ledger) readOne(ctx context.Context, path string, base *Version) reading {
	found := reading{entry: &entry{path: path, kind: File, spot: spot{base: base}}, at: l.config.Now().UnixNano()}
	files := newReader(l.config.Files, new(meter))
	defer files.close()
	if info, err := files.lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		found.kind = Link
	}
	found.content, found.err = files.read(ctx, found.entry, want{lines: true, md5: true})
	found.read = found.err == nil
	return found
}

// mismatch says how a file fails to be the version in its sidecar.
func (r reading) mismatch() []Problem {
	switch {
	case absent(r.err):
		return []Problem{{Path: r.path, Kind: Missing, Detail: "there is no such file to check against the sidecar"}}
	case r.err != nil:
		return []Problem{unreadable(r.path, r.err)}
	case r.hash != r.base.Hash || r.size != r.base.Size || r.kind != r.base.Kind:
		return []Problem{changed(r.entry, fmt.Sprintf("%d bytes in the sidecar, %d here", r.base.Size, r.size))}
	case r.base.Paper != nil && r.md5 != r.base.Paper.MD5:
		return []Problem{{Path: r.path, Kind: Forged, Detail: "the paper's DNA does not recompute"}}
	}
	return nil
}

func readDocument(r io.Reader) (*xmltree.Element, error) {
	text, err := input.ReadText(r, MaxSidecar, "a sidecar")
	if err != nil {
		return nil, err
	}
	root, err := xmltree.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotSidecar, err)
	}
	if root.Name != "metadata" {
		return nil, fmt.Errorf("%w: its root element is %s, not metadata", ErrNotSidecar, root.Name)
	}
	return root, nil
}

// decodeSidecar returns a sidecar that agrees with itself and with its
// signatures. As with a leaf, it reads leniently, then writes out what it has
// read and compares, so nothing in the document goes unchecked.
func decodeSidecar(root *xmltree.Element) (*Sidecar, error) {
	heads, err := decodeHeads(root.Child("heads"))
	if err != nil {
		return nil, err
	}
	s := &Sidecar{proofs: map[*Version]proof{}}
	known := map[Hash]*Version{}
	var latest *Version
	for i, e := range root.Child("ancestry").Children {
		record := append(canon.Text(versionTag), e.Child("record").Lines()...)
		latest, err = parseVersion(record, e.Child("fields").Lines(), known)
		if err == nil && latest.Scheme() == Signed {
			s.proofs[latest], err = heads.decodeProof(e.Child("proof"), record, latest.Signer)
		}
		if err != nil {
			return nil, fmt.Errorf("version %d %w", i+1, err)
		}
		latest.Path, known[latest.Sum] = latest.Name, latest
	}
	if latest == nil {
		return nil, errors.New("there is no version")
	}
	s.Versions = latest.parentsFirst()
	if latest.Scheme() == Paper && !latest.paperChainRecomputes() {
		return nil, errors.New("the paper's DNA does not recompute")
	}
	if err := s.decodeAudit(root.Child("attestation"), heads); err != nil {
		return nil, fmt.Errorf("the audit %w", err)
	}
	if path := root.Difference(s.document()); path != "" {
		return nil, fmt.Errorf("%s does not follow from the records", path)
	}
	return s, nil
}

func (s *Sidecar) decodeAudit(e *xmltree.Element, heads signedHeads) (err error) {
	if len(e.Children) == 0 {
		return nil
	}
	record := append(canon.Text(auditTag), e.Child("record").Lines()...)
	if s.Audit, err = parseAudit(string(record), map[Hash]*Version{s.Latest().Sum: s.Latest()}); err == nil {
		s.auditProof, err = heads.decodeProof(e.Child("proof"), record, s.Audit.Signer)
	}
	return err
}

// signedHeads are a sidecar's heads by their numbers. Their signatures are good.
type signedHeads map[string]treeHead

func decodeHeads(list *xmltree.Element) (signedHeads, error) {
	heads := signedHeads{}
	for i, e := range list.Children {
		head := readTreeHead(&canon.Reader{Rest: string(e.Lines())})
		if err := head.checkSignature(); err != nil {
			return nil, fmt.Errorf("head %d %w", i+1, err)
		}
		heads[strconv.Itoa(i+1)] = head
	}
	return heads, nil
}

// decodeProof returns a proof that holds for a leaf of signer's.
func (heads signedHeads) decodeProof(e *xmltree.Element, leaf []byte, signer ID) (proof, error) {
	r := &canon.Reader{Rest: string(e.Lines())}
	head, signed := heads[r.Line("head")]
	if !signed {
		return proof{}, errors.New("has no signed head")
	}
	p := readProof(r, head)
	return p, p.checkLeaf(leaf, signer)
}
