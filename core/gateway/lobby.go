package gateway

import (
	"container/list"
	"crypto/tls"
	"net"
	"net/http"
	"sync"
)

// The lobby counts bytes of headers. Parsed, they can take twenty times as
// much memory, and an empty connection about as much as seatSize of them.
const (
	lobbyRoom = 4 << 20
	seatSize  = 1 << 10
)

// A lobby is a listener that bounds the memory of the connections that have yet
// to finish a request's header, which net/http limits only one by one. When it
// is full it closes those that have waited longest, so a crowd of slow clients
// cannot keep a quick one out.
type lobby struct {
	net.Listener

	mu      sync.Mutex
	room    int       // bytes still free
	waiting list.List // of *visitor, longest first
}

// A visitor is a connection that came through a lobby, whose lock guards its fields.
type visitor struct {
	net.Conn
	lobby *lobby
	seat  *list.Element // nil unless it is waiting
	size  int
}

// Accept implements [net.Listener].
func (l *lobby) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &visitor{Conn: conn, lobby: l}, nil
}

func visitorOf(conn net.Conn) *visitor {
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	return conn.(*visitor)
}

// track is the server's ConnState. A connection turns active once its header is whole.
func (l *lobby) track(conn net.Conn, state http.ConnState) {
	v, waits := visitorOf(conn), state == http.StateNew || state == http.StateIdle
	l.mu.Lock()
	l.release(v)
	if waits {
		v.seat = l.waiting.PushBack(v)
	}
	l.mu.Unlock()
	if waits {
		l.charge(v, seatSize)
	}
}

// charge counts n bytes against v if it is waiting, and makes room for them.
func (l *lobby) charge(v *visitor, n int) {
	var evicted []*visitor
	l.mu.Lock()
	if v.seat != nil {
		v.size, l.room = v.size+n, l.room-n
	}
	for l.room < 0 {
		longest := l.waiting.Front().Value.(*visitor)
		l.release(longest)
		evicted = append(evicted, longest)
	}
	l.mu.Unlock()
	for _, v := range evicted { // outside the lock, since Close waits for a read to end
		_ = v.Close()
	}
}

func (l *lobby) release(v *visitor) {
	if v.seat != nil {
		l.waiting.Remove(v.seat)
		l.room += v.size
		v.seat, v.size = nil, 0
	}
}

// Read implements [net.Conn].
func (v *visitor) Read(p []byte) (int, error) {
	n, err := v.Conn.Read(p)
	if n > 0 {
		v.lobby.charge(v, n)
	}
	return n, err
}

// CloseWrite lets net/http deliver a refusal before it drops an unread body.
func (v *visitor) CloseWrite() error {
	if half, ok := v.Conn.(interface{ CloseWrite() error }); ok {
		return half.CloseWrite()
	}
	return nil
}
