package httpcmd_test

import (
	"bufio"
	"context"
	"encoding/json"
	"encoding/pem"
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/core/workspace"
	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security"
)

func newEnv(t *testing.T) *action.Env {
	t.Helper()
	ws, err := workspace.At(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	env := action.NewEnv(ws)
	t.Cleanup(func() { env.Close() })
	return env
}

// expect runs an http command, and requires the outcome of its last response.
func expect(t *testing.T, env *action.Env, outcome string, args ...string) httpcmd.Response {
	t.Helper()
	o := commandtest.Run(t.Context(), env, append([]string{"http"}, args...))
	if o.Err != nil {
		t.Fatalf("http %q: %v", args, o.Err)
	}
	responses := o.Result.(*httpcmd.Delivery).Responses
	last := responses[len(responses)-1]
	if last.Outcome() != outcome {
		t.Fatalf("http %q: %s; want %s", args, last.Sentence(), outcome)
	}
	return last
}

// serve runs the command until stop is called or the test ends, and returns its URL.
func serve(t *testing.T, env action.Env, flags ...string) (url string, stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	reader, writer := io.Pipe()
	env.Out = writer
	go func() {
		writer.CloseWithError(
			commandtest.Run(ctx, &env, append([]string{"serve", "--listen=127.0.0.1:0"}, flags...)).Err)
	}()
	out := bufio.NewReader(reader)
	line, err := out.ReadBytes('\n')
	var ready struct{ URL string }
	if err = errors.Join(err, json.Unmarshal(line, &ready)); err != nil {
		t.Fatal(err)
	}
	stop = func() {
		cancel()
		if more, err := io.ReadAll(out); err != nil || len(more) > 0 {
			t.Errorf("serve went on to print %q, and ended with %v", more, err)
		}
	}
	t.Cleanup(stop)
	return ready.URL, stop
}

func TestReplayIsRefusedAndMovesNoMoney(t *testing.T) {
	t.Parallel()
	env := newEnv(t)
	expect(t, env, "200 OK", "send", "/transfer", "-d", bank.ExampleTransfer)
	expect(t, env, "200 OK", "send", "/transfer", "-d", bank.ExampleTransfer)
	expect(t, env, "409 replay", "replay")
	replay := expect(t, env, "409 replay", "replay", "1")
	if want := (bank.Balances{Checking: 980, Savings: 20}); replay.Before != want || replay.After != want {
		t.Errorf("balances went from %+v to %+v, want %+v throughout", replay.Before, replay.After, want)
	}
	for _, number := range []string{"0", "3"} {
		if err := commandtest.Run(t.Context(), env, []string{"http", "replay", number}).Err; err == nil {
			t.Errorf("request %s was replayed, though it does not exist", number)
		}
	}
}

func TestServeAndSendNeedNoSetUp(t *testing.T) {
	t.Parallel()
	env := newEnv(t)
	url, stop := serve(t, *env)
	expect(t, env, "409 replay", "send", url+"/transfer", "-d", bank.ExampleTransfer, "--repeat=2")
	if body := expect(t, env, "200 OK", "send", url+"/accounts").Body; body != `{"checking":990,"savings":10}`+"\n" {
		t.Errorf("accounts = %s", body)
	}
	expect(t, env, "401 stale", "send", url+"/ping", "--skew=-15s")
	expect(t, newEnv(t), "401 bad-signature", "send", url+"/ping")
	if info, err := os.Stat(filepath.Join(env.Workspace.Dir(), "http-keys.json")); err != nil {
		t.Error(err)
	} else if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the keys have mode %v", info.Mode())
	}

	// A restarted server has forgotten the nonce, and must not run the request again.
	stop()
	url, _ = serve(t, *env, "--listen="+strings.TrimPrefix(url, "http://"), "--window=1m")
	expect(t, env, "503 store-unavailable", "replay", "1")
	expect(t, env, "200 OK", "send", url+"/ping")
}

func TestServersThatShareRedisRunARequestOnce(t *testing.T) {
	t.Parallel()
	env := newEnv(t)
	flags := []string{"--redis", testenv.Redis(t).URL, "--public-url=http://bank.example", "--window=1m"}
	first, _ := serve(t, *env, flags...)
	second, _ := serve(t, *env, flags...)
	expect(t, env, "401 wrong-host", "send", first+"/ping")
	expect(t, env, "200 OK", "send", first+"/transfer", "-d", bank.ExampleTransfer, "-H", "Host: bank.example")

	expect(t, env, "409 replay", "replay", "--url", second+"/transfer")
}

func TestEveryCopyIsTheSameOnTheWire(t *testing.T) {
	t.Parallel()
	received := make(chan string, 3)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != security.TimePath {
			dump, _ := httputil.DumpRequest(r, true)
			received <- string(dump)
		}
		http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
	}))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	env, authority := newEnv(t), filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := commandtest.Run(t.Context(), env, []string{"http", "send", server.URL}).Err; err == nil ||
		!strings.Contains(view.Explain(err, view.Terminal), "--cacert") {
		t.Fatalf("an unknown authority gave %v", err)
	}

	const redirect = "307 Temporary Redirect"
	expect(t, env, redirect, "send", server.URL+"/a%2Fb?x=1&x=",
		"-d", "[1]", "-H", "Accept: a, b", "--cacert", authority, "--repeat=2")
	expect(t, env, redirect, "replay")
	original := <-received
	for _, want := range []string{"POST /a%2Fb?x=1&x= HTTP/1.1", "Accept: a, b", "Content-Type: application/json", "Signature-Input: ", "\r\n\r\n[1]"} {
		if !strings.Contains(original, want) {
			t.Errorf("the request lacks %q:\n%s", want, original)
		}
	}
	for range 2 {
		if again := <-received; again != original {
			t.Errorf("a copy was\n%s\nand the original\n%s", again, original)
		}
	}
}

func TestASandboxReachesOnlyItsOwnServer(t *testing.T) {
	t.Parallel()
	outside := httptest.NewServer(
		http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the sandbox was left") }))
	defer outside.Close()
	env := newEnv(t)
	env.Sockets = action.NoSockets{}
	for _, args := range [][]string{
		{"http", "send", outside.URL}, {"serve", "--redis=redis://" + outside.Listener.Addr().String()},
	} {
		if err := commandtest.Run(t.Context(), env, args).Err; !errors.Is(err, action.ErrNoSockets) {
			t.Errorf("%q gave %v", args, err)
		}
	}
	expect(t, env, "404 not-found", "send", strings.TrimPrefix(outside.URL, "http:"))
	expect(t, env, "200 OK", "send", "/ping")
}

func TestKeysMadeAtOnceAreAllKept(t *testing.T) {
	t.Parallel()
	env, file := newEnv(t), filepath.Join(t.TempDir(), "keys.json")
	var group sync.WaitGroup
	for id := range strings.SplitSeq("abcdefgh", "") {
		group.Go(func() { commandtest.Run(t.Context(), env, []string{"http", "keygen", id, "--keys", file}) })
	}
	group.Wait()
	if ids, err := httpcmd.SigningKeys(env, file); len(ids) != 8 {
		t.Errorf("the set holds %q, %v; want 8 keys", ids, err)
	}
}

func FuzzAcceptedHeadersStayOneLineEach(f *testing.F) {
	f.Add("Accept: a, b")
	f.Add("X-Note: one\r\nX-Other: two")
	f.Fuzz(func(t *testing.T, line string) {
		headers, _ := httpcmd.ParseHeaders([]string{line})
		for _, header := range headers {
			if strings.ContainsAny(header.Name+header.Value, "\r\n\x00") {
				t.Fatalf("%q became %q", line, header)
			}
		}
	})
}
