package httpcmd

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"unicode/utf8"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/security"
)

// maxSecretFile is far more than any service's secret.
const maxSecretFile = 4 << 10

// Keygen adds a key to a set, and makes the set if there is none.
type Keygen struct {
	ID        string             `arg:"" help:"The key's name, which a signature gives as its keyid."`
	Algorithm security.Algorithm `name:"alg" enum:"hmac-sha256,ed25519,ecdsa-p256-sha256" default:"hmac-sha256" help:"One of ${enum}."`
	Keys      string             `placeholder:"FILE" path:"keys" help:"A JSON Web Key Set. By default, the workspace's own."`
}

// Title implements [action.Action].
func (k *Keygen) Title() string { return fmt.Sprintf("A new %s key", k.Algorithm) }

// Run implements [action.Of].
func (k *Keygen) Run(_ context.Context, env *action.Env) (*KeyMade, error) {
	key, err := security.GenerateKey(k.ID, k.Algorithm)
	if err != nil {
		return nil, err
	}
	return storeKey(env, k.Keys, key)
}

// KeyImport adds a secret that a service has handed out, such as a webhook's.
type KeyImport struct {
	ID         string `arg:"" help:"The name to sign with, as --key."`
	SecretFile string `required:"" placeholder:"FILE" path:"in" help:"Holds the secret as the service shows it. One final newline is dropped."`
	Keys       string `placeholder:"FILE" path:"keys" help:"A JSON Web Key Set. By default, the workspace's own."`
}

// Title implements [action.Action].
func (*KeyImport) Title() string { return "An imported secret" }

// Run implements [action.Of].
func (k *KeyImport) Run(_ context.Context, env *action.Env) (*KeyMade, error) {
	secret, err := readFile(env, k.SecretFile, readSecret)
	if err != nil {
		return nil, err
	}
	key, err := security.NewSecretKey(k.ID, secret)
	if err != nil {
		return nil, err
	}
	// A workspace gets its own key first, or another service's secret would sign whatever names no key.
	if k.Keys == "" && k.ID != defaultKeyID {
		if _, err := loadKeys(env, ""); err != nil {
			return nil, err
		}
	}
	if k.Keys == "" { // or serve, which takes this set by default, would admit the service that chose the secret
		key = key.ForSigningOnly()
	}
	made, err := storeKey(env, k.Keys, key)
	if err != nil {
		return nil, err
	}
	made.SecretBytes, made.padded = len(secret), utf8.Valid(secret) && len(bytes.TrimSpace(secret)) < len(secret)
	return made, nil
}

func readSecret(file io.Reader) ([]byte, error) {
	secret, err := input.ReadText(file, maxSecretFile, "a secret")
	if err != nil {
		return nil, err
	}
	if line, ended := bytes.CutSuffix(secret, []byte("\n")); ended {
		secret = bytes.TrimSuffix(line, []byte("\r"))
	}
	switch _, notKeys := security.ReadKeySet(bytes.NewReader(secret)); {
	case len(bytes.TrimSpace(secret)) == 0:
		return nil, errors.New("the secret is empty")
	case notKeys == nil, bytes.HasPrefix(secret, []byte("-----BEGIN ")):
		// Whoever has a public key could sign with it, if it were taken for a secret.
		return nil, errors.New("this is a file of keys or certificates, not a shared secret")
	}
	return secret, nil
}

func storeKey(env *action.Env, file string, key *security.Key) (*KeyMade, error) {
	held, err := editKeys(env, file, func(set *security.KeySet) error { return set.Add(key) })
	if err != nil {
		return nil, err
	}
	return &KeyMade{
		ID: key.ID(), Algorithm: key.Algorithm(), File: keysPath(env, file), Keys: held,
		Set: file, tooShort: key.TooShort(),
	}, nil
}

// KeyMade is the result of [Keygen] and [KeyImport]. It holds no secret.
type KeyMade struct {
	ID          string             `json:"kid"`
	Algorithm   security.Algorithm `json:"alg"`
	File        string             `json:"file"`
	Keys        int                `json:"keys"`                   // usable keys now in the set
	SecretBytes int                `json:"secret_bytes,omitempty"` // of one that was imported

	Set string `json:"-"` // the file as it was named; empty for the workspace's own

	tooShort, padded bool
}

// View implements [action.Result].
func (k *KeyMade) View() view.View {
	did := fmt.Sprintf("Made the %s key %q", k.Algorithm, k.ID)
	if k.SecretBytes > 0 {
		did = fmt.Sprintf("Stored a secret of %s as the key %q", view.Count(k.SecretBytes, "byte"), k.ID)
	}
	v := view.View{
		Sentence: fmt.Sprintf("%s; the set now holds %s.", did, view.Count(k.Keys, "key")),
		Basis:    []string{"in " + filepath.Base(k.File)},
		Notes:    []string{"The set is in " + k.File + ". Whoever reads that file can sign with its keys."},
	}
	if k.tooShort {
		v.Notes = append(v.Notes, "It signs webhooks, but is too short for the standard scheme, which needs 32 bytes.")
	}
	if k.padded {
		v.Notes = append(v.Notes, "It begins or ends with a space or an empty line, which was kept as part of it.")
	}
	return v
}
