package security

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/go-jose/go-jose/v4"

	"github.com/trustbench/trustbench/internal/input"
)

// maxKeySet is the largest key set that is read, in bytes.
const maxKeySet = 16 << 20

// A KeySet is a JSON Web Key Set (RFC 7517). The zero value is an empty set.
// Keys may be added while a guard uses it.
type KeySet struct {
	mu   sync.RWMutex
	keys []*Key
	byID map[string]*Key // nil for a skipped key, whose id is taken all the same
	// The set is encoded from what was read, so that adding a key loses nothing
	// that another program keeps in the same file.
	entries []json.RawMessage
	members map[string]json.RawMessage
	skipped []string
}

// ReadKeySet reads a set. It refuses one with a missing or repeated kid, a
// damaged key or a short secret. Keys meant for other algorithms or for
// encryption are left unused: see [KeySet.Skipped].
func ReadKeySet(r io.Reader) (*KeySet, error) {
	text, err := input.ReadText(r, maxKeySet, "a key set")
	if err != nil {
		return nil, err
	}
	set := new(KeySet)
	var syntax *json.SyntaxError
	if err := json.Unmarshal(text, &set.members); errors.As(err, &syntax) {
		// The decoder's own message would quote a character of a secret.
		return nil, fmt.Errorf("line %d: the key set is not valid JSON", 1+bytes.Count(text[:syntax.Offset], []byte("\n")))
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

// keyHeader is the part of a JSON Web Key that says what it is for.
type keyHeader struct {
	ID        string `json:"kid"`
	Type      string `json:"kty"`
	Curve     string `json:"crv"`
	Algorithm string `json:"alg"`
	Use       string `json:"use"`
}

func (h keyHeader) usable() bool {
	var names []string
	switch {
	case h.Type == "oct":
		names = []string{"HS256", string(HMACSHA256)}
	case h.Type == "OKP" && h.Curve == "Ed25519":
		names = []string{"EdDSA", "Ed25519", string(Ed25519)}
	case h.Type == "EC" && h.Curve == "P-256":
		names = []string{"ES256", string(ECDSAP256)}
	default:
		return false
	}
	return (h.Use == "" || h.Use == "sig") && (h.Algorithm == "" || slices.Contains(names, h.Algorithm))
}

func (s *KeySet) read(entry json.RawMessage) error {
	var header keyHeader
	if json.Unmarshal(entry, &header) != nil || header.ID == "" || header.Type == "" {
		return errors.New(`a key needs a "kid" and a "kty", both as text`)
	}
	for _, known := range []string{"oct", "OKP", "EC"} {
		if header.Type != known && strings.EqualFold(strings.TrimSpace(header.Type), known) {
			return fmt.Errorf("%q: write its kty as %q, not %q", header.ID, known, header.Type)
		}
	}
	if !header.usable() {
		s.skipped = append(s.skipped, header.ID)
		return s.insert(header.ID, nil, entry)
	}
	var jwk jose.JSONWebKey
	if err := jwk.UnmarshalJSON(entry); err != nil {
		return fmt.Errorf("%q is damaged: %w", header.ID, err)
	}
	key, err := newKey(header.ID, jwk.Key)
	if err != nil {
		return fmt.Errorf("%q: %w", header.ID, err)
	}
	return s.insert(key.id, key, entry)
}

func (s *KeySet) insert(id string, key *Key, entry json.RawMessage) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, taken := s.byID[id]; taken {
		return fmt.Errorf("the set already has a key named %q", id)
	}
	if s.byID == nil {
		s.byID = make(map[string]*Key)
	}
	s.byID[id] = key
	s.entries = append(s.entries, entry)
	if key != nil {
		s.keys = append(s.keys, key)
	}
	return nil
}

// Add puts a key in the set, unless its id is taken.
func (s *KeySet) Add(key *Key) error {
	entry, err := jose.JSONWebKey{KeyID: key.id, Key: key.material, Use: "sig"}.MarshalJSON()
	if err != nil {
		return err
	}
	return s.insert(key.id, key, entry)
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
func (s *KeySet) Skipped() []string { return slices.Clone(s.skipped) }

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
