package httpcmd

import (
	"bytes"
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

// defaultKeyID names the key that a workspace is given when it first needs one.
const defaultKeyID = "default"

// ownKeys is the workspace's key set.
const ownKeys = "http-keys.json"

// editKeys changes the set in file, or else the workspace's own, and returns how
// many usable keys it then holds. A set that does not exist is taken as empty.
func editKeys(env *action.Env, file string, edit func(*security.KeySet) error) (held int, err error) {
	// The workspace's lock covers a key file too, or of two commands at once one
	// would write over the other's key.
	_, err = env.Workspace.EditFile(ownKeys, func(own []byte) ([]byte, error) {
		set, err := keysToEdit(env, file, own)
		if err != nil {
			return nil, err
		}
		if err := edit(set); err != nil {
			return nil, fmt.Errorf("%s: %w", keysPath(env, file), err)
		}
		held = len(set.Keys())
		content, err := encodeKeys(set)
		if err != nil || file == "" {
			return content, err
		}
		options := files.SaveOptions{Overwrite: true, Private: true, KeySet: true}
		return nil, files.SaveBytes(env.Files, file, options, content)
	})
	return held, err
}

func keysToEdit(env *action.Env, file string, own []byte) (*security.KeySet, error) {
	if file == "" {
		return decodeOwnKeys(env, own)
	}
	set, err := readKeyFile(env, file)
	if errors.Is(err, fs.ErrNotExist) {
		return new(security.KeySet), nil
	}
	return set, err
}

// peekKeys is [loadKeys] for a command that stores nothing: a workspace that has no set yet gets none.
func peekKeys(env *action.Env, file string) (*security.KeySet, error) {
	if file != "" {
		return readKeyFile(env, file)
	}
	own, err := env.Workspace.ReadFile(ownKeys)
	if errors.Is(err, fs.ErrNotExist) {
		return new(security.KeySet), nil
	} else if err != nil {
		return nil, err
	}
	return decodeOwnKeys(env, own)
}

// SigningKeys returns the ids that [Send] can sign with, given a key file or
// none. It stores nothing.
func SigningKeys(env *action.Env, file string) ([]string, error) {
	if _, err := env.Workspace.ReadFile(ownKeys); file == "" && errors.Is(err, fs.ErrNotExist) {
		return []string{defaultKeyID}, nil
	}
	set, err := loadKeys(env, file)
	if err != nil {
		return nil, err
	}
	return signingIDs(set), nil
}

// loadKeys returns the set in file, or else the workspace's own. That one is
// made on first use.
func loadKeys(env *action.Env, file string) (set *security.KeySet, err error) {
	if file != "" {
		return readKeyFile(env, file)
	}
	_, err = env.Workspace.EditFile(ownKeys, func(old []byte) ([]byte, error) {
		if set, err = decodeOwnKeys(env, old); err != nil || old != nil {
			return nil, err
		}
		if _, err := set.Generate(defaultKeyID, security.HMACSHA256); err != nil {
			return nil, err
		}
		return encodeKeys(set)
	})
	return set, err
}

// signingKey returns the key with the given id, or the first that can sign.
func signingKey(env *action.Env, file, id string) (*security.Key, error) {
	set, err := loadKeys(env, file)
	if err != nil {
		return nil, err
	}
	ids := signingIDs(set)
	if skipped := set.Skipped(); len(ids) == 0 && len(skipped) > 0 {
		return nil, addKey().For(fmt.Errorf("%s: no key here can sign, and these are not for use here: %.200s",
			keysPath(env, file), strings.Join(skipped, ", ")))
	}
	if len(ids) == 0 {
		return nil, addKey().For(fmt.Errorf("%s: no key here can sign", keysPath(env, file)))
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

// signingIDs puts last the secrets that the standard scheme cannot use.
func signingIDs(set *security.KeySet) []string {
	var ids, short []string
	for _, key := range set.Keys() {
		switch {
		case !key.CanSign():
		case key.TooShort():
			short = append(short, key.ID())
		default:
			ids = append(ids, key.ID())
		}
	}
	return append(ids, short...)
}

func readKeyFile(env *action.Env, name string) (*security.KeySet, error) {
	if info, err := env.Files.Stat(name); err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		return new(security.KeySet), nil // as mktemp or touch leaves it
	}
	return readFile(env, name, security.ReadKeySet)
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

func addKey() view.Remedy {
	return view.Remedy{
		Goal: "add one", Flag: "run http keygen or http keys import", Control: "press Keys, under More settings,",
	}
}
