package history

import (
	"cmp"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/provenance/internal/canon"
	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

// trustLeaf has no name if it withdraws the trust.
func trustLeaf(s signedlog.Signer) canon.Text {
	text := canon.Text(trustTag).Line("key", string(s.Key))
	if s.Name != "" {
		text = text.EscapedLine("name", s.Name)
	}
	return text
}

func (h *History) addTrust(text string) error {
	r := canon.Reader{Rest: strings.TrimPrefix(text, trustTag)}
	s := signedlog.Signer{Key: signedlog.PublicKey(r.Line("key")), Name: r.EscapedLine("name")}
	if string(trustLeaf(s)) != text {
		return record.ErrMalformed
	}
	h.trust = append(slices.DeleteFunc(h.trust, func(old signedlog.Signer) bool { return old.Key == s.Key }), s)
	return nil
}

// Trusted returns the keys of others that are believed, oldest first.
func (h *History) Trusted() ([]signedlog.Signer, error) {
	listed, err := h.unsignedTrust()
	return slices.DeleteFunc(append(listed, h.trust...), func(s signedlog.Signer) bool { return s.Name == "" }), err
}

// unsignedTrust returns the keys that format 1 listed as trusted in the key store, and that no leaf speaks of.
func (h *History) unsignedTrust() ([]signedlog.Signer, error) {
	listed, err := h.store.Keys.Signers()
	return slices.DeleteFunc(listed, func(s signedlog.Signer) bool {
		return s.Own || slices.ContainsFunc(h.trust, func(signed signedlog.Signer) bool { return signed.Key == s.Key })
	}), err
}

// Trust signs that a key is believed under a name, or with no name that it no longer is.
func (b *Batch) Trust(key signedlog.PublicKey, name string) error {
	return b.Append(trustLeaf(signedlog.Signer{Key: key, Name: name}))
}

// signFormat1Trust makes leaves of the keys that have none.
func (b *Batch) signFormat1Trust() error {
	listed, err := b.history.unsignedTrust()
	for _, s := range listed {
		err = cmp.Or(err, b.append(trustLeaf(s)))
	}
	return err
}
