package files

import (
	"cmp"
	"maps"
	"slices"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/stage"
)

// signers are the trusted keys, by fingerprint.
type signers map[provenance.ID]provenance.Signer

func signersOf(ledger *provenance.Ledger) (signers, error) {
	trusted, err := ledger.Trusted()
	return signers(stage.SignersOf(trusted)), err
}

// sorted puts our own keys first, and the others by name.
func (s signers) sorted() []provenance.Signer {
	return slices.SortedFunc(maps.Values(s), func(a, b provenance.Signer) int {
		switch {
		case a.Own == b.Own:
			return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Key, b.Key))
		case a.Own:
			return -1
		}
		return 1
	})
}

func (s signers) nameOf(id provenance.ID) string {
	switch signer, trusted := s[id]; {
	case !trusted:
		return "an unknown signer"
	case signer.Own:
		return "you"
	default:
		return view.Printable(signer.Name)
	}
}
