package httpcmd_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/demo/bank"
)

func TestEachEditFailsItsOwnCheck(t *testing.T) {
	t.Parallel()
	env := newEnv(t)
	expect(t, env, "200 OK", "send", "/transfer", "-d", bank.ExampleTransfer)
	expect(t, env, "401 bad-digest", "replay", "-d", strings.Replace(bank.ExampleTransfer, "10", "900", 1))
	expect(t, env, "401 bad-digest", "replay", "2")
	expect(t, env, "401 bad-signature", "replay", "-X", "put")
	expect(t, env, "401 bad-signature", "replay", "--url", "/accounts")
	expect(t, env, "401 bad-signature", "replay", "-H", "Content-Type: text/plain")
	expect(t, env, "401 wrong-host", "replay", "-H", "Host: other.example")
	expect(t, env, "401 missing-signature", "replay", "-H", "Signature:", "-H", "Signature-Input:")
	expect(t, env, "409 replay", "replay", "-H", "X-Unsigned: 1")
	expect(t, env, "409 replay", "replay", "--after", "1m")
	if last := expect(t, env, "401 stale", "replay", "--after", "2m"); last.After.Checking != 990 {
		t.Errorf("checking holds %d, want 990", last.After.Checking)
	}
	expect(t, env, "200 OK", "send", "/ping")
}

func TestAnImportSendsNothingUntilItIsReplayedByNumber(t *testing.T) {
	t.Parallel()
	received := make(chan string, 2)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		user, password, _ := r.BasicAuth()
		received <- fmt.Sprint(r.Method, r.RequestURI, r.Host, user, password, string(body))
	}))
	defer server.Close()
	env := newEnv(t)
	line := "curl ann:pw@" + server.Listener.Addr().String() + "/a -H Host:h -H Content-Length:99 -d b"
	if err := commandtest.Run(t.Context(), env, []string{"http", "import", "--curl", line}).Err; err != nil {
		t.Fatal(err)
	}
	if err := commandtest.Run(t.Context(), env, []string{"http", "replay"}).Err; err == nil || len(received) > 0 {
		t.Fatalf("the import was sent without its number: %v", err)
	}
	expect(t, env, "200 OK", "replay", "1")
	if got := <-received; got != "POST/ahannpwb" {
		t.Errorf("the server got %s", got)
	}
}

func TestAnImportedDraftAsksForNoCompression(t *testing.T) {
	const line = "curl localhost -H 'Accept-Encoding: br' -b a=1 -b 'b=2;'"
	entry := commandtest.Run(t.Context(), newEnv(t), []string{"http", "import", "--curl", line}).Result.(*httpcmd.Imported).Stored[0]
	if drafted := strings.Join(entry.Draft.Headers, "|"); drafted != "Cookie: a=1;b=2" ||
		entry.Signed.Header.Get("Accept-Encoding") != "br" {
		t.Errorf("the draft has %s, and the copy for a replay %v", drafted, entry.Signed.Header)
	}
}
