package provenance

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"golang.org/x/mod/sumdb/note"
)

// The files of the key store. They are written only while the database is held,
// whose lock thus orders them too.
const (
	keyFile     = "dna.key"     // our public key, then our private key
	signersFile = "dna.signers" // a line for each key that we ever signed with, or trust
	headFile    = "dna.head"    // the last signed head
)

// ErrKeyMissing reports that versions were signed with a key that is now gone.
var ErrKeyMissing = errors.New("the signing key " + keyFile + " is missing or damaged; restore it from a backup, or start a new key")

// A PublicKey is an Ed25519 verifier key in the format of package note.
type PublicKey string

// Fingerprint returns the first half of the SHA-256 of the key's text.
func (k PublicKey) Fingerprint() ID {
	sum := sha256.Sum256([]byte(k))
	return ID(sum[:len(ID{})])
}

type signingKey struct {
	public PublicKey
	signer note.Signer
}

// NewKey makes a new signing key and starts its log. Chains go on under the new
// key, and the old public key stays trusted.
func (l *Ledger) NewKey(ctx context.Context) (PublicKey, error) {
	h, err := l.takeHistory(ctx)
	if err != nil {
		return "", err
	}
	err = l.commit(ctx, h, func(b *batch) error {
		// The old key may be trusted only for being in the file that is about to go.
		if last := h.lastLog(); last != nil {
			if err := l.keyring().list(last.key); err != nil {
				return err
			}
		}
		if _, err := l.keyring().generate(); err != nil {
			return err
		}
		return b.begin()
	})
	if err != nil {
		return "", err
	}
	key := h.lastLog().key
	return key, l.finish(ctx, h)
}

type keyring struct {
	store KeyStore
	rand  io.Reader
	also  []PublicKey // others' keys, under which a log may be checked but not continued
}

// read returns a file of the key store, which is empty if it was never written.
func (k keyring) read(name string) (string, error) {
	content, err := k.store.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(content), err
}

// listed returns the public keys that the signers file calls our own.
func (k keyring) listed() ([]PublicKey, error) {
	signers, err := k.signers()
	var keys []PublicKey
	for _, signer := range signers {
		if signer.Own {
			keys = append(keys, signer.Key)
		}
	}
	return keys, err
}

// own returns the public keys under which this ledger's logs are believed.
func (k keyring) own() ([]PublicKey, error) {
	keys, err := k.listed()
	if text, _ := k.read(keyFile); text != "" { // checking needs no private key
		if key, err := parseSigningKey(text); err == nil {
			keys = append(keys, key.public)
		}
	}
	return keys, err
}

// signingKey returns the key to sign with, which is made on first use.
func (k keyring) signingKey() (signingKey, error) {
	key, unused, err := k.stored()
	if err != nil {
		return signingKey{}, err
	}
	if unused {
		return k.generate()
	}
	return key, k.list(key.public)
}

// stored returns the key in the key file. unused says that there never was one.
func (k keyring) stored() (key signingKey, unused bool, err error) {
	listed, err := k.listed()
	if err != nil {
		return key, false, err
	}
	text, err := k.read(keyFile)
	if err != nil {
		return key, false, err
	}
	if text == "" && len(listed) == 0 {
		return key, true, nil
	}
	key, err = parseSigningKey(text)
	if err == nil && len(listed) > 0 && !slices.Contains(listed, key.public) {
		err = fmt.Errorf("%s is not this workspace's key: %w", keyFile, ErrKeyMissing)
	}
	return key, false, err
}

func (k keyring) list(key PublicKey) error {
	signers, err := k.read(signersFile)
	if err != nil || strings.Contains(signers, "own "+string(key)) {
		return err
	}
	if signers != "" && !strings.HasSuffix(signers, "\n") {
		signers += "\n"
	}
	return k.store.WriteFile(signersFile, []byte(signers+"own "+string(key)+"\n"))
}

// generate replaces the signing key. The key is listed last, so a first use that
// is cut short does not look like a key that went missing.
func (k keyring) generate() (signingKey, error) {
	private, public, err := note.GenerateKey(k.rand, "trustbench")
	if err != nil {
		return signingKey{}, err
	}
	text := public + "\n" + private + "\n"
	if err := k.store.WriteFile(keyFile, []byte(text)); err != nil {
		return signingKey{}, err
	}
	if err := k.list(PublicKey(public)); err != nil {
		return signingKey{}, err
	}
	return parseSigningKey(text)
}

func parseSigningKey(text string) (signingKey, error) {
	if words := strings.Fields(text); len(words) == 2 {
		verifier, badPublic := note.NewVerifier(words[0])
		signer, badPrivate := note.NewSigner(words[1])
		if badPublic == nil && badPrivate == nil && verifier.KeyHash() == signer.KeyHash() {
			return signingKey{PublicKey(words[0]), signer}, nil
		}
	}
	return signingKey{}, ErrKeyMissing
}
