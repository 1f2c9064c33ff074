package gateway

import (
	"cmp"
	"context"
	"maps"
	"net"
	"net/http"
	"slices"
	"sync"
)

// DefaultSlowReaders is [Config.SlowReaders] unless that is set.
const DefaultSlowReaders = 256

// readers bounds the replies that go on without a worker. A client that reads
// slowly gives its worker up, but still holds a connection to the upstream. Past
// the bound the slowest is cut off, so a crowd of them cannot keep a quick one out.
type readers struct {
	slow    int
	workers func() int

	mu   sync.Mutex
	open map[*reply]net.Conn // of the requests that the service is running
}

type connKey struct{}

// withConn is the server's ConnContext.
func withConn(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, connKey{}, visitorOf(conn))
}

// wrap stands between the queue and the service.
func (rs *readers) wrap(service http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := replyOf(w)
		defer rs.leave(answer)
		if slowest := rs.enter(answer, r.Context().Value(connKey{}).(net.Conn)); slowest != nil {
			_ = slowest.Close() // which ends its request, and so the upstream's
		}
		service.ServeHTTP(w, r)
	})
}

// enter returns the connection that must make room, if any.
func (rs *readers) enter(answer *reply, conn net.Conn) (evicted net.Conn) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if len(rs.open) >= rs.slow && len(rs.open)-rs.slow >= rs.workers() {
		slowest := slices.MaxFunc(slices.Collect(maps.Keys(rs.open)), func(a, b *reply) int {
			return cmp.Compare(a.heldUp(), b.heldUp())
		})
		evicted = rs.open[slowest]
		delete(rs.open, slowest)
	}
	rs.open[answer] = conn
	return evicted
}

func (rs *readers) leave(answer *reply) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	delete(rs.open, answer)
}
