package provenance

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"

	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/scan"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

// Forge invents a history that ends in the file at path, using nothing secret,
// and returns it as a sidecar of a scheme. It records nothing.
//
// Under the paper's scheme every DNA recomputes. Under the signed one every
// hash does too, but the forger can only copy a genuine signature: that of the
// file's latest version, or a stand-in's if it was never recorded.
func (l *Ledger) Forge(ctx context.Context, path string, scheme Scheme) (s *Sidecar, err error) {
	err = l.browse(ctx, l.at(path), func(h *history.History) error {
		n, onDisk, err := l.locate(h, path)
		if err != nil {
			return err
		}
		files := scan.NewReader(l.config.Files)
		defer files.Close()
		found := l.readOne(ctx, files, onDisk, scan.Want{MD5: true})
		if found.err != nil {
			return fmt.Errorf("%s: %s", path, unreadable(path, found.err).Detail)
		}
		var copied signedlog.Proof
		if v := n.Current(); v != nil {
			copied = h.Prove(v)
		} else if copied, err = signedlog.StandInProof(l.config.Rand); err != nil {
			return err
		}
		s = l.invent(found, scheme, copied)
		return nil
	})
	return s, err
}

// invent makes two drafts that never existed, and then the content that was found.
func (l *Ledger) invent(found reading, scheme Scheme, copied signedlog.Proof) *Sidecar {
	s := &Sidecar{Proofs: map[*Version]signedlog.Proof{}}
	options := RecordOptions{
		Scheme: scheme, Metadata: Metadata{Who: "a forger", Why: "to show that a history can be invented"},
	}
	contents := []scan.Content{
		scan.ContentIn([]byte("first draft\n")), scan.ContentIn([]byte("second draft\n")), found.Content,
	}
	var parents []*Version
	for i, c := range contents {
		v := options.draft(found.kind, c, parents...)
		if i > 0 {
			v.ContentDigit = change.Replace
		}
		v.Object, v.Name = ID(found.Hash[:len(ID{})]), filepath.Base(found.path)
		v.Signer = copied.Head.Key.Fingerprint()
		v.Time = l.config.Now().AddDate(i-len(contents), 0, 0)
		if scheme == Paper {
			v.Paper.DNA = v.PaperDNA()
		} else {
			s.Proofs[v] = copied
		}
		v.Sum = sha256.Sum256(v.Record())
		s.Versions, parents = append(s.Versions, v), []*Version{v}
	}
	return s
}
