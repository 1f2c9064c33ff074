package gateway

import (
	"errors"
	"io"
	"net"
	"net/http"
	"testing"
	"time"
)

func TestAFullLimiterClosesTheLongestWaitingAndNoActiveConnection(t *testing.T) {
	l := &headerLimiter{free: 3 * connCost}
	enter := func(states ...http.ConnState) *limitedConn {
		conn, _ := net.Pipe()
		c := &limitedConn{Conn: conn, limiter: l}
		for _, state := range states {
			l.track(c, state)
		}
		return c
	}
	active := enter(http.StateNew, http.StateActive)
	idle := enter(http.StateNew, http.StateActive, http.StateIdle)
	slow, wordy := enter(http.StateNew), enter(http.StateNew)
	l.charge(active, 100*connCost) // a body is not the limiter's to count
	l.charge(wordy, 1)

	for i, c := range []*limitedConn{active, idle, slow, wordy} {
		closed := errors.Is(c.SetDeadline(time.Time{}), io.ErrClosedPipe)
		if closed != (c == idle) {
			t.Errorf("connection %d: closed is %v", i, closed)
		}
		l.track(c, http.StateClosed)
	}
	if l.free != 3*connCost {
		t.Errorf("an empty limiter has room for %d bytes", l.free)
	}
}
