package gateway

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/redisstore"
)

// shardPause spaces out what is logged and asked while a cluster's shard is out.
// Its requests then meet several causes in turn, between those that other shards grant.
const shardPause = time.Second

var errNotReady = errors.New("the store has just started or lost its memory")

// A LoggedStore tells a server's log why its nonce store is unavailable, which
// no client is told. It writes a line when the cause changes, not for each request.
// Give it to the guard as its store, and to the server as [Config.Store].
type LoggedStore struct {
	security.NonceStore
	log *slog.Logger // set by [Start]

	down atomic.Bool // read without the lock, so that a sound store costs nothing
	mu   sync.Mutex
	// The last causes that claims and health checks met. They are kept apart
	// because a store may refuse an old request, and be ready for new ones.
	ofClaims, ofChecks string
	ofShard            bool // the store is a cluster, where a granted claim speaks for one shard alone
	logged, rechecked  time.Time
}

// Claim implements [security.NonceStore]. It outlasts a client that hangs up,
// which may only have closed its sending half, and is no outage.
func (s *LoggedStore) Claim(ctx context.Context, claim security.Claim) error {
	err := s.NonceStore.Claim(context.WithoutCancel(ctx), claim)
	switch {
	case errors.Is(err, security.CodeStoreUnavailable):
		s.failed(&s.ofClaims, err)
	case err == nil && s.down.Load():
		s.granted(claim.Window)
	}
	return err
}

// granted ends an outage after a granted claim: of a cluster, only if all its shards are ready.
func (s *LoggedStore) granted(window time.Duration) {
	s.mu.Lock()
	ofShard, due := s.ofShard, time.Since(s.rechecked) > shardPause
	if due {
		s.rechecked = time.Now()
	}
	s.mu.Unlock()
	switch {
	case !ofShard:
		s.recovered(&s.ofClaims, &s.ofChecks)
	case due:
		go func() {
			ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
			defer cancel()
			if s.NonceStore.Ready(ctx, window) == nil {
				s.recovered(&s.ofClaims, &s.ofChecks)
			}
		}()
	}
}

// Ready implements [security.NonceStore].
func (s *LoggedStore) Ready(ctx context.Context, window time.Duration) error {
	err := s.NonceStore.Ready(ctx, window)
	switch {
	case err == nil:
		s.recovered(&s.ofChecks)
	case errors.Is(ctx.Err(), context.Canceled): // the server is stopping
	case errors.Is(err, security.CodeStoreUnavailable):
		s.failed(&s.ofChecks, err)
	default: // it was still waiting to vouch for requests
		s.failed(&s.ofChecks, errNotReady)
	}
	return err
}

func (s *LoggedStore) failed(last *string, err error) {
	cause := err.Error()
	if broken, ok := errors.AsType[*net.OpError](err); ok {
		cause = broken.Err.Error() // the whole names a local port, which differs each time
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ofShard = s.ofShard || errors.Is(err, redisstore.ErrShard)
	if s.ofShard && s.down.Load() && time.Since(s.logged) < shardPause {
		return
	}
	if cause != s.ofClaims && cause != s.ofChecks {
		s.log.Error("store unavailable", "error", err.Error())
		s.logged = time.Now()
	}
	*last = cause
	s.down.Store(true)
}

// recovered ends the outage if a success has disproved one of its causes.
func (s *LoggedStore) recovered(disproved ...*string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, cause := range disproved {
		if *cause != "" {
			s.log.Info("store available")
			s.ofClaims, s.ofChecks = "", ""
			s.down.Store(false)
		}
	}
}
