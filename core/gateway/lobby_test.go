package gateway

import (
	"errors"
	"io"
	"net"
	"net/http"
	"testing"
	"time"
)

func TestAFullLobbyClosesTheLongestWaitingAndNoActiveConnection(t *testing.T) {
	l := &lobby{room: 3 * seatSize}
	enter := func(states ...http.ConnState) *visitor {
		conn, _ := net.Pipe()
		v := &visitor{Conn: conn, lobby: l}
		for _, state := range states {
			l.track(v, state)
		}
		return v
	}
	active := enter(http.StateNew, http.StateActive)
	idle := enter(http.StateNew, http.StateActive, http.StateIdle)
	slow, wordy := enter(http.StateNew), enter(http.StateNew)
	l.charge(active, 100*seatSize) // a body is not the lobby's to count
	l.charge(wordy, 1)

	for i, v := range []*visitor{active, idle, slow, wordy} {
		closed := errors.Is(v.SetDeadline(time.Time{}), io.ErrClosedPipe)
		if closed != (v == idle) {
			t.Errorf("connection %d: closed is %v", i, closed)
		}
		l.track(v, http.StateClosed)
	}
	if l.room != 3*seatSize {
		t.Errorf("an empty lobby has room for %d bytes", l.room)
	}
}
