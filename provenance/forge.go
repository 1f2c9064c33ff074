package provenance

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/trustbench/trustbench/provenance/change"
)

// Forge invents a history that ends in the file at path, using nothing secret,
// and returns it as a sidecar of a scheme. It records nothing.
//
// Under the paper's scheme every DNA recomputes. Under the signed one every
// hash does too, but the forger can only copy a genuine signature: that of the
// file's latest version, or a stand-in's if it was never recorded.
func (l *Ledger) Forge(ctx context.Context, path string, scheme Scheme) (s *Sidecar, err error) {
	err = l.browse(ctx, func(h *history) error {
		n, onDisk, err := l.locate(h, path)
		if err != nil {
			return err
		}
		files := newReader(l.config.Files, new(meter))
		defer files.close()
		found := l.readOne(ctx, files, onDisk, want{md5: true})
		if found.err != nil {
			return fmt.Errorf("%s: %s", path, unreadable(path, found.err).Detail)
		}
		var copied proof
		if v := n.current(); v != nil {
			copied = h.proveVersion(v)
		} else if copied, err = l.standInProof(); err != nil {
			return err
		}
		s = l.invent(found, scheme, copied)
		return nil
	})
	return s, err
}

// invent makes two drafts that never existed, and then the content that was found.
func (l *Ledger) invent(found reading, scheme Scheme, copied proof) *Sidecar {
	s := &Sidecar{proofs: map[*Version]proof{}}
	options := RecordOptions{Scheme: scheme, Metadata: Metadata{Who: "a forger", Why: "to show that a history can be invented"}}
	contents := []content{contentIn([]byte("first draft\n")), contentIn([]byte("second draft\n")), found.content}
	var parents []*Version
	for i, c := range contents {
		v := options.draft(found.kind, c, parents...)
		if i > 0 {
			v.ContentDigit = change.Replace
		}
		v.Object, v.Name, v.Signer = ID(found.hash[:len(ID{})]), filepath.Base(found.path), copied.head.key.Fingerprint()
		v.Time = l.config.Now().AddDate(i-len(contents), 0, 0)
		if scheme == Paper {
			v.Paper.DNA = v.paperDNA()
		} else {
			s.proofs[v] = copied
		}
		v.Sum = sha256.Sum256(v.Record())
		s.Versions, parents = append(s.Versions, v), []*Version{v}
	}
	return s
}

// standInProof returns a genuine proof from a log whose key is then forgotten.
func (l *Ledger) standInProof() (proof, error) {
	private, public, err := note.GenerateKey(l.config.Rand, "trustbench")
	if err != nil {
		return proof{}, err
	}
	key, err := parseSigningKey(public + "\n" + private)
	if err != nil {
		return proof{}, err
	}
	log := newLog(key.public)
	log.append(tlog.RecordHash(log.openingLeaf(nil)))
	if err := log.sign(key.signer); err != nil {
		return proof{}, err
	}
	return log.prove(0), nil
}
