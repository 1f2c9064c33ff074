package httpcmd_test

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/testenv"
)

// listenHook calls a function as the server begins to listen, which is after it
// has opened its store and before it waits for it.
type listenHook struct {
	action.HostSockets
	call func()
}

func (h listenHook) Listen(ctx context.Context, network, address string) (net.Listener, error) {
	h.call()
	return h.HostSockets.Listen(ctx, network, address)
}

func TestServeOutlastsARedisThatStalls(t *testing.T) {
	for _, moment := range []string{"opening", "waiting"} {
		t.Run(moment, func(t *testing.T) {
			t.Parallel()
			store := testenv.Redis(t)
			admin := redis.NewClient(&redis.Options{Addr: store.Addr})
			defer admin.Close()
			stall := func() { // scripts may write, so they wait for longer than a call may take
				if err := admin.Do(t.Context(), "CLIENT", "PAUSE", 2500, "WRITE").Err(); err != nil {
					t.Error(err)
				}
			}
			env := newEnv(t)
			if moment == "opening" {
				stall()
			} else {
				env.Sockets = listenHook{call: stall}
			}
			url, stop := serve(t, *env, "--redis", store.URL)
			defer stop()
			expect(t, env, "200 OK", "send", url+"/ping")
		})
	}
}

func TestServeTakesRulesAndQueueSettings(t *testing.T) {
	file := filepath.Join(t.TempDir(), "rules.toml")
	if err := os.WriteFile(file, []byte("\ufeff[[session]]\r\nname = 'own'\r\nkey = 'default'\r\nlevel = 1\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	env := newEnv(t)
	url, stop := serve(t, *env, "--rules", file, "--workers", "1", "--capacity",
		"0", "--timeout", "0", "--policy", "strict")
	defer stop()
	expect(t, env, "200 OK", "send", url+"/ping")
}
