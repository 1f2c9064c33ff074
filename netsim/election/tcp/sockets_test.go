package tcp_test

import (
	"context"
	"errors"
	"net"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/election/tcp"
	"github.com/trustbench/trustbench/netsim/topology/generate"
)

// watched remembers every socket that a run opens.
type watched struct {
	host
	listeners []net.Listener
	conns     []net.Conn
	dials     int
	onDial    func(address string) error
	onWrite   func()
}

type watchedListener struct {
	net.Listener
	w *watched
}

type watchedConn struct {
	net.Conn
	w *watched
}

func (w *watched) Listen(ctx context.Context, network, address string) (net.Listener, error) {
	l, err := w.host.Listen(ctx, network, address)
	if err != nil {
		return nil, err
	}
	w.listeners = append(w.listeners, l)
	return watchedListener{l, w}, nil
}

func (w *watched) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	if w.dials++; w.onDial != nil {
		if err := w.onDial(address); err != nil {
			return nil, err
		}
	}
	return w.keep(w.host.Dial(ctx, network, address))
}

func (l watchedListener) Accept() (net.Conn, error) { return l.w.keep(l.Listener.Accept()) }

func (w *watched) keep(conn net.Conn, err error) (net.Conn, error) {
	if err != nil {
		return nil, err
	}
	w.conns = append(w.conns, conn)
	return watchedConn{conn, w}, nil
}

func (c watchedConn) Write(b []byte) (int, error) {
	if c.w.onWrite != nil {
		c.w.onWrite()
	}
	return c.Conn.Write(b)
}

// run holds an election on a grid of 9 nodes and 12 links, and checks that it leaves nothing behind.
func (w *watched) run(ctx context.Context, t *testing.T) (*tcp.Election, error) {
	t.Helper()
	e, err := tcp.Run(ctx, w, network(generate.Grid, 9), sim.DefaultConfig(), nil)
	for _, l := range w.listeners {
		if !errors.Is(l.Close(), net.ErrClosed) || !l.Addr().(*net.TCPAddr).IP.IsLoopback() {
			t.Errorf("the listener at %s was left open, or is not on loopback", l.Addr())
		}
	}
	for _, c := range w.conns {
		if !errors.Is(c.Close(), net.ErrClosed) {
			t.Errorf("the connection from %s was left open", c.LocalAddr())
		}
	}
	stacks := make([]byte, 1<<20)
	if stacks = stacks[:runtime.Stack(stacks, true)]; strings.Contains(string(stacks), "election/tcp.(") {
		t.Errorf("a goroutine was left running:\n%s", stacks)
	}
	return e, err
}

func TestOneListenerANodeAndOneConnectionALink(t *testing.T) {
	var w watched
	if _, err := w.run(t.Context(), t); err != nil || len(w.listeners) != 9 || w.dials != 12 {
		t.Errorf("%d listeners, %d connections, %v", len(w.listeners), w.dials, err)
	}
}

func TestCancel(t *testing.T) {
	for _, when := range []string{"linking", "voting"} {
		ctx, cancel := context.WithCancel(t.Context())
		w := watched{onWrite: cancel}
		if when == "linking" {
			w.onDial = func(string) error { cancel(); return nil }
		}
		if _, err := w.run(ctx, t); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled while %s: got %v", when, err)
		}
	}
}

func TestFailedSocketEndsTheRun(t *testing.T) {
	var refused, broken watched
	errRefused := errors.New("refused")
	refused.onDial = func(string) error {
		if refused.dials == 7 {
			return errRefused
		}
		return nil
	}
	if _, err := refused.run(t.Context(), t); !errors.Is(err, errRefused) {
		t.Errorf("with a refused connection: got %v", err)
	}
	broken.onWrite = func() { _ = broken.conns[0].Close() }
	if _, err := broken.run(t.Context(), t); err == nil {
		t.Error("a broken link went unnoticed")
	}
}

func TestStrangerIsTurnedAway(t *testing.T) {
	var w watched
	w.onDial = func(address string) error {
		stranger := must(w.host.Dial(t.Context(), "tcp", address))
		t.Cleanup(func() { _ = stranger.Close() })
		_, err := stranger.Write([]byte("GET / HTTP/1.0\r\n\r\n"))
		return err
	}
	if o := must(w.run(t.Context(), t)).Outcome(); o.Components[0].Leader != 4 || len(o.Flags) > 0 {
		t.Errorf("got %+v", o)
	}
}

func TestBusyMachineFlagsNobody(t *testing.T) {
	const stall = 1200 * time.Millisecond // longer than a hello may take
	w := watched{onWrite: sync.OnceFunc(func() { time.Sleep(stall) })}
	e := must(w.run(t.Context(), t))
	if o := e.Outcome(); o.Components[0].Leader != 4 || len(o.Flags) > 0 || e.Elapsed() < stall {
		t.Errorf("got %+v after %v", o, e.Elapsed())
	}
}

func TestRefusalsOpenNoSocket(t *testing.T) {
	var w watched
	lossy, stray := sim.DefaultConfig(), sim.DefaultConfig()
	lossy.Loss, stray.Kills = 0.1, []sim.Kill{{Node: 9}}
	for want, test := range map[string]struct {
		nodes  int
		config sim.Config
	}{
		"at most 1000 nodes":         {1001, sim.DefaultConfig()},
		"loss can only be simulated": {9, lossy},
		"no node number 9":           {9, stray},
	} {
		_, err := tcp.Run(t.Context(), &w, network(generate.Ring, test.nodes), test.config, nil)
		if err == nil || !strings.Contains(err.Error(), want) || len(w.listeners) > 0 {
			t.Errorf("got %v and %d listeners, want %q", err, len(w.listeners), want)
		}
	}
}
