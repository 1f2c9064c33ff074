package security

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/trustbench/trustbench/internal/input"
)

// maxKeySet is the largest key set that is read, in bytes.
const maxKeySet = 16 << 20

// A KeySet is a JSON Web Key Set (RFC 7517). The zero value is an empty set.
// Keys may be added and removed while a guard uses it.
type KeySet struct {
	mu   sync.RWMutex
	keys []*Key
	byID map[string]*Key
	// The set is encoded from what was read, so that adding a key loses nothing
	// that another program keeps in the same file.
	entries []json.RawMessage
	members map[string]json.RawMessage
	skipped []string
}

// ReadKeySet reads a set. Keys that have no kid, or whose kty, alg, use or key_ops
// is for something else, are left unused: see [KeySet.Skipped]. Among the others,
// a repeated kid or a damaged key is an error.
func ReadKeySet(r io.Reader) (*KeySet, error) {
	text, err := input.ReadText(r, maxKeySet, "a key set")
	if err != nil {
		return nil, err
	}
	set := new(KeySet)
	var syntax *json.SyntaxError
	if err := json.Unmarshal(text, &set.members); errors.As(err, &syntax) {
		// The decoder's own message would quote a character of a secret.
		return nil, fmt.Errorf("line %d: the key set is not valid JSON",
			1+bytes.Count(text[:syntax.Offset], []byte("\n")))
	}
	var entries []json.RawMessage
	if json.Unmarshal(set.members["keys"], &entries) != nil {
		return nil, errors.New(`a key set must be a JSON object with a "keys" array`)
	}
	for i, entry := range entries {
		if err := set.read(entry); err != nil {
			return nil, fmt.Errorf("key %d: %w", i+1, err)
		}
	}
	return set, nil
}

func (s *KeySet) read(entry json.RawMessage) error {
	id, key, err := decodeKey(entry)
	switch {
	case err != nil:
		return err
	case key != nil:
		return s.insert(key, entry)
	}
	s.entries = append(s.entries, entry)
	if !validKeyID(id) {
		id = fmt.Sprintf("key %d (no kid that a signature can give)", len(s.entries))
	}
	s.skipped = append(s.skipped, id)
	return nil
}

func (s *KeySet) insert(key *Key, entry json.RawMessage) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byID[key.id] != nil {
		return errTaken(key.id)
	}
	if s.byID == nil {
		s.byID = make(map[string]*Key)
	}
	s.byID[key.id] = key
	s.entries, s.keys = append(s.entries, entry), append(s.keys, key)
	return nil
}

func errTaken(id string) error { return fmt.Errorf("the set already has a key named %q", id) }

// Add puts a key in the set, unless its id is taken, even by a skipped key.
func (s *KeySet) Add(key *Key) error {
	if slices.Contains(s.Skipped(), key.id) {
		return errTaken(key.id)
	}
	entry, err := encodeKey(key)
	if err != nil {
		return err
	}
	return s.insert(key, entry)
}

// Generate makes a key with [GenerateKey] and adds it to the set.
func (s *KeySet) Generate(id string, algorithm Algorithm) (*Key, error) {
	key, err := GenerateKey(id, algorithm)
	if err != nil {
		return nil, err
	}
	if err := s.Add(key); err != nil {
		return nil, err
	}
	return key, nil
}

// Remove takes every key with the given id out of the set, skipped ones too, and
// reports whether there was one.
func (s *KeySet) Remove(id string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	before := len(s.entries)
	s.entries = slices.DeleteFunc(s.entries, func(entry json.RawMessage) bool {
		var header keyHeader
		_ = json.Unmarshal(entry, &header) // an entry that is not understood may still have an id
		return header.ID != "" && header.ID == id
	})
	if len(s.entries) == before {
		return false
	}
	s.keys = slices.DeleteFunc(s.keys, func(key *Key) bool { return key.id == id })
	s.skipped = slices.DeleteFunc(s.skipped, func(skipped string) bool { return skipped == id })
	delete(s.byID, id)
	return true
}

// Key returns the usable key with the given id.
func (s *KeySet) Key(id string) (*Key, bool) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	key := s.byID[id]
	return key, key != nil
}

// Keys returns the usable keys, in the order they were read or added.
func (s *KeySet) Keys() []*Key {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.Clone(s.keys)
}

// Skipped returns the ids of the keys that were read but cannot be used here.
// One without an id is named by its place in the set.
func (s *KeySet) Skipped() []string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.Clone(s.skipped)
}

// Encode writes the set as JSON, secrets and skipped keys included.
func (s *KeySet) Encode(w io.Writer) error {
	s.mu.RLock()
	entries, err := json.Marshal(append([]json.RawMessage{}, s.entries...))
	s.mu.RUnlock()
	if err != nil {
		return err
	}
	members := make(map[string]json.RawMessage)
	maps.Copy(members, s.members)
	members["keys"] = entries
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(members)
}
