package demo_test

import (
	"context"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security"
)

// signNow signs a transfer of 1 by the server's scheme and clock.
func signNow(t *testing.T, server *demo.Server, key *security.Key, skew time.Duration) *security.SignedRequest {
	t.Helper()
	request, err := http.NewRequest(http.MethodPost, server.Origin()+"/transfer",
		strings.NewReader(`{"from":"checking","to":"savings","amount":1}`))
	must(t, err)
	signed, err := server.Protocol().Sign(request, key, server.Clock().Now().Add(skew))
	must(t, err)
	return signed
}

func status(t *testing.T, server *demo.Server, signed *security.SignedRequest) int {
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
		server := demo.NewServerWithWindow(t.TempDir(), 2*time.Second)
		must(t, server.Trust(key))
		var ran []*security.SignedRequest
		for step := range 40 {
			if signed := signNow(t, server, key, time.Duration(random.IntN(3))*time.Second); status(t, server, signed) == http.StatusOK {
				ran = append(ran, signed)
			}
			switch random.IntN(8) {
			case 0:
				must(t, server.SetScheme(demo.Protocol{Name: demo.Schemes()[random.IntN(2)]}))
				must(t, server.SetScheme(demo.Protocol{Name: demo.Standard}))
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
			server := newServer(t, key)
			if name == "redis" {
				must(t, server.UseRedis(t.Context(), testenv.Redis(t).URL, new(net.Dialer).DialContext))
			}
			must(t, server.Clock().Advance(time.Hour+time.Second/2))
			for scheme, afterRestart := range map[demo.Scheme][2]int{
				demo.Paper: {200, 998}, demo.Standard: {503, 999},
			} {
				must(t, server.SetScheme(demo.Protocol{Name: scheme}))
				must(t, server.ResetBank())
				signed := signNow(t, server, key, 0)
				expect(t, server, signed, 200, 999)
				expect(t, server, signed, 409, 999)
				entries, err := server.Entries(t.Context(), 10)
				must(t, err)
				if len(entries) != 1 ||
					(entries[0].Expires.Sub(server.Clock().Now())-demo.DefaultWindow).Abs() > 10*time.Second {
					t.Errorf("%s: at %v the cache holds %v", scheme, server.Clock().Now(), entries)
				}
				must(t, server.RestartCache(t.Context()))
				expect(t, server, signed, afterRestart[0], int64(afterRestart[1]))
				must(t, server.Clock().Advance(demo.DefaultWindow+time.Second))
				expect(t, server, signed, 401, int64(afterRestart[1]))
			}
		})
	}
}

func TestABadSettingChangesNothing(t *testing.T) {
	t.Parallel()
	server := newServer(t, newKey(t))
	for what, err := range map[string]error{
		"an unknown scheme": server.SetScheme(demo.Protocol{Name: "hawk"}),
		"no window":         server.SetWindow(t.Context(), 0),
		"a step back":       server.Clock().Advance(-time.Second),
		"a leap":            server.Clock().Advance(1<<63 - 1),
	} {
		if err == nil {
			t.Errorf("%s was taken", what)
		}
	}
	if server.Scheme() != demo.Standard || server.Window() != demo.DefaultWindow || server.Clock().Ahead() != 0 {
		t.Errorf("now %s, %v, %v ahead", server.Scheme(), server.Window(), server.Clock().Ahead())
	}
}
