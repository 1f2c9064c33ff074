package httpcmd_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/security"
)

// shop is a user's service. It shows its count of orders at /state, and takes
// one anywhere else; take returns the status, and whether the order runs.
type shop struct {
	take func(r *http.Request, orders int) (status int, runs bool)

	mu               sync.Mutex
	orders, requests int
}

func (s *shop) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests++
	switch r.URL.Path {
	case "/state":
		fmt.Fprint(w, s.orders)
	case "/ticking":
		fmt.Fprint(w, s.requests)
	case "/constant":
	case security.TimePath:
		http.NotFound(w, r)
	default:
		status, runs := s.take(r, s.orders)
		if runs {
			s.orders++
		}
		w.WriteHeader(status)
	}
}

func takeAll(*http.Request, int) (int, bool) { return http.StatusOK, true }

// takeFirst runs the first order, and answers the later ones as it is told.
func takeFirst(status int, runs bool) func(*http.Request, int) (int, bool) {
	return func(_ *http.Request, orders int) (int, bool) {
		if orders == 0 {
			return http.StatusCreated, true
		}
		return status, runs
	}
}

func host(t *testing.T, service http.Handler) string {
	t.Helper()
	server := httptest.NewServer(service)
	t.Cleanup(server.Close)
	return server.URL
}

// keyFile returns a new key set that holds the key "k", and its file.
func keyFile(t *testing.T) (*security.KeySet, string) {
	t.Helper()
	keys, name := new(security.KeySet), filepath.Join(t.TempDir(), "keys.json")
	_, err := keys.Generate("k", security.HMACSHA256)
	var text strings.Builder
	if err = errors.Join(err, keys.Encode(&text), os.WriteFile(name, []byte(text.String()), 0o600)); err != nil {
		t.Fatal(err)
	}
	return keys, name
}

func guardedBy(t *testing.T, keys *security.KeySet, next http.Handler) http.Handler {
	t.Helper()
	guard, err := security.NewGuard(
		security.Config{Keys: keys, Store: security.NewMemoryStore(security.MemoryOptions{FreshKeys: true})})
	if err != nil {
		t.Fatal(err)
	}
	return guard.Wrap(next)
}

// drilled runs http drill, and returns the drills' names by verdict.
func drilled(t *testing.T, env *action.Env, args ...string) (map[drill.Verdict][]string, error) {
	t.Helper()
	o := commandtest.Run(t.Context(), env, append([]string{"http", "drill"}, args...))
	if o.Err != nil {
		return nil, o.Err
	}
	names := make(map[drill.Verdict][]string)
	for _, outcome := range o.Result.(*httpcmd.DrillReport).Drills {
		names[outcome.Verdict] = append(names[outcome.Verdict], outcome.Name)
	}
	if failed := o.Result.View().Failed; failed != (names[drill.AcceptedAgain] != nil || names[drill.Inconclusive] != nil) {
		t.Errorf("failed is %v for %v", failed, names)
	}
	return names, nil
}

func TestADrillTellsServicesApart(t *testing.T) {
	_, keys := keyFile(t)
	unsigned := []string{drill.Replay, drill.ChangedBody}
	signed := []string{
		drill.Replay, drill.LateReplay, drill.Race, drill.ChangedPath, drill.ChangedQuery, drill.ChangedBody,
		drill.StrippedSignature, drill.OtherKey,
	}
	for name, c := range map[string]struct {
		take     func(*http.Request, int) (int, bool)
		flags    string
		accepted []string
		err      string
	}{
		"replayable":         {take: takeAll, accepted: unsigned},
		"replayable, signed": {take: takeAll, flags: "--key=k", accepted: signed},
		"replayable, probed": {take: takeAll, flags: "--key=k --probe=/state", accepted: signed},
		"replayable later": {
			take: takeAll, flags: "--wait=1ms --only=late-replay", accepted: []string{drill.LateReplay},
		},
		"runs once":          {take: takeFirst(http.StatusConflict, false), flags: "--only=replay --only=race"},
		"idempotent":         {take: takeFirst(http.StatusOK, false), accepted: unsigned},
		"idempotent, probed": {take: takeFirst(http.StatusOK, false), flags: "--key=k --probe=/state", accepted: []string{drill.ChangedBody}},
		"says no but runs, probed": {
			take: takeFirst(http.StatusConflict, true), flags: "--probe=/state", accepted: unsigned,
		},
		"refuses everything": {
			take: func(*http.Request, int) (int, bool) { return http.StatusForbidden, false }, err: "must succeed",
		},
		"redirects to a login": {
			take: func(*http.Request, int) (int, bool) { return http.StatusFound, false }, err: "must succeed",
		},
		"blind probe":    {take: takeAll, flags: "--probe=/constant", err: "did not change"},
		"restless probe": {take: takeAll, flags: "--probe=/ticking", err: "changes by itself"},
		"nothing applies": {
			take: takeAll, flags: "--only=other-key", err: "nothing was sent, since no chosen drill applies",
		},
		"nothing turns out to": {
			take: takeAll, flags: "--only=changed-header", err: "ran, but no chosen drill applies",
		},
	} {
		t.Run(name, func(t *testing.T) {
			args := append(strings.Fields(c.flags), host(t, &shop{take: c.take})+"/order", "-d", "{}", "--yes")
			if strings.Contains(c.flags, "--key") {
				args = append(args, "--keys", keys)
			}
			got, err := drilled(t, newEnv(t), args...)
			if (err != nil) != (c.err != "") || err != nil && !strings.Contains(err.Error(), c.err) {
				t.Fatalf("error %v, want %q", err, c.err)
			}
			if !slices.Equal(got[drill.AcceptedAgain], c.accepted) {
				t.Errorf("got %v, want %v accepted", got, c.accepted)
			}
		})
	}
}

func TestAGuardedServiceRefusesEveryDrill(t *testing.T) {
	keys, file := keyFile(t)
	service := &shop{take: takeAll}
	url := host(t, guardedBy(t, keys, service))
	got, err := drilled(t, newEnv(t), url+"/order?a=b c", "-d", "{}", "--yes",
		"--keys", file, "--key=k", "--probe", url+"/state")
	if err != nil || len(got[drill.Refused]) != 9 || service.orders != 2 { // one copy in the race, and the last honest request
		t.Errorf("%v, %v, with %d orders", got, err, service.orders)
	}
}

func TestADrillAsksFirstAndSignsOnlyWithAKey(t *testing.T) {
	var signatures, leaks atomic.Int32
	service := &shop{take: func(r *http.Request, _ int) (int, bool) {
		signatures.Add(int32(len(r.Header["Signature"])))
		return http.StatusOK, r.Header.Get("Authorization") == "Bearer hush-hush"
	}}
	env, url := newEnv(t), host(t, service)
	elsewhere := host(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		leaks.Add(int32(len(r.Header["Authorization"])))
		service.ServeHTTP(w, r)
	}))
	expect(t, env, "200 OK", "send", url+"/order?token=hush-hush", "-H", "Authorization: Bearer hush-hush", "-d", "{}")
	before := service.requests
	if _, err := drilled(t, env, "--request=1"); err == nil || service.requests != before {
		t.Fatalf("without consent: %v, after %d requests", err, service.requests-before)
	}
	var asked string
	env.Confirm = func(question string) bool { asked = question; return true }
	got, err := drilled(t, env, "--request=1", "--probe", elsewhere+"/state")
	if err != nil || !slices.Contains(got[drill.AcceptedAgain], drill.Replay) {
		t.Fatal(got, err)
	}
	if !strings.Contains(asked, "POST "+url+"/order") || strings.Contains(asked, "hush") {
		t.Errorf("it asked %q", asked)
	}
	if signatures.Load() != 1 || leaks.Load() != 0 {
		t.Errorf("%d signatures, of which send made 1; %d credentials went to the probe's host",
			signatures.Load(), leaks.Load())
	}
}

func TestASandboxDrillsOnlyDemoBanks(t *testing.T) {
	env, url := newEnv(t), host(t, &shop{take: takeAll})
	env.Sockets = action.NoSockets{}
	if got, err := drilled(t, env); err != nil || len(got[drill.Refused]) != len(drill.Common()) {
		t.Error(got, err)
	}
	for _, args := range [][]string{{url, "--yes"}, {"--redis", "redis" + strings.TrimPrefix(url, "http")}} {
		if _, err := drilled(t, env, args...); !errors.Is(err, action.ErrNoSockets) {
			t.Errorf("%q: %v", args, err)
		}
	}
}

func TestTheEmbeddedServerIsDrilledUnderItsOwnScheme(t *testing.T) {
	t.Parallel()
	env := newEnv(t)
	if err := env.Server.SetScheme(demo.Protocol{Name: demo.Paper}); err != nil {
		t.Fatal(err)
	}
	o := commandtest.Run(t.Context(), env, []string{"http", "drill", "/transfer", "-d", bank.ExampleTransfer, "--key=default", "--probe=/accounts",
		"--only=replay", "--only=changed-body", "--only=other-key"})
	if o.Err != nil {
		t.Fatal(o.Err)
	}
	for i, want := range []drill.Verdict{drill.Refused, drill.AcceptedAgain, drill.Refused} {
		if got := o.Result.(*httpcmd.DrillReport).Drills[i]; got.Verdict != want {
			t.Errorf("%s: %s, want %s", got.Name, got.Detail, want)
		}
	}
}
