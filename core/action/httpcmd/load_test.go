package httpcmd_test

import (
	"context"
	"encoding/pem"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/demo"
)

func loaded(t *testing.T, env *action.Env, args ...string) *httpcmd.LoadReport {
	t.Helper()
	o := commandtest.Run(t.Context(), env,
		append([]string{"http", "load", "--connections=3", "--duration=150ms"}, args...))
	if o.Err != nil {
		t.Fatal(o.Err)
	}
	return o.Result.(*httpcmd.LoadReport)
}

func TestLoadCountsWhatAGuardedServerRan(t *testing.T) {
	keys, file := keyFile(t)
	var ran, connections atomic.Int64
	server := httptest.NewUnstartedServer(guardedBy(t, keys, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); string(body) == "{}" {
			ran.Add(1)
		}
		w.WriteHeader(http.StatusEarlyHints)
		w.WriteHeader(http.StatusAccepted)
		w.(http.Flusher).Flush()  // so that the body is chunked
		io.WriteString(w, "done") //nolint:errcheck // the client counts a failure
	})))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.StartTLS()
	defer server.Close()
	authority := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	report := loaded(t, newEnv(t), server.URL, "-d", "{}", "--keys", file, "--cacert", authority)
	if n := int(ran.Load()); n < 3 || report.Requests != n ||
		report.Statuses[http.StatusAccepted] != n || report.View().Failed {
		t.Errorf("the server ran %d; the report is %+v", n, report)
	}
	if n := connections.Load(); n != 4 {
		t.Errorf("%d connections, want 3 and one to ask the time", n)
	}
}

func TestLoadCountsRefusalsAndBrokenConnections(t *testing.T) {
	var requests atomic.Int64
	url := host(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) == 2 { // the first asks the time
			panic(http.ErrAbortHandler)
		}
		w.Header().Set("Connection", "close")
		w.WriteHeader(http.StatusServiceUnavailable)
	}))
	report := loaded(t, newEnv(t), url)
	if report.Errors != 1 || report.Statuses[http.StatusServiceUnavailable] != int(requests.Load())-2 ||
		!report.View().Failed {
		t.Errorf("the server saw %d; the report is %+v", requests.Load(), report)
	}
}

func TestLoadFollowsTheEmbeddedServersScheme(t *testing.T) {
	env := newEnv(t)
	env.Sockets = action.NoSockets{}
	for _, scheme := range []demo.Scheme{demo.Off, demo.Paper, demo.Standard} {
		if err := env.Server.SetScheme(demo.Protocol{Name: scheme}); err != nil {
			t.Fatal(err)
		}
		if report := loaded(t, env, "/ping"); report.Statuses[http.StatusOK] != report.Requests {
			t.Errorf("%s: %+v", scheme, report)
		}
	}
}

func TestLoadStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	url := host(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/stuck" {
			cancel()
			<-r.Context().Done()
		}
	}))
	if o := commandtest.Run(ctx, newEnv(t), []string{"http", "load", url + "/stuck", "--duration=1h"}); !errors.Is(o.Err, context.Canceled) {
		t.Error(o.Err)
	}
}

// deadSockets counts the attempts to connect, and opens nothing.
type deadSockets struct {
	action.NoSockets
	dials *atomic.Int64
}

func (s deadSockets) Dial(context.Context, string, string) (net.Conn, error) {
	s.dials.Add(1)
	return nil, errors.New("no network in this test")
}

func TestLoadAsksBeforeItLeavesLoopback(t *testing.T) {
	for _, c := range []struct {
		url, flag           string
		agree, asks, dialed bool
	}{
		{"http://service.invalid/", "", false, true, false},
		{"http://localhost.invalid/", "", false, true, false},
		{"http://127.0.0.1.invalid/", "", false, true, false},
		{"http://service.invalid/", "-HHost: localhost", false, true, false},
		{"http://service.invalid/", "", true, true, true},
		{"http://service.invalid/", "--yes", false, false, true},
		{"http://localhost/", "", false, false, true},
		{"http://[::1]/", "", false, false, true},
	} {
		env, sockets, asked := newEnv(t), deadSockets{dials: new(atomic.Int64)}, false
		env.Sockets, env.Confirm = sockets, func(string) bool { asked = true; return c.agree }
		args := []string{"http", "load", c.url}
		if c.flag != "" {
			args = append(args, c.flag)
		}
		if o := commandtest.Run(t.Context(), env, args); o.Err == nil || asked != c.asks ||
			(sockets.dials.Load() > 0) != c.dialed {
			t.Errorf("%+v: asked %v, dialled %d times: %v", c, asked, sockets.dials.Load(), o.Err)
		}
	}
}
