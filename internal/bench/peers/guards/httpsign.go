//go:build linux

package main

import (
	"context"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/redis/go-redis/v9"
	"github.com/yaronf/httpsign"

	"github.com/trustbench/trustbench/security"
)

// label is the one our signer uses. The peer is told it, and need not search.
const label = "sig"

// nonceLife outlasts the window of a request that was dated ahead.
const nonceLife = security.MaxAhead + security.DefaultWindow + security.NonceGrace

// peer is the guard that a careful user of httpsign would write: it finds the
// key by its id, checks host, time, coverage, signature and digest, and claims
// the nonce last. The library's own nonce hook runs before the signature is
// checked, so a forged copy could spend a nonce through it. Unlike our stores,
// the peer's do not notice lost memory.
type peer struct {
	host      string
	verifiers map[string]*httpsign.Verifier
	claim     func(ctx context.Context, nonce string) (fresh bool, err error)
}

func newPeer(keys []byte, host, redisURL string) *peer {
	p := &peer{host: host, verifiers: make(map[string]*httpsign.Verifier), claim: new(generations).claim}
	var set jose.JSONWebKeySet
	check(json.Unmarshal(keys, &set))
	config := httpsign.NewVerifyConfig().SetNotOlderThan(security.DefaultWindow).SetNotNewerThan(security.MaxAhead)
	covered := httpsign.Headers("@method", "@authority", "@path")
	covered.AddHeaderOptional("content-digest").AddHeaderOptional("content-type")
	for _, key := range set.Keys {
		switch material := key.Key.(type) {
		case []byte:
			// The library wants 64 bytes. HMAC pads a shorter secret to that with zeros.
			secret := slices.Concat(material, make([]byte, 64))[:64]
			p.verifiers[key.KeyID] = must(httpsign.NewHMACSHA256Verifier(secret, config, covered))
		case ed25519.PrivateKey:
			public := material.Public().(ed25519.PublicKey)
			p.verifiers[key.KeyID] = must(httpsign.NewEd25519Verifier(public, config, covered))
		}
	}
	if redisURL != "" {
		client := redis.NewClient(must(redis.ParseURL(redisURL)))
		p.claim = func(ctx context.Context, nonce string) (bool, error) {
			return client.SetNX(ctx, nonce, "", nonceLife).Result()
		}
	}
	return p
}

func (p *peer) wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		details, err := httpsign.RequestDetails(label, r)
		if err != nil || details.KeyID == nil || details.Nonce == nil ||
			r.Host != p.host || p.prove(*details.KeyID, r) != nil {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		switch fresh, err := p.claim(r.Context(), *details.KeyID+"\n"+*details.Nonce); {
		case err != nil:
			w.WriteHeader(http.StatusServiceUnavailable)
		case !fresh:
			w.WriteHeader(http.StatusConflict)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func (p *peer) prove(keyID string, r *http.Request) error {
	verifier, ok := p.verifiers[keyID]
	if !ok {
		return errors.New("unknown key")
	}
	if err := httpsign.VerifyRequest(label, *verifier, r); err != nil || r.ContentLength == 0 {
		return err
	}
	return httpsign.ValidateContentDigestHeader(r.Header["Content-Digest"], &r.Body, []string{httpsign.DigestSha256})
}

// generations keeps each nonce for at least nonceLife, and drops them in bulk.
type generations struct {
	mu         sync.Mutex
	young, old map[string]struct{}
	turn       time.Time
}

func (g *generations) claim(_ context.Context, nonce string) (bool, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if now := time.Now(); now.After(g.turn) {
		g.young, g.old, g.turn = make(map[string]struct{}), g.young, now.Add(nonceLife)
	}
	_, young := g.young[nonce]
	_, old := g.old[nonce]
	g.young[nonce] = struct{}{}
	return !young && !old, nil
}
