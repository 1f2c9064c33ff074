package httpcmd

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/security"
)

// DefaultKeyID names the key that a workspace is given when it first needs one.
const DefaultKeyID = "default"

// ownKeys is the workspace's key set.
const ownKeys = "http-keys.json"

// Keygen adds a key to a set, and makes the set if there is none.
type Keygen struct {
	ID        string             `arg:"" help:"The key's name, which a signature gives as its keyid."`
	Algorithm security.Algorithm `name:"alg" enum:"hmac-sha256,ed25519,ecdsa-p256-sha256" default:"hmac-sha256" help:"One of ${enum}."`
	Keys      string             `placeholder:"FILE" path:"keys" help:"A JSON Web Key Set. By default, the workspace's own."`
}

// KeyMade is the result of [Keygen]. It holds no secret.
type KeyMade struct {
	ID        string             `json:"kid"`
	Algorithm security.Algorithm `json:"alg"`
	File      string             `json:"file"`
	Keys      int                `json:"keys"` // usable keys now in the set
}

// Title implements [action.Action].
func (k *Keygen) Title() string { return fmt.Sprintf("A new %s key", k.Algorithm) }

// Run implements [action.Of].
func (k *Keygen) Run(_ context.Context, env *action.Env) (*KeyMade, error) {
	made := &KeyMade{ID: k.ID, Algorithm: k.Algorithm, File: keysPath(env, k.Keys)}
	// The workspace's lock covers a key file too, or of two commands at once one
	// would write over the other's key.
	_, err := env.Workspace.EditFile(ownKeys, func(own []byte) ([]byte, error) {
		set, err := k.read(env, own)
		if err != nil {
			return nil, err
		}
		if _, err := set.Generate(k.ID, k.Algorithm); err != nil {
			return nil, fmt.Errorf("%s: %w", made.File, err)
		}
		made.Keys = len(set.Keys())
		content, err := encodeKeys(set)
		if err != nil || k.Keys == "" {
			return content, err
		}
		return nil, files.SaveBytes(env.Files, k.Keys, files.SaveOptions{Overwrite: true, Private: true, KeySet: true}, content)
	})
	return made, err
}

func (k *Keygen) read(env *action.Env, own []byte) (*security.KeySet, error) {
	if k.Keys == "" {
		return decodeOwnKeys(env, own)
	}
	set, err := readKeyFile(env, k.Keys)
	if errors.Is(err, fs.ErrNotExist) {
		return new(security.KeySet), nil
	}
	return set, err
}

// View implements [action.Result].
func (k *KeyMade) View() view.View {
	return view.View{
		Sentence: fmt.Sprintf("Made the %s key %q; the set now holds %s.", k.Algorithm, k.ID, view.Count(k.Keys, "key")),
		Basis:    []string{"in " + filepath.Base(k.File)},
		Notes:    []string{"The set is in " + k.File + ". Whoever reads that file can sign with its keys."},
	}
}

// SigningKeys returns the ids that [Send] can sign with, given a key file or
// none. It stores nothing.
func SigningKeys(env *action.Env, file string) ([]string, error) {
	if _, err := env.Workspace.ReadFile(ownKeys); file == "" && errors.Is(err, fs.ErrNotExist) {
		return []string{DefaultKeyID}, nil
	}
	set, _, err := loadKeys(env, file)
	if err != nil {
		return nil, err
	}
	return signingIDs(set), nil
}

// loadKeys returns the set in file, or else the workspace's own. That one is
// made on first use, and fresh then says so.
func loadKeys(env *action.Env, file string) (set *security.KeySet, fresh bool, err error) {
	if file != "" {
		set, err = readKeyFile(env, file)
		return set, false, err
	}
	_, err = env.Workspace.EditFile(ownKeys, func(old []byte) ([]byte, error) {
		if set, err = decodeOwnKeys(env, old); err != nil || old != nil {
			return nil, err
		}
		fresh = true
		if _, err := set.Generate(DefaultKeyID, security.HMACSHA256); err != nil {
			return nil, err
		}
		return encodeKeys(set)
	})
	return set, fresh, err
}

// signingKey returns the key with the given id, or the first that can sign.
func signingKey(env *action.Env, file, id string) (*security.Key, error) {
	set, _, err := loadKeys(env, file)
	if err != nil {
		return nil, err
	}
	ids := signingIDs(set)
	addKey := view.Remedy{Goal: "add one", Flag: "run http keygen", Control: "press New key, under More settings,"}
	if skipped := set.Skipped(); len(ids) == 0 && len(skipped) > 0 {
		return nil, addKey.For(fmt.Errorf("%s: no key here can sign, and these are not for use here: %.200s",
			keysPath(env, file), strings.Join(skipped, ", ")))
	}
	if len(ids) == 0 {
		return nil, addKey.For(fmt.Errorf("%s: no key here can sign", keysPath(env, file)))
	}
	if id == "" {
		id = ids[0]
	}
	key, ok := set.Key(id)
	if !ok {
		return nil, fmt.Errorf("%s: no usable key is named %q; there is %.200s", keysPath(env, file), id,
			strings.Join(ids, ", "))
	}
	return key, nil
}

func signingIDs(set *security.KeySet) []string {
	var ids []string
	for _, key := range set.Keys() {
		if key.CanSign() {
			ids = append(ids, key.ID())
		}
	}
	return ids
}

func readKeyFile(env *action.Env, name string) (*security.KeySet, error) {
	file, err := files.Open(env.Files, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		return new(security.KeySet), nil // as mktemp or touch leaves it
	}
	set, err := security.ReadKeySet(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return set, nil
}

func decodeOwnKeys(env *action.Env, content []byte) (*security.KeySet, error) {
	if content == nil {
		return new(security.KeySet), nil
	}
	set, err := security.ReadKeySet(bytes.NewReader(content))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", keysPath(env, ""), err)
	}
	return set, nil
}

func encodeKeys(set *security.KeySet) ([]byte, error) {
	var content bytes.Buffer
	err := set.Encode(&content)
	return content.Bytes(), err
}

func keysPath(env *action.Env, file string) string {
	if file != "" {
		return file
	}
	return filepath.Join(env.Workspace.Dir(), ownKeys)
}
