package security

import (
	"bytes"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"math/big"
	"strings"
	"sync"
)

// An Algorithm is a signature algorithm, by its name in RFC 9421.
type Algorithm string

// The algorithms that a [Key] can have.
const (
	HMACSHA256 Algorithm = "hmac-sha256"
	Ed25519    Algorithm = "ed25519"
	ECDSAP256  Algorithm = "ecdsa-p256-sha256"
)

const (
	minSecret  = 32  // bytes of an HMAC secret for RFC 9421
	newSecret  = 64  // bytes of a generated one, since some libraries take no less
	scalarSize = 32  // bytes of each half of a P-256 signature
	maxKeyID   = 256 // characters; a key id is stored with every nonce
)

// A Key signs and verifies with one algorithm. A request never chooses the
// algorithm, so a public key cannot be passed off as an HMAC secret.
type Key struct {
	id        string
	algorithm Algorithm
	// material is the key as go-jose holds it, needed to encode it again.
	material   any
	sign       func(base []byte) ([]byte, error) // nil for a public key, or if its key_ops forbid it
	verify     func(base, signature []byte) bool // nil if its key_ops forbid it
	operations []string                          // its key_ops; nil if it has none
}

// GenerateKey makes a key from the system's secure random source.
func GenerateKey(id string, algorithm Algorithm) (*Key, error) {
	var material any
	var err error
	switch algorithm {
	case HMACSHA256:
		secret := make([]byte, newSecret)
		_, err = rand.Read(secret)
		material = secret
	case Ed25519:
		_, material, err = ed25519.GenerateKey(nil)
	case ECDSAP256:
		material, err = ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	default:
		err = fmt.Errorf("unknown algorithm %q: use %s, %s or %s", algorithm, HMACSHA256, Ed25519, ECDSAP256)
	}
	if err != nil {
		return nil, err
	}
	return newKey(id, material)
}

// NewSecretKey makes an HMAC key of a secret that somebody else chose, such as a
// webhook's. It may be [Key.TooShort].
func NewSecretKey(id string, secret []byte) (*Key, error) { return newKey(id, bytes.Clone(secret)) }

func validKeyID(id string) bool {
	return id != "" && len(id) <= maxKeyID && !strings.ContainsFunc(id, func(r rune) bool { return r < ' ' || r > '~' })
}

func newKey(id string, material any) (*Key, error) {
	if !validKeyID(id) {
		return nil, fmt.Errorf("a key id must be 1 to %d printable ASCII characters, since it travels in a header",
			maxKeyID)
	}
	k := &Key{id: id, material: material}
	switch m := material.(type) {
	case []byte:
		if len(m) == 0 {
			return nil, errors.New("the secret is empty")
		}
		k.algorithm = HMACSHA256
		mac := keyedMAC(m)
		k.sign = func(base []byte) ([]byte, error) { return mac(base), nil }
		k.verify = func(base, signature []byte) bool { return hmac.Equal(mac(base), signature) }
	case ed25519.PrivateKey:
		k.algorithm, k.verify = Ed25519, verifyEd25519(m.Public().(ed25519.PublicKey))
		k.sign = func(base []byte) ([]byte, error) { return ed25519.Sign(m, base), nil }
	case ed25519.PublicKey:
		k.algorithm, k.verify = Ed25519, verifyEd25519(m)
	case *ecdsa.PrivateKey:
		k.algorithm, k.verify, k.sign = ECDSAP256, verifyP256(&m.PublicKey), signP256(m)
	case *ecdsa.PublicKey:
		k.algorithm, k.verify = ECDSAP256, verifyP256(m)
	default:
		return nil, errors.New("the key's type is not supported")
	}
	return k, nil
}

// ID returns the key's kid, which a signature gives as its keyid.
func (k *Key) ID() string { return k.id }

// Algorithm returns the one algorithm that the key is used with.
func (k *Key) Algorithm() Algorithm { return k.algorithm }

// CanSign reports whether the key has its private part, and its key_ops allow signing.
func (k *Key) CanSign() bool { return k.sign != nil }

// MayVerify reports whether the key's key_ops allow verifying.
func (k *Key) MayVerify() bool { return k.verify != nil }

// Secret returns the bytes of an HMAC key, and false for any other.
func (k *Key) Secret() ([]byte, bool) {
	secret, ok := k.material.([]byte)
	return bytes.Clone(secret), ok
}

// TooShort reports whether the key is a secret of under 32 bytes. A webhook scheme
// takes one, but a [Signer] refuses it and a [Guard] does not know it.
func (k *Key) TooShort() bool {
	secret, ok := k.material.([]byte)
	return ok && len(secret) < minSecret
}

func (k *Key) errTooShort() error {
	return fmt.Errorf("the secret of key %q is too short for the standard scheme, which needs at least %d bytes",
		k.id, minSecret)
}

// Public returns the half of the key that only verifies, and false for a secret, which has none.
func (k *Key) Public() (*Key, bool) {
	material := k.material
	switch m := material.(type) {
	case []byte:
		return nil, false
	case crypto.Signer:
		material = m.Public()
	}
	public, err := newKey(k.id, material)
	return public, err == nil
}

// ForSigningOnly returns the key with key_ops that allow nothing else, so that no [Guard] admits whoever has it.
func (k *Key) ForSigningOnly() *Key {
	limited := *k
	limited.operations, limited.verify = []string{opSign}, nil
	return &limited
}

// ForAnyUse returns the key without its key_ops, for a check that admits nobody to anything real.
func (k *Key) ForAnyUse() *Key {
	free, _ := newKey(k.id, k.material) // as k was made
	return free
}

// canVerify reports whether a guard may check a signature with the key. It knows no others.
func (k *Key) canVerify() bool { return k.verify != nil && !k.TooShort() }

// String names the key, so that printing one never shows its secret.
func (k *Key) String() string { return fmt.Sprintf("%s (%s)", k.id, k.algorithm) }

// keyedMAC reuses its hashes, since keying one costs more than hashing a base.
func keyedMAC(secret []byte) func(base []byte) []byte {
	keyed := sync.Pool{New: func() any { return hmac.New(sha256.New, secret) }}
	return func(base []byte) []byte {
		h := keyed.Get().(hash.Hash)
		defer keyed.Put(h)
		h.Reset()
		h.Write(base)
		return h.Sum(nil)
	}
}

func verifyEd25519(public ed25519.PublicKey) func(base, signature []byte) bool {
	return func(base, signature []byte) bool { return ed25519.Verify(public, base, signature) }
}

// signP256 writes r and s side by side, as RFC 9421 asks, and not in ASN.1.
func signP256(private *ecdsa.PrivateKey) func(base []byte) ([]byte, error) {
	return func(base []byte) ([]byte, error) {
		digest := sha256.Sum256(base)
		r, s, err := ecdsa.Sign(rand.Reader, private, digest[:])
		if err != nil {
			return nil, err
		}
		signature := make([]byte, 2*scalarSize)
		r.FillBytes(signature[:scalarSize])
		s.FillBytes(signature[scalarSize:])
		return signature, nil
	}
}

func verifyP256(public *ecdsa.PublicKey) func(base, signature []byte) bool {
	return func(base, signature []byte) bool {
		if len(signature) != 2*scalarSize {
			return false
		}
		digest := sha256.Sum256(base)
		r, s := new(big.Int).SetBytes(signature[:scalarSize]), new(big.Int).SetBytes(signature[scalarSize:])
		return ecdsa.Verify(public, digest[:], r, s)
	}
}
