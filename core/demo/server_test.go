package demo_test

import (
	"context"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/demo/bank"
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

func newServer(t *testing.T, key *security.Key) *demo.Server {
	t.Helper()
	server := demo.NewServer(t.TempDir())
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
func expect(t *testing.T, server *demo.Server, signed *security.SignedRequest, status int, checking int64) {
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
		t.Fatalf("status %d (%v) left %d in checking; want %d and %d",
			got, seen.Trace.Refusal, seen.After.Checking, status, checking)
	}
}

func TestARequestRunsOnceWhereverTheNoncesMove(t *testing.T) {
	t.Parallel()
	key, redis, dial := newKey(t), testenv.Redis(t), new(net.Dialer).DialContext
	// A Redis that has been up for a while would vouch for a request it never saw.
	must(t, newServer(t, key).UseRedis(t.Context(), redis.URL, dial))

	server := newServer(t, key)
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

func TestNoRequestCrossesIntoAnotherServer(t *testing.T) {
	t.Parallel()
	key := newKey(t)
	earlier, later := newServer(t, key), newServer(t, key)
	signed := signTransfer(t, earlier.Origin(), key)
	expect(t, earlier, signed, 200, 990)
	expect(t, later, signed, 401, 1000)
}

func TestTheServerTouchesTheDiskOnlyWhileItRuns(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	entries := func(want int) {
		t.Helper()
		if got, _ := os.ReadDir(dir); len(got) != want {
			t.Fatalf("the folder holds %v, want %d entries", got, want)
		}
	}
	server, key := demo.NewServer(dir), newKey(t)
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
