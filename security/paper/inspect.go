package paper

import (
	"net/http"
	"time"
)

// Headers names the headers that carry the checksum, the timestamp and the random string.
func Headers() []string { return []string{checksumHeader, timestampHeader, randomHeader} }

// Inspect returns the date of a request, and whether its checksum was made with the seed.
// Its error says why the three headers cannot be read.
func (s Seed) Inspect(header http.Header) (created time.Time, matches bool, err error) {
	t, err := readToken(header)
	if err != nil {
		return time.Time{}, false, err
	}
	return t.created, t.checksum == s.checksum(t.timestamp, t.random), nil
}
