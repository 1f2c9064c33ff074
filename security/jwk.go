package security

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/go-jose/go-jose/v4"
)

// The values of key_ops that concern signatures (RFC 7517, 4.3).
const (
	opSign   = "sign"
	opVerify = "verify"
)

// keyHeader is the part of a JSON Web Key that says what it is for.
type keyHeader struct {
	ID         string   `json:"kid"`
	Type       string   `json:"kty"`
	Curve      string   `json:"crv"`
	Algorithm  string   `json:"alg"`
	Use        string   `json:"use"`
	Operations []string `json:"key_ops"` // nil allows all
}

func (h keyHeader) allows(operation string) bool {
	return (h.Use == "" || h.Use == "sig") && (h.Operations == nil || slices.Contains(h.Operations, operation))
}

func (h keyHeader) supported() bool {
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
	return h.Algorithm == "" || slices.Contains(names, h.Algorithm)
}

// decodeKey reads one JSON Web Key. key is nil for one that is not meant for use
// here, which RFC 7517 (section 5) has a reader ignore. One that is meant for use
// here and has a mistake is an error, since somebody is counting on it.
func decodeKey(entry json.RawMessage) (id string, key *Key, err error) {
	var header keyHeader
	if understood := json.Unmarshal(entry, &header) == nil; !understood || !validKeyID(header.ID) {
		return header.ID, nil, nil
	}
	for _, known := range []string{"oct", "OKP", "EC"} {
		if header.Type != known && strings.EqualFold(strings.TrimSpace(header.Type), known) {
			return "", nil, fmt.Errorf("%q: write its kty as %q, not %q", header.ID, known, header.Type)
		}
	}
	if !header.supported() || !header.allows(opSign) && !header.allows(opVerify) {
		return header.ID, nil, nil
	}
	var jwk jose.JSONWebKey
	if err := jwk.UnmarshalJSON(entry); err != nil {
		return "", nil, fmt.Errorf("%q is damaged: %w", header.ID, err)
	}
	if key, err = newKey(header.ID, jwk.Key); err != nil {
		return "", nil, fmt.Errorf("%q: %w", header.ID, err)
	}
	key.operations = header.Operations
	if !header.allows(opSign) {
		key.sign = nil
	}
	if !header.allows(opVerify) {
		key.verify = nil
	}
	if !key.CanSign() && key.verify == nil { // a public key that may only sign
		return header.ID, nil, nil
	}
	return header.ID, key, nil
}

// encodeKey keeps a key's key_ops, which go-jose does not know.
func encodeKey(key *Key) (json.RawMessage, error) {
	entry, err := jose.JSONWebKey{KeyID: key.id, Key: key.material, Use: "sig"}.MarshalJSON()
	if err != nil || key.operations == nil {
		return entry, err
	}
	var members map[string]json.RawMessage
	if err := json.Unmarshal(entry, &members); err != nil {
		return nil, err
	}
	if members["key_ops"], err = json.Marshal(key.operations); err != nil {
		return nil, err
	}
	return json.Marshal(members)
}
