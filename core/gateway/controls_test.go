package gateway_test

import (
	"context"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security"
)

// signNow signs a transfer of 1 by the server's scheme and clock.
func signNow(t *testing.T, server *gateway.Embedded, key *security.Key, skew time.Duration) *security.SignedRequest {
	t.Helper()
	request, err := http.NewRequest(http.MethodPost, server.Origin()+"/transfer", strings.NewReader(`{"from":"checking","to":"savings","amount":1}`))
	must(t, err)
	signed, err := server.Scheme().Sign(request, key, server.Clock().Now().Add(skew))
	must(t, err)
	return signed
}

func status(t *testing.T, server *gateway.Embedded, signed *security.SignedRequest) int {
	t.Helper()
	response, err := signed.Send(t.Context(), &http.Transport{DialContext: server.Dial, DisableKeepAlives: true})
	must(t, err)
	defer response.Body.Close()
	return response.StatusCode
}

// TestNoControlLetsAStandardRequestRunAgain works the controls at random, and
// after each replays the latest requests that ran.
func TestNoControlLetsAStandardRequestRunAgain(t *testing.T) {
	t.Parallel()
	impatient, cancel := context.WithCancel(t.Context()) // the moment before a store is ready is the risky one
	cancel()
	for seed := range uint64(8) {
		random, key := rand.New(rand.NewPCG(seed, 0)), newKey(t)
		server := gateway.NewEmbeddedWithWindow(t.TempDir(), 2*time.Second)
		must(t, server.Trust(key))
		var ran []*security.SignedRequest
		for step := range 40 {
			if signed := signNow(t, server, key, time.Duration(random.IntN(3))*time.Second); status(t, server, signed) == http.StatusOK {
				ran = append(ran, signed)
			}
			switch random.IntN(8) {
			case 0:
				must(t, server.SetScheme(gateway.Schemes()[random.IntN(2)]))
				must(t, server.SetScheme(gateway.Standard))
			case 1, 2:
				_ = server.SetWindow(impatient, time.Duration(1+random.IntN(step+1))*time.Second)
			case 3:
				must(t, server.RestartCache(t.Context()))
			case 4:
				must(t, server.ResetBank())
			default:
				must(t, server.Clock().Advance(time.Duration(random.Int64N(int64(6*time.Second)))))
			}
			for _, signed := range ran[max(0, len(ran)-5):] {
				if status(t, server, signed) == http.StatusOK {
					t.Fatalf("seed %d: a request ran again after step %d", seed, step)
				}
			}
		}
		if len(ran) < 10 {
			t.Errorf("seed %d: only %d honest requests ran", seed, len(ran))
		}
		must(t, server.Close())
	}
}

func TestControlsWorkWithEitherCache(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"memory", "redis"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			key := newKey(t)
			server := newEmbedded(t, key)
			if name == "redis" {
				must(t, server.UseRedis(t.Context(), testenv.Redis(t).URL, new(net.Dialer).DialContext))
			}
			must(t, server.Clock().Advance(time.Hour+time.Second/2))
			for scheme, afterRestart := range map[gateway.Scheme][2]int{gateway.Paper: {200, 998}, gateway.Standard: {503, 999}} {
				must(t, server.SetScheme(scheme))
				must(t, server.ResetBank())
				signed := signNow(t, server, key, 0)
				expect(t, server, signed, 200, 999)
				expect(t, server, signed, 409, 999)
				entries, err := server.Entries(t.Context(), 10)
				must(t, err)
				if len(entries) != 1 || (entries[0].Expires.Sub(server.Clock().Now())-gateway.EmbeddedWindow).Abs() > 10*time.Second {
					t.Errorf("%s: at %v the cache holds %v", scheme, server.Clock().Now(), entries)
				}
				must(t, server.RestartCache(t.Context()))
				expect(t, server, signed, afterRestart[0], int64(afterRestart[1]))
				must(t, server.Clock().Advance(gateway.EmbeddedWindow+time.Second))
				expect(t, server, signed, 401, int64(afterRestart[1]))
			}
		})
	}
}

func TestABadSettingChangesNothing(t *testing.T) {
	t.Parallel()
	server := newEmbedded(t, newKey(t))
	for what, err := range map[string]error{
		"an unknown scheme": server.SetScheme("hawk"),
		"no window":         server.SetWindow(t.Context(), 0),
		"a step back":       server.Clock().Advance(-time.Second),
		"a leap":            server.Clock().Advance(1<<63 - 1),
	} {
		if err == nil {
			t.Errorf("%s was taken", what)
		}
	}
	if server.Scheme() != gateway.Standard || server.Window() != gateway.EmbeddedWindow || server.Clock().Ahead() != 0 {
		t.Errorf("now %s, %v, %v ahead", server.Scheme(), server.Window(), server.Clock().Ahead())
	}
}

// posingListener is on loopback, and claims another address.
type posingListener struct {
	net.Listener
	ip string
}

func (l posingListener) Addr() net.Addr { return &net.TCPAddr{IP: net.ParseIP(l.ip)} }

func TestOnlyTheStandardSchemeFacesANetwork(t *testing.T) {
	t.Parallel()
	for _, scheme := range gateway.Schemes() {
		for ip, loopback := range map[string]bool{"127.0.0.1": true, "::1": true, "0.0.0.0": false, "::": false, "192.0.2.1": false} {
			guard, err := scheme.NewGuard(security.Config{Keys: new(security.KeySet), Now: time.Now}, nil)
			must(t, err)
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			must(t, err)
			server, err := gateway.Start(posingListener{listener, ip}, gateway.Config{Guard: guard, Queue: newQueue(t), Dir: t.TempDir(), Now: time.Now, Log: io.Discard})
			if (err == nil) != (loopback || scheme == gateway.Standard) {
				t.Errorf("%s on %s: %v", scheme, ip, err)
			}
			if err == nil {
				must(t, server.Close())
			}
		}
	}
}
