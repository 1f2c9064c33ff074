package redisstore

import (
	"crypto/sha256"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/internal/redisclient"
)

// All servers that share a store must agree on these names, and on which
// partition a nonce belongs to, whatever their version and the cluster's shape.
const (
	keyPrefix         = "trustbench:"
	noncePrefix       = "nonce:"
	clusterPartitions = 64
)

// hashTags returns a tag for each partition of a cluster. One falls in each run of
// 256 slots, so the primaries get nonces in proportion to their slots.
func hashTags() []string {
	tags := make([]string, clusterPartitions)
	for n, found := 0, 0; found < len(tags); n++ {
		tag := "{" + strconv.Itoa(n) + "}:"
		if i := redisclient.Slot(tag) * len(tags) / redisclient.Slots; tags[i] == "" {
			tags[i] = tag
			found++
		}
	}
	return tags
}

func (s *Store) partitionOf(c security.Claim) *partition {
	if len(s.partitions) == 1 {
		return s.partitions[0]
	}
	sum := sha256.Sum256([]byte(c.Nonce))
	return s.partitions[sum[0]%clusterPartitions]
}

func (p *partition) markerKey() string { return p.prefix + "marker" }

// nonceKey quotes the key id, so that no two claims can spell the same key.
func (p *partition) nonceKey(c security.Claim) string {
	return p.prefix + noncePrefix + strconv.Quote(c.KeyID) + c.Nonce
}

func splitKey(key string) (keyID, nonce string, ok bool) {
	_, key, _ = strings.Cut(key, noncePrefix)
	quoted, _ := strconv.QuotedPrefix(key)
	keyID, err := strconv.Unquote(quoted)
	return keyID, key[len(quoted):], err == nil
}
