package signedlog

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/internal/files"
)

// A KeyStore holds a few small private files outside the database: the signing
// key, the public keys that are trusted, and the last signed head.
type KeyStore interface {
	// ReadFile gives an error that matches [fs.ErrNotExist] for a file never written.
	ReadFile(name string) ([]byte, error)
	// WriteFile replaces a file atomically and durably.
	WriteFile(name string, content []byte) error
}

// KeyFolder is a [KeyStore] in a folder that exists. Its files have mode 0600.
type KeyFolder string

// ReadFile implements [KeyStore].
func (k KeyFolder) ReadFile(name string) ([]byte, error) {
	return os.ReadFile(filepath.Join(string(k), name))
}

// WriteFile implements [KeyStore].
func (k KeyFolder) WriteFile(name string, content []byte) error {
	return files.SaveBytes(files.Host{}, filepath.Join(string(k), name),
		files.SaveOptions{Overwrite: true, Private: true}, content)
}

// The files of the key store. They are written only while the database is held,
// whose lock thus orders them too.
const (
	KeyFile     = "dna.key"     // our public key, then our private key
	SignersFile = "dna.signers" // a line for each key that we ever signed with, and in format 1 each that is trusted
	HeadFile    = "dna.head"    // the last signed head
)

// ErrKeyMissing reports that versions were signed with a key that is now gone.
var ErrKeyMissing = errors.New("the signing key " + KeyFile +
	" is missing or damaged; restore it from a backup, or start a new key")

// A Keyring is the ledger's own keys, in a key store.
type Keyring struct {
	Store KeyStore
	Rand  io.Reader
	Also  []PublicKey // others' keys, under which a log may be checked but not continued
}

// read returns a file of the key store, which is empty if it was never written.
func (k Keyring) read(name string) (string, error) {
	content, err := k.Store.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(content), err
}

// listed returns the public keys that the signers file calls our own.
func (k Keyring) listed() ([]PublicKey, error) {
	signers, err := k.Signers()
	var keys []PublicKey
	for _, signer := range signers {
		if signer.Own {
			keys = append(keys, signer.Key)
		}
	}
	return keys, err
}

// Own returns the public keys under which this ledger's logs are believed.
func (k Keyring) Own() ([]PublicKey, error) {
	keys, err := k.listed()
	if text, _ := k.read(KeyFile); text != "" { // checking needs no private key
		if key, err := parseSigningKey(text); err == nil {
			keys = append(keys, key.Public)
		}
	}
	return keys, err
}

// SigningKey returns the key to sign with, which is made on first use.
func (k Keyring) SigningKey() (SigningKey, error) {
	key, unused, err := k.stored()
	if err != nil {
		return SigningKey{}, err
	}
	if unused {
		return k.generate()
	}
	return key, k.list(key.Public)
}

// Current returns the public half of the signing key, if one has been made and listed.
func (k Keyring) Current() (PublicKey, bool) {
	key, _, err := k.stored()
	listed, _ := k.listed() // stored fails if this does
	return key.Public, err == nil && slices.Contains(listed, key.Public)
}

// stored returns the key in the key file. unused says that there never was one.
func (k Keyring) stored() (key SigningKey, unused bool, err error) {
	listed, err := k.listed()
	if err != nil {
		return key, false, err
	}
	text, err := k.read(KeyFile)
	if err != nil {
		return key, false, err
	}
	if text == "" && len(listed) == 0 {
		return key, true, nil
	}
	key, err = parseSigningKey(text)
	if err == nil && len(listed) > 0 && !slices.Contains(listed, key.Public) {
		err = fmt.Errorf("%s is not this workspace's key: %w", KeyFile, ErrKeyMissing)
	}
	return key, false, err
}

func (k Keyring) list(key PublicKey) error {
	signers, err := k.read(SignersFile)
	if err != nil || strings.Contains(signers, "own "+string(key)) {
		return err
	}
	if signers != "" && !strings.HasSuffix(signers, "\n") {
		signers += "\n"
	}
	return k.Store.WriteFile(SignersFile, []byte(signers+"own "+string(key)+"\n"))
}

// generate replaces the signing key. The key is listed last, so a first use that
// is cut short does not look like a key that went missing.
func (k Keyring) generate() (SigningKey, error) {
	text, err := newKeyText(k.Rand)
	if err != nil {
		return SigningKey{}, err
	}
	key, err := parseSigningKey(text)
	if err != nil {
		return SigningKey{}, err
	}
	if err := k.Store.WriteFile(KeyFile, []byte(text)); err != nil {
		return SigningKey{}, err
	}
	return key, k.list(key.Public)
}

// Replace makes a new signing key. The keys that have signed are listed first, since
// the last may be believed only for being in the file that is about to go.
func (k Keyring) Replace(signed []PublicKey) error {
	for _, key := range signed {
		if err := k.list(key); err != nil {
			return err
		}
	}
	_, err := k.generate()
	return err
}

// A DamagedFileError says that a file beside the database is not as the ledger wrote it.
type DamagedFileError struct {
	Name    string
	Missing bool
	Line    int // the first that is wrong, or 0 if the file is one whole
}

func (e *DamagedFileError) Error() string {
	if e.Missing {
		return e.Name + " is missing"
	}
	if e.Line > 0 {
		return fmt.Sprintf("%s is damaged at line %d", e.Name, e.Line)
	}
	return e.Name + " is damaged"
}

// Signers returns the keys of the signers file, in its order.
func (k Keyring) Signers() ([]Signer, error) {
	text, err := k.read(SignersFile)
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
			return nil, &DamagedFileError{Name: SignersFile, Line: i + 1}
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
	return signer, signer.Key.Valid()
}

// Continues reports whether there is a key to sign with, and a log by signer is our own. It makes no key.
func (k Keyring) Continues(signer PublicKey) bool {
	_, unused, err := k.stored()
	own, _ := k.Own()
	return err == nil && !unused && slices.Contains(own, signer)
}
