package httpsig

import (
	"bytes"
	"crypto/sha256"
	"crypto/sha512"
	"errors"
	"fmt"
)

// digestLength is the length of every field that [Digest] returns.
const digestLength = len("sha-256=::") + (sha256.Size+2)/3*4

// Digest returns the Content-Digest field for a body.
func Digest(body []byte) string {
	digest := sha256.Sum256(body)
	return string(appendByteSequence(append(make([]byte, 0, digestLength), "sha-256="...), digest[:]))
}

// CheckDigest compares the lines of a Content-Digest field with a body. The
// field needs sha-256 or sha-512, and each of the two that it has must match.
func CheckDigest(field []string, body []byte) error {
	// Most clients write just what we would, and comparing is cheaper than parsing.
	if len(field) == 1 && len(field[0]) == digestLength && field[0] == Digest(body) {
		return nil
	}
	digests, err := parseDictionary(field)
	if err != nil {
		return fmt.Errorf("reading Content-Digest: %w", err)
	}
	checked := false
	for _, algorithm := range digests.Names() {
		actual := sum(algorithm, body)
		if actual == nil {
			continue
		}
		member, _ := digests.Get(algorithm)
		if claimed, _ := bytesOf(member); !bytes.Equal(claimed, actual) {
			return fmt.Errorf("the body does not match its %s digest", algorithm)
		}
		checked = true
	}
	if !checked {
		return errors.New("the Content-Digest field needs sha-256 or sha-512")
	}
	return nil
}

// sum returns nil for an algorithm that RFC 9530 does not recommend.
func sum(algorithm string, body []byte) []byte {
	switch algorithm {
	case "sha-256":
		digest := sha256.Sum256(body)
		return digest[:]
	case "sha-512":
		digest := sha512.Sum512(body)
		return digest[:]
	}
	return nil
}
