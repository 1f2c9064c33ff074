package gateway

import (
	"context"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"
)

// DefaultSlowReaders is [Config.SlowReaders] unless that is set.
const DefaultSlowReaders = 256

const (
	// stalledAfter is how long a client may take nothing before another may have its place.
	stalledAfter = 2 * time.Second
	// A request waits for a place until a client that had just stopped has stalled.
	placeWait  = stalledAfter + time.Second
	placePause = 50 * time.Millisecond
)

var errCrowded = errors.New("too many clients are still reading their replies")

// readers bounds the replies that go on without a worker. A client that reads
// slowly gives its worker up, but still holds a connection to the upstream. At the
// bound a new request takes the place of a client that has stalled, so a crowd of
// those cannot keep a quick one out. One that keeps reading is never cut off.
type readers struct {
	slow    int
	workers func() int

	mu   sync.Mutex
	open map[*reply]net.Conn // of the requests that the service is running
}

type connKey struct{}

// withConn is the server's ConnContext.
func withConn(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, connKey{}, limitedConnOf(conn))
}

// wrap stands between the queue and the service.
func (rs *readers) wrap(service http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := replyOf(w)
		if !rs.awaitPlace(r.Context(), answer) {
			refuse(w, r, errCrowded)
			return
		}
		defer rs.leave(answer)
		service.ServeHTTP(w, r)
	})
}

// awaitPlace polls, since nothing announces that a client has stalled.
func (rs *readers) awaitPlace(ctx context.Context, answer *reply) bool {
	conn := ctx.Value(connKey{}).(net.Conn)
	for range placeWait / placePause {
		entered, evicted := rs.enter(answer, conn)
		if evicted != nil {
			_ = evicted.Close() // which ends its request, and so the upstream's
		}
		if entered || ctx.Err() != nil {
			return entered
		}
		time.Sleep(placePause)
	}
	return false
}

// enter also returns the connection that has lost its place, if any.
func (rs *readers) enter(answer *reply, conn net.Conn) (entered bool, evicted net.Conn) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if beyond := len(rs.open) - rs.slow; beyond > 0 && beyond >= rs.workers() {
		stalled := rs.longestStalled()
		if stalled == nil {
			return false, nil
		}
		evicted = rs.open[stalled]
		delete(rs.open, stalled)
	}
	rs.open[answer] = conn
	return true, evicted
}

func (rs *readers) longestStalled() (found *reply) {
	longest := stalledAfter
	for answer := range rs.open {
		if held := answer.heldUp(); held > longest {
			found, longest = answer, held
		}
	}
	return found
}

func (rs *readers) leave(answer *reply) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	delete(rs.open, answer)
}
