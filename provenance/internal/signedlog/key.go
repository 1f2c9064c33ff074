package signedlog

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/mod/sumdb/note"

	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/provenance/internal/record"
)

// A PublicKey is an Ed25519 verifier key in the format of package note.
type PublicKey string

// Fingerprint returns the first half of the SHA-256 of the key's text.
func (k PublicKey) Fingerprint() record.ID {
	sum := sha256.Sum256([]byte(k))
	return record.ID(sum[:len(record.ID{})])
}

// Valid reports whether the text is a key, with its checksum intact.
func (k PublicKey) Valid() bool {
	v, err := note.NewVerifier(string(k))
	// Package note ignores the checksum's case, and base64 skips line ends. Either would change the fingerprint.
	return err == nil && strings.HasPrefix(string(k), fmt.Sprintf("%s+%08x+", v.Name(), v.KeyHash())) &&
		!strings.ContainsAny(string(k), "\r\n")
}

// A SigningKey is a private key with its public half.
type SigningKey struct {
	Public PublicKey
	signer note.Signer
}

func parseSigningKey(text string) (SigningKey, error) {
	if words := strings.Fields(text); len(words) == 2 {
		verifier, badPublic := note.NewVerifier(words[0])
		signer, badPrivate := note.NewSigner(words[1])
		if badPublic == nil && badPrivate == nil && PublicKey(words[0]).Valid() && verifier.KeyHash() == signer.KeyHash() {
			return SigningKey{PublicKey(words[0]), signer}, nil
		}
	}
	return SigningKey{}, ErrKeyMissing
}

// A Signer is a key whose signatures are believed.
type Signer struct {
	Key  PublicKey
	Name string // what the user calls its holder; empty for our own
	Own  bool   // this workspace signs with it, or once did
}

// maxKeyFile bounds a key file or a receipt, which have a few short lines.
const maxKeyFile = 64 << 10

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
		case !PublicKey(line).Valid():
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

// newKeyText returns what a key file holds.
func newKeyText(rand io.Reader) (string, error) {
	private, public, err := note.GenerateKey(rand, "trustbench")
	return public + "\n" + private + "\n", err
}
