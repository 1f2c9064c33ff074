// Package paper is the protection against replay of Yanovsky (2025), as
// published. It is here to be studied: guard a real service with package
// security.
//
// A client sends a timestamp, a random string and a checksum of the two, merged
// in an order that a secret [Seed] gives. Start with [Signer] and [NewGuard];
// [Sizing] is the paper's bound on the window.
//
// The scheme's four gaps are kept:
//
//   - the checksum covers neither method, URL nor body;
//   - a cache key lives for one window, while a timestamp is good for two;
//   - looking a key up and storing it are two steps;
//   - an emptied cache does not know that it has forgotten.
package paper

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"time"
)

const (
	// timestampLayout is the form of a timestamp, which is in UTC.
	timestampLayout = "2006-01-02T15:04:05.000000"
	// randomLength is the number of characters in a random string.
	randomLength = 20
)

// A Seed is the scheme's only secret: a row of the letters T and R, each of
// which picks the next character of the timestamp or of the random string.
// Make one with [ParseSeed].
type Seed struct{ letters string }

// ParseSeed refuses a seed that leaves a character unpicked, since anyone could
// then change that character and keep the checksum.
func ParseSeed(letters string) (Seed, error) {
	t, r := strings.Count(letters, "T"), strings.Count(letters, "R")
	switch {
	case t+r != len(letters):
		return Seed{}, errors.New("a seed is made of the letters T and R alone")
	case t < len(timestampLayout):
		return Seed{}, fmt.Errorf("a seed needs %d letters T to cover the timestamp, but has %d",
			len(timestampLayout), t)
	case r < randomLength:
		return Seed{}, fmt.Errorf("a seed needs %d letters R to cover the random string, but has %d", randomLength, r)
	}
	return Seed{letters}, nil
}

// Timestamp writes a time as the scheme sends it.
func Timestamp(t time.Time) string { return t.UTC().Format(timestampLayout) }

// A Pick is one letter of a seed at work.
type Pick struct {
	Letter byte // T or R
	Index  int  // in the timestamp or the random string
	Char   byte // what stands there
}

// Picks interleaves a timestamp and a random string, starting either again when
// it runs out. Neither may be empty.
func (s Seed) Picks(timestamp, random string) []Pick {
	picks := make([]Pick, len(s.letters))
	var t, r int
	for i := range picks {
		if s.letters[i] == 'T' {
			picks[i] = Pick{'T', t, timestamp[t]}
			t = (t + 1) % len(timestamp)
		} else {
			picks[i] = Pick{'R', r, random[r]}
			r = (r + 1) % len(random)
		}
	}
	return picks
}

func (s Seed) merge(timestamp, random string) string {
	merged := make([]byte, len(s.letters))
	for i, pick := range s.Picks(timestamp, random) {
		merged[i] = pick.Char
	}
	return string(merged)
}

// checksum returns the SHA-256 of the merged text, in hexadecimal.
func (s Seed) checksum(timestamp, random string) string {
	sum := sha256.Sum256([]byte(s.merge(timestamp, random)))
	return hex.EncodeToString(sum[:])
}

var errNoSeed = errors.New("the paper's scheme needs a seed")
