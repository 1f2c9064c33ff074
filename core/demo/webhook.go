package demo

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/paper"
	"github.com/trustbench/trustbench/security/webhook"
)

func (p Protocol) newWebhookGuard(c security.Config, ids webhook.Store) (gateway.Guard, error) {
	config := webhook.Config{Keys: c.Keys, Now: c.Now, Observe: c.Observe}
	if len(c.PublicURLs) > 0 {
		config.PublicURL = c.PublicURLs[0]
	}
	if ids != nil {
		config.Store = prefixedIDs{ids, p.idPrefix()}
	}
	guard, err := p.Webhook.NewGuard(config)
	if field := p.Webhook.IDField(); err == nil && field != "" && field != "id" {
		return renamingGuard{guard, field}, nil
	}
	return guard, err
}

// NewIDs returns a store that keeps webhooks' ids in a cache, which can then list
// and flush them. Servers that share their ids must share this store.
func NewIDs(cache paper.Cache) webhook.Store { return cachedIDs{new(sync.Mutex), cache} }

// cachedIDs makes one step of a cache's two, among all who have the same lock.
type cachedIDs struct {
	mu    *sync.Mutex
	cache paper.Cache
}

func (c cachedIDs) Add(ctx context.Context, id string, life time.Duration) (bool, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if seen, err := c.cache.Has(ctx, id); seen || err != nil {
		return false, err
	}
	return true, c.cache.Put(ctx, id, life)
}

// idKeys starts the cache key of every id, within the names that the paper's cache has in a Redis.
const idKeys = "rap:id:"

// idPrefix keeps a scheme's ids apart from every other's. It goes by the text, since a file's path can change.
func (p Protocol) idPrefix() string {
	return fmt.Sprintf("%s%.4x:", idKeys, sha256.Sum256([]byte(p.Webhook.Text())))
}

type prefixedIDs struct {
	store  webhook.Store
	prefix string
}

func (p prefixedIDs) Add(ctx context.Context, id string, life time.Duration) (bool, error) {
	return p.store.Add(ctx, p.prefix+id, life)
}

// ownEntries picks the scheme's from the entries of the cache that it shares with
// others: a webhook scheme's ids, or else the paper's checksums.
func (p Protocol) ownEntries(all []security.Entry) (own []security.Entry) {
	prefix := idKeys
	if p.Webhook != nil {
		prefix = p.idPrefix()
	}
	for _, entry := range all {
		if id, found := strings.CutPrefix(entry.Nonce, prefix); found == (p.Webhook != nil) {
			own = append(own, security.Entry{Nonce: id, Expires: entry.Expires})
		}
	}
	return own
}

// renamingGuard hands the bank a body's id as "id", the only name that it knows for one.
type renamingGuard struct {
	guard gateway.Guard
	field string
}

func (g renamingGuard) Wrap(next http.Handler) http.Handler {
	return g.guard.Wrap(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // the guard holds it in memory
		var members map[string]json.RawMessage
		if json.Unmarshal(body, &members) == nil && members[g.field] != nil {
			members["id"] = members[g.field]
			delete(members, g.field)
			body, _ = json.Marshal(members) // what was read can be written
		}
		r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
		next.ServeHTTP(w, r)
	}))
}
