package gateway_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/scheduling/live"
	"github.com/trustbench/trustbench/scheduling/rules"
	"github.com/trustbench/trustbench/security"
)

func accept(http.ResponseWriter, *http.Request) {}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newQueue(t *testing.T) *gateway.Queue {
	t.Helper()
	queue, err := gateway.NewQueue(live.DefaultConfig(), rules.None())
	must(t, err)
	return queue
}

// posingListener is on loopback, and claims another address.
type posingListener struct {
	net.Listener
	ip string
}

func (l posingListener) Addr() net.Addr { return &net.TCPAddr{IP: net.ParseIP(l.ip)} }

func TestOnlyTheStandardSchemeFacesANetwork(t *testing.T) {
	t.Parallel()
	for _, scheme := range []demo.Scheme{demo.Off, demo.Paper, demo.Standard} {
		for ip, loopback := range map[string]bool{"127.0.0.1": true, "::1": true, "0.0.0.0": false, "::": false, "192.0.2.1": false} {
			guard, err := demo.Protocol{Name: scheme}.NewGuard(security.Config{Keys: new(security.KeySet), Now: time.Now}, demo.Memory{})
			must(t, err)
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			must(t, err)
			server, err := gateway.Start(posingListener{listener, ip}, gateway.Config{
				Guard: guard, Queue: newQueue(t), Handler: http.HandlerFunc(accept), Log: io.Discard,
			})
			if (err == nil) != (loopback || scheme == demo.Standard) {
				t.Errorf("%s on %s: %v", scheme, ip, err)
			}
			if err == nil {
				must(t, server.Close())
			}
		}
	}
}

func TestCloseLetsABegunRequestFinish(t *testing.T) {
	t.Parallel()
	keys := new(security.KeySet)
	key, err := keys.Generate("teller", security.HMACSHA256)
	must(t, err)
	guard, err := security.NewGuard(security.Config{Keys: keys, Window: time.Minute, Store: security.NewMemoryStore(security.MemoryOptions{FreshKeys: true})})
	must(t, err)
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	must(t, err)
	server, err := gateway.Start(listener, gateway.Config{
		Guard: guard, Queue: newQueue(t), Handler: http.HandlerFunc(accept), Log: io.Discard, Drain: time.Minute,
	})
	must(t, err)

	conn, err := net.Dial("tcp", listener.Addr().String())
	must(t, err)
	defer conn.Close()
	request, err := http.NewRequest(http.MethodPost, server.URL()+"/transfer", strings.NewReader("body"))
	must(t, err)
	signed, err := security.Signer{Key: key}.Sign(request)
	must(t, err)
	answers := bufio.NewReader(conn)
	await := func(status int) {
		t.Helper()
		response, err := http.ReadResponse(answers, nil)
		must(t, err)
		defer response.Body.Close()
		if response.StatusCode != status {
			t.Fatalf("status %d, want %d", response.StatusCode, status)
		}
	}
	fmt.Fprintf(conn, "POST /transfer HTTP/1.1\r\nHost: %s\r\nExpect: 100-continue\r\nContent-Length: %d\r\n", listener.Addr(), len(signed.Body))
	must(t, signed.Header.Write(conn))
	fmt.Fprint(conn, "\r\n")
	await(http.StatusContinue)

	closed := make(chan error)
	go func() { closed <- server.Close() }()
	eventually(t, "it drains", func() bool { return health(t, server.URL()) == "503 draining" })
	fmt.Fprint(conn, "body")
	await(http.StatusOK)
	must(t, <-closed)
}
