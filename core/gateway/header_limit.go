package gateway

import (
	"container/list"
	"crypto/tls"
	"net"
	"net/http"
	"sync"
)

// A headerLimiter counts bytes of headers. Parsed, they can take twenty times as
// much memory, and an empty connection about as much as connCost of them.
const (
	headerBudget = 4 << 20
	connCost     = 1 << 10
)

// A headerLimiter is a listener that bounds the memory of the connections that have yet
// to finish a request's header, which net/http limits only one by one. When it
// is full it closes those that have waited longest, so a crowd of slow clients
// cannot keep a quick one out.
type headerLimiter struct {
	net.Listener

	mu      sync.Mutex
	free    int       // bytes still free
	waiting list.List // of *limitedConn, longest first
}

// A limitedConn is a connection that came through a headerLimiter, whose lock guards its fields.
type limitedConn struct {
	net.Conn
	limiter *headerLimiter
	place   *list.Element // nil unless it is waiting
	size    int
}

// Accept implements [net.Listener].
func (l *headerLimiter) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &limitedConn{Conn: conn, limiter: l}, nil
}

func limitedConnOf(conn net.Conn) *limitedConn {
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	return conn.(*limitedConn)
}

// track is the server's ConnState. A connection turns active once its header is whole.
func (l *headerLimiter) track(conn net.Conn, state http.ConnState) {
	c, waits := limitedConnOf(conn), state == http.StateNew || state == http.StateIdle
	l.mu.Lock()
	l.release(c)
	if waits {
		c.place = l.waiting.PushBack(c)
	}
	l.mu.Unlock()
	if waits {
		l.charge(c, connCost)
	}
}

// charge counts n bytes against c if it is waiting, and makes room for them.
func (l *headerLimiter) charge(c *limitedConn, n int) {
	var evicted []*limitedConn
	l.mu.Lock()
	if c.place != nil {
		c.size, l.free = c.size+n, l.free-n
	}
	for l.free < 0 {
		longest := l.waiting.Front().Value.(*limitedConn)
		l.release(longest)
		evicted = append(evicted, longest)
	}
	l.mu.Unlock()
	for _, c := range evicted { // outside the lock, since Close waits for a read to end
		_ = c.Close()
	}
}

func (l *headerLimiter) release(c *limitedConn) {
	if c.place != nil {
		l.waiting.Remove(c.place)
		l.free += c.size
		c.place, c.size = nil, 0
	}
}

// Read implements [net.Conn].
func (c *limitedConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if n > 0 {
		c.limiter.charge(c, n)
	}
	return n, err
}

// CloseWrite lets net/http deliver a refusal before it drops an unread body.
func (c *limitedConn) CloseWrite() error {
	if half, ok := c.Conn.(interface{ CloseWrite() error }); ok {
		return half.CloseWrite()
	}
	return nil
}
