package provenance

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"slices"
	"strings"
)

// A DamagedFileError says that a file of the key store is not as the ledger wrote it.
type DamagedFileError struct {
	Name string // within the key store
	Line int    // the first that is wrong, or 0 if the file is one whole
}

func (e *DamagedFileError) Error() string {
	if e.Line > 0 {
		return fmt.Sprintf("%s is damaged at line %d; restore it from a backup, or remove that line", e.Name, e.Line)
	}
	return e.Name + " is damaged; restore it from a backup, or remove it and give up the check for a rollback until the next record"
}

// signers returns the keys of the signers file, in its order.
func (k keyring) signers() ([]Signer, error) {
	text, err := k.read(signersFile)
	if err != nil {
		return nil, err
	}
	var signers []Signer
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		signer, ok := parseSigner(line)
		if !ok {
			return nil, &DamagedFileError{Name: signersFile, Line: i + 1}
		}
		signers = append(signers, signer)
	}
	return signers, nil
}

// parseSigner reads a line "own KEY" or "trusted KEY NAME". A key carries its own checksum.
func parseSigner(line string) (signer Signer, ok bool) {
	switch words := strings.Fields(line); {
	case len(words) == 2 && words[0] == "own":
		signer = Signer{Key: PublicKey(words[1]), Own: true}
	case len(words) == 3 && words[0] == "trusted":
		name, err := url.PathUnescape(words[2])
		if err != nil {
			return Signer{}, false
		}
		signer = Signer{Key: PublicKey(words[1]), Name: name}
	}
	return signer, signer.Key.valid()
}

// checkKeptHead catches a database that was put back to an earlier state, in
// which every signature is good. Only a sound head is evidence of that.
func (k keyring) checkKeptHead(logs []*signedLog) error {
	content, err := k.store.ReadFile(headFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	kept := string(content)
	for _, log := range logs {
		if strings.HasPrefix(kept, log.origin()) {
			if _, err := log.covered(kept); err == nil {
				return nil
			}
		}
	}
	own, err := k.own()
	if err != nil {
		return err
	}
	signed := func(key PublicKey) bool {
		_, err := openHead(key, kept)
		return err == nil
	}
	if !slices.ContainsFunc(slices.Concat(own, k.also), signed) {
		return &DamagedFileError{Name: headFile}
	}
	return broken(RolledBack, "the database lacks records that were signed, as "+headFile+" shows")
}

// CheckKey returns an error that matches [ErrKeyMissing] if the ledger could not
// sign its next record. It makes no key, and one that never had any passes.
func (l *Ledger) CheckKey(ctx context.Context) error {
	return l.browse(ctx, func(h *history) error {
		key, unused, err := l.keyring().stored()
		if err != nil || unused {
			return err
		}
		replaced := func(log *signedLog) bool { return log.key == key.public && log != h.lastLog() }
		if slices.ContainsFunc(h.logs, replaced) {
			return fmt.Errorf("%s holds a key that has been replaced: %w", keyFile, ErrKeyMissing)
		}
		return nil
	})
}
