package paper

import (
	"crypto/rand"
	"net/http"
	"time"

	"github.com/trustbench/trustbench/security"
)

// The headers that carry the three values.
const (
	timestampHeader = "X-Timestamp"
	randomHeader    = "X-Random"
	checksumHeader  = "X-Checksum"
)

// A Signer is the scheme's client.
type Signer struct {
	Seed Seed
	// Now is the clock; by default [time.Now].
	Now func() time.Time
}

// Sign adds the three headers to a copy of r. It reads and closes r's body.
// Nothing of r goes into the checksum, which is the first gap.
func (s Signer) Sign(r *http.Request) (*security.SignedRequest, error) {
	signed, err := security.Capture(r)
	if err != nil {
		return nil, err
	}
	if s.Seed == (Seed{}) {
		return nil, errNoSeed
	}
	if s.Now == nil {
		s.Now = time.Now
	}
	timestamp, random := Timestamp(s.Now()), rand.Text()[:randomLength]
	signed.Header.Set(timestampHeader, timestamp)
	signed.Header.Set(randomHeader, random)
	signed.Header.Set(checksumHeader, s.Seed.checksum(timestamp, random))
	return signed, nil
}
