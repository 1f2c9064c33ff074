//go:build linux

package cli_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security"
)

func TestGatewayUnderLoad(t *testing.T) {
	onSites(t, map[string]func(*site){
		"flood":                  floodSparesHighLevel,
		"flood under fifo":       floodUnderFIFO,
		"two gateways, a Redis":  copiesReachUpstreamOnce,
		"SIGTERM with work left": sigtermDrains,
	})
}

// An upstream is the user's own service. It counts the transfers that reach it.
type upstream struct {
	url       string
	transfers atomic.Int64
}

// upstream starts a service that calls work before each answer.
func (s *site) upstream(work func(*http.Request)) *upstream {
	u := new(upstream)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // only then does the server notice a client that has gone
		if r.URL.Path == "/transfer" {
			u.transfers.Add(1)
		}
		work(r)
		_, _ = io.WriteString(w, "done")
	}))
	s.Cleanup(server.Close)
	u.url = server.URL
	return u
}

func (s *site) wantTransfers(u *upstream, want int) {
	s.Helper()
	if got := int(u.transfers.Load()); got != want {
		s.Fatalf("%d transfers reached the upstream, want %d", got, want)
	}
}

// newClient adds a key to the site, and returns the site as its holder sees it.
func (s *site) newClient(id string) *site {
	encoded, err := os.ReadFile(s.path("keys.json"))
	s.must(err)
	keys, err := security.ReadKeySet(bytes.NewReader(encoded))
	s.must(err)
	client := *s
	client.key, err = keys.Generate(id, security.HMACSHA256)
	s.must(err)
	var more strings.Builder
	s.must(keys.Encode(&more))
	s.write("keys.json", more.String())
	return &client
}

// flood has another process keep a gateway's queue full, and returns the share
// of a high-level client's transfers that are served meanwhile.
func (s *site) flood(args ...string) float64 {
	const clients, each = 4, 25
	crowd := s.newClient("crowd")
	s.write("rules.toml", "[[session]]\nkey = \"client\"\nlevel = 1\n")
	service := s.upstream(func(*http.Request) { time.Sleep(50 * time.Millisecond) })
	gateway := s.serve(append(args, "--upstream", service.url, "--rules", "rules.toml", "--workers", "4", "--capacity", "16")...)

	load := s.process("trustbench", "http", "load", gateway.url+"/ping", "-H", "Host: "+siteHost,
		"--keys", "keys.json", "--key", "crowd", "--connections", "40", "--duration", patience.String())
	load.Stderr = os.Stderr
	s.must(load.Start())
	defer served{cmd: load}.kill()
	overloaded := func() bool {
		return gateway.send(crowd.sign(http.MethodGet, "/ping", nil, 0)) == security.CodeOverloaded
	}

	s.eventually("the flood fill the queue", overloaded)
	var succeeded atomic.Int64
	ends := atOnce(clients, func(int) security.Code {
		for range each {
			if outcome := gateway.send(s.transfer()); outcome == ran {
				succeeded.Add(1)
			} else if outcome != security.CodeOverloaded {
				return outcome
			}
			time.Sleep(20 * time.Millisecond) // or it would take at once the place that it left
		}
		return "finished"
	})
	s.eventually("the flood outlast the client", overloaded)
	s.wantTally(ends, tally{"finished": clients})
	s.wantTransfers(service, int(succeeded.Load())) // none that was dropped ran
	s.Logf("%d of %d high-level requests were served", succeeded.Load(), clients*each)
	return float64(succeeded.Load()) / (clients * each)
}

func floodSparesHighLevel(s *site) {
	if s.flood() < 0.99 {
		s.Error("want 99% served")
	}
}

// It is the policy that spares the client, and not a feeble flood.
func floodUnderFIFO(s *site) {
	if s.flood("--policy", "fifo") >= 0.99 {
		s.Error("want the flood to crowd the client out")
	}
}

func copiesReachUpstreamOnce(s *site) {
	const requests, copies = 10, 20
	service, store := s.upstream(func(*http.Request) {}), testenv.Redis(s.T)
	args := []string{"--upstream", service.url, "--redis", store.URL}
	gateways := []served{s.serve(args...), s.serve(args...)}
	for range requests {
		transfer := s.transfer()
		got := atOnce(copies, func(i int) security.Code {
			return gateways[i%2].insist(func() *security.SignedRequest { return transfer })
		})
		s.wantTally(got, tally{"ran": 1, "replay": copies - 1})
	}
	s.wantTransfers(service, requests)
}

// When the signal comes, every worker and every place in the queue is taken.
func sigtermDrains(s *site) {
	const workers, places = 2, 3
	release := make(chan struct{})
	service := s.upstream(func(r *http.Request) {
		select {
		case <-release:
		case <-r.Context().Done():
		}
	})
	gateway := s.serve("--upstream", service.url, "--workers", strconv.Itoa(workers), "--capacity", strconv.Itoa(places), "--timeout", "0", "--policy", "fifo")
	outcomes := make(chan security.Code, workers+places+1)
	for range cap(outcomes) {
		go func() { outcomes <- gateway.send(s.transfer()) }()
	}
	if got := <-outcomes; got != security.CodeOverloaded {
		s.Fatalf("the request too many got %s", string(got))
	}

	s.must(gateway.cmd.Process.Signal(syscall.SIGTERM))
	s.eventually("the gateway draining", func() bool {
		_, health := gateway.exchange(s.sign(http.MethodGet, "/.trustbench/health", nil, 0))
		return bytes.Contains(health, []byte("draining"))
	})
	close(release)
	s.wantTally(atOnce(workers+places, func(int) security.Code { return <-outcomes }), tally{"ran": workers + places})
	s.wantTransfers(service, workers+places)
	s.must(gateway.cmd.Wait())
}
