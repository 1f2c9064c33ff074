package provenance

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/mod/sumdb/note"

	"github.com/trustbench/trustbench/internal/input"
)

// maxKeyFile bounds a key file or a receipt, which have a few short lines.
const maxKeyFile = 64 << 10

// A Signer is a key whose signatures are believed.
type Signer struct {
	Key  PublicKey
	Name string // what the user calls its holder; empty for our own
	Own  bool   // this workspace signs with it, or once did
}

// ReadPublicKey reads a key file: one public key, on a line of its own. Blank
// lines and lines that start with # are passed over.
func ReadPublicKey(r io.Reader) (PublicKey, error) {
	text, err := input.ReadText(r, maxKeyFile, "a key file")
	if err != nil {
		return "", err
	}
	if strings.Contains(string(text), "PRIVATE+KEY+") {
		return "", errors.New("this is a private key, which must stay with its owner; ask for the public key")
	}
	var key PublicKey
	for i, line := range trimmedLines(text) {
		switch {
		case line == "" || line[0] == '#':
		case !PublicKey(line).valid():
			return "", fmt.Errorf("line %d: not a Trustbench public key, or a damaged one", i+1)
		case key != "":
			return "", fmt.Errorf("line %d: a second key; a key file holds one", i+1)
		default:
			key = PublicKey(line)
		}
	}
	if key == "" {
		return "", errors.New("the file holds no public key")
	}
	return key, nil
}

// trimmedLines undoes what mail and editors do to the ends of lines.
func trimmedLines(text []byte) []string {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return lines
}

func (k PublicKey) valid() bool {
	_, err := note.NewVerifier(string(k))
	return err == nil && !strings.ContainsAny(string(k), "\r\n") // base64 skips these
}

// PublicKey returns the key that this ledger signs with, which is made on first use.
func (l *Ledger) PublicKey() (public PublicKey, err error) {
	err = l.config.DB.Update(func(tx *bolt.Tx) error {
		own, err := l.keyring().own()
		if err != nil {
			return err
		}
		if len(own) == 0 && get(tx, headsBucket, 0) != nil {
			return ErrKeyMissing
		}
		key, err := l.keyring().signingKey()
		public = key.public
		return err
	})
	return public, err
}

// Trusted returns our own keys, oldest first, and then those stored with
// [Ledger.Trust]. It creates nothing, so it needs no workspace.
func (l *Ledger) Trusted() ([]Signer, error) {
	own, err := l.keyring().own()
	if err != nil {
		return nil, err
	}
	var signers []Signer
	for i, key := range own {
		if !slices.Contains(own[:i], key) {
			signers = append(signers, Signer{Key: key, Own: true})
		}
	}
	listed, err := l.keyring().signers()
	for _, signer := range listed {
		if !slices.Contains(own, signer.Key) {
			signers = append(signers, signer)
		}
	}
	return signers, err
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

// Trust stores a key under its holder's name, or renames one that is stored.
// A holder may have several keys. Our own are trusted already, and take no name.
func (l *Ledger) Trust(key PublicKey, name string) error {
	if name = strings.TrimSpace(name); name == "" {
		return errors.New("a trusted key needs its holder's name")
	}
	if !key.valid() {
		return errors.New("not a Trustbench public key")
	}
	return l.editTrust(key, fmt.Sprintf("trusted %s %s\n", key, url.PathEscape(name)))
}

// Distrust withdraws the trust that [Ledger.Trust] gave. What was received
// meanwhile stays in the log, under our own signature.
func (l *Ledger) Distrust(key PublicKey) error { return l.editTrust(key, "") }

// editTrust replaces a key's line of the signers file.
func (l *Ledger) editTrust(key PublicKey, replacement string) error {
	keys := l.keyring()
	return l.config.DB.Update(func(*bolt.Tx) error { // for its lock
		own, err := keys.own()
		if err != nil {
			return err
		}
		if slices.Contains(own, key) {
			if replacement != "" {
				return nil
			}
			return fmt.Errorf("%s is this workspace's own key, which is always trusted", key.Fingerprint())
		}
		text, err := keys.read(signersFile)
		if err != nil {
			return err
		}
		var kept strings.Builder
		for line := range strings.Lines(text) {
			if signer, _ := parseSigner(line); signer.Key != key {
				kept.WriteString(strings.TrimSuffix(line, "\n") + "\n")
			}
		}
		return keys.store.WriteFile(signersFile, []byte(kept.String()+replacement))
	})
}
