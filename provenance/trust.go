package provenance

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/provenance/internal/history"
)

// Trusted returns our own keys, oldest first, and then those stored with
// [Ledger.Trust]. Without a key of our own it creates nothing, and so needs no workspace.
func (l *Ledger) Trusted() ([]Signer, error) {
	own, err := l.keyring().Own()
	if err != nil {
		return nil, err
	}
	var signers []Signer
	for i, key := range own {
		if !slices.Contains(own[:i], key) {
			signers = append(signers, Signer{Key: key, Own: true})
		}
	}
	listed, err := l.trustedOthers(len(own) > 0)
	for _, signer := range listed {
		if !slices.Contains(own, signer.Key) {
			signers = append(signers, signer)
		}
	}
	return signers, err
}

// trustedOthers leaves the database alone if there is no key that could have signed in it.
func (l *Ledger) trustedOthers(hasKey bool) ([]Signer, error) {
	if !hasKey {
		return l.keyring().Signers()
	}
	h, err := l.load(context.Background(), history.Scope{})
	if err != nil {
		return nil, err
	}
	return h.Trusted()
}

// trustedKeys returns the keys of [Ledger.Trusted].
func (l *Ledger) trustedKeys() ([]PublicKey, error) {
	signers, err := l.Trusted()
	keys := make([]PublicKey, len(signers))
	for i, signer := range signers {
		keys[i] = signer.Key
	}
	return keys, err
}

// Trust signs that a key is believed under its holder's name, or renames one that is.
// A holder may have several keys. Our own are trusted already, and take no name.
func (l *Ledger) Trust(key PublicKey, name string) error {
	if name = strings.TrimSpace(name); name == "" {
		return errors.New("a trusted key needs its holder's name")
	}
	if !key.Valid() {
		return errors.New("not a Trustbench public key")
	}
	return l.editTrust(key, name)
}

// Distrust withdraws the trust that [Ledger.Trust] gave. What was received
// meanwhile stays in the log, under our own signature.
func (l *Ledger) Distrust(key PublicKey) error { return l.editTrust(key, "") }

// editTrust gives a key a name, or with none withdraws it.
func (l *Ledger) editTrust(key PublicKey, name string) error {
	return l.change(context.Background(), history.Scope{}, func(h *history.History, b *history.Batch) error {
		own, err := l.keyring().Own()
		if err != nil {
			return err
		}
		trusted, err := h.Trusted()
		i := slices.IndexFunc(trusted, func(s Signer) bool { return s.Key == key })
		switch isOwn := slices.Contains(own, key); {
		case isOwn && name == "":
			return fmt.Errorf("%s is this workspace's own key, which is always trusted", key.Fingerprint())
		case err != nil, isOwn, i < 0 && name == "", i >= 0 && trusted[i].Name == name:
			return err
		}
		return b.Trust(key, name)
	})
}
