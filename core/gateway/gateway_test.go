package gateway_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/core/gateway/bank"
	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newKey(t *testing.T) *security.Key {
	t.Helper()
	key, err := security.GenerateKey("teller", security.HMACSHA256)
	must(t, err)
	return key
}

func newEmbedded(t *testing.T, key *security.Key) *gateway.Embedded {
	t.Helper()
	server := gateway.NewEmbedded(t.TempDir())
	t.Cleanup(func() { must(t, server.Close()) })
	must(t, server.Trust(key))
	return server
}

func signTransfer(t *testing.T, origin string, key *security.Key) *security.SignedRequest {
	t.Helper()
	request, err := http.NewRequest(http.MethodPost, origin+"/transfer", strings.NewReader(bank.ExampleTransfer))
	must(t, err)
	signed, err := security.Signer{Key: key}.Sign(request)
	must(t, err)
	return signed
}

// expect sends a request, and requires its status and what checking then holds.
func expect(t *testing.T, server *gateway.Embedded, signed *security.SignedRequest, status int, checking int64) {
	t.Helper()
	var got int
	seen, err := server.Observe(t.Context(), func(ctx context.Context) error {
		response, err := signed.Send(ctx, &http.Transport{DialContext: server.Dial, DisableKeepAlives: true})
		if err != nil {
			return err
		}
		got = response.StatusCode
		return response.Body.Close()
	})
	must(t, err)
	if got != status || seen.After.Checking != checking || (seen.Trace.Refusal == nil) != (status == http.StatusOK) {
		t.Fatalf("status %d (%v) left %d in checking; want %d and %d", got, seen.Trace.Refusal, seen.After.Checking, status, checking)
	}
}

func TestARequestRunsOnceWhereverTheNoncesMove(t *testing.T) {
	t.Parallel()
	key, redis, dial := newKey(t), testenv.Redis(t), new(net.Dialer).DialContext
	// A Redis that has been up for a while would vouch for a request it never saw.
	must(t, newEmbedded(t, key).UseRedis(t.Context(), redis.URL, dial))

	server := newEmbedded(t, key)
	inMemory := signTransfer(t, server.Origin(), key)
	expect(t, server, inMemory, 200, 990)
	expect(t, server, inMemory, 409, 990)

	must(t, server.UseRedis(t.Context(), redis.URL, dial))
	inRedis := signTransfer(t, server.Origin(), key)
	expect(t, server, inRedis, 200, 980)
	expect(t, server, inRedis, 409, 980)
	expect(t, server, inMemory, 503, 980)

	redis.Stop()
	expect(t, server, signTransfer(t, server.Origin(), key), 503, 980)

	must(t, server.UseMemory(t.Context()))
	expect(t, server, inRedis, 503, 980)
	expect(t, server, signTransfer(t, server.Origin(), key), 200, 970)

	if err := server.UseRedis(t.Context(), redis.URL, dial); err == nil || server.UsesRedis() {
		t.Fatalf("switching to a stopped Redis gave %v", err)
	}
	expect(t, server, signTransfer(t, server.Origin(), key), 200, 960)
}

func TestNoRequestCrossesIntoAnotherSitting(t *testing.T) {
	t.Parallel()
	key := newKey(t)
	earlier, later := newEmbedded(t, key), newEmbedded(t, key)
	signed := signTransfer(t, earlier.Origin(), key)
	expect(t, earlier, signed, 200, 990)
	expect(t, later, signed, 401, 1000)
}

func TestEmbeddedTouchesTheDiskOnlyWhileItRuns(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	entries := func(want int) {
		t.Helper()
		if got, _ := os.ReadDir(dir); len(got) != want {
			t.Fatalf("the folder holds %v, want %d entries", got, want)
		}
	}
	server, key := gateway.NewEmbedded(dir), newKey(t)
	must(t, server.Trust(key))
	entries(0)
	expect(t, server, signTransfer(t, server.Origin(), key), 200, 990)
	entries(1)
	must(t, server.Close())
	if _, err := server.Dial(t.Context(), "", ""); err == nil {
		t.Error("a closed server started again")
	}
	entries(0)
}

func TestCloseLetsABegunRequestFinish(t *testing.T) {
	t.Parallel()
	keys, key := new(security.KeySet), newKey(t)
	must(t, keys.Add(key))
	guard, err := security.NewGuard(security.Config{Keys: keys, Window: time.Minute, Store: security.NewMemoryStore(security.MemoryOptions{FreshKeys: true})})
	must(t, err)
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	must(t, err)
	server, err := gateway.Start(listener, gateway.Config{Guard: guard, Queue: newQueue(t), Dir: t.TempDir(), Now: time.Now, Log: io.Discard, Drain: time.Minute})
	must(t, err)

	conn, err := net.Dial("tcp", listener.Addr().String())
	must(t, err)
	defer conn.Close()
	signed, answers := signTransfer(t, server.URL(), key), bufio.NewReader(conn)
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
	fmt.Fprint(conn, bank.ExampleTransfer)
	await(http.StatusOK)
	must(t, <-closed)
}
