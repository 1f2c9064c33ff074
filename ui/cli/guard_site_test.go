//go:build linux

package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/demo/bank"
	"github.com/trustbench/trustbench/security"
)

const (
	// siteHost is what all servers of a site answer to. It is never looked up.
	siteHost = "bank.test"
	// siteWindow outlasts any test, so that no replay is refused merely for its age.
	siteWindow = 10 * time.Minute
	// patience bounds every wait, generously enough for a loaded machine.
	patience = time.Minute
	// ran is the outcome of a request that reached the bank and succeeded.
	ran security.Code = "ran"
	// cutOff is the outcome of a request whose connection the server closed.
	cutOff security.Code = "cut off"
)

// onSites runs the cases at once, whatever the number of cores, since they
// mostly wait for a timeout or for a store to vouch for requests again.
func onSites(t *testing.T, tests map[string]func(*site)) {
	var cases sync.WaitGroup
	for name, test := range tests {
		cases.Go(func() { t.Run(name, func(t *testing.T) { test(newSite(t)) }) })
	}
	cases.Wait()
}

// A site is a key and the servers that share it, each a process of its own.
type site struct {
	archive
	key       *security.Key
	transport *http.Transport
}

func newSite(t *testing.T) *site {
	s := &site{archive: newArchive(t), transport: &http.Transport{MaxIdleConnsPerHost: 32, ResponseHeaderTimeout: patience}}
	t.Cleanup(s.transport.CloseIdleConnections)
	var keys security.KeySet
	var err error
	s.key, err = keys.Generate("client", security.HMACSHA256)
	s.must(err)
	var encoded bytes.Buffer
	s.must(keys.Encode(&encoded))
	s.write("keys.json", encoded.String())
	return s
}

// A served is a running `trustbench serve`.
type served struct {
	*site
	cmd     *exec.Cmd
	url     string
	metrics string // their URL, under --metrics
}

// serve starts a server and waits until it is ready.
func (s *site) serve(args ...string) served {
	cmd := s.process("trustbench", append([]string{
		"serve", "--listen", "127.0.0.1:0", "--public-url", "http://" + siteHost, "--keys", "keys.json", "--window", siteWindow.String(),
	}, args...)...)
	// A killed server leaves its bank behind, and a race must not go unseen.
	cmd.Env = append(cmd.Env, "TMPDIR="+s.dir, "GORACE=halt_on_error=1")
	log, err := os.CreateTemp(s.dir, "serve-*.log")
	s.must(err)
	defer log.Close()
	cmd.Stdout, cmd.Stderr = nil, log
	out, err := cmd.StdoutPipe()
	s.must(err)
	s.must(cmd.Start())
	server := served{site: s, cmd: cmd}
	s.Cleanup(func() {
		// The log has a line for each request, so only a failure shows it, and only its end.
		if server.kill(); s.Failed() {
			log := server.log()
			s.Logf("the server's log ends:\n%s", log[max(0, len(log)-8<<10):])
		}
	})
	var ready struct{ URL, Metrics string }
	s.must(json.NewDecoder(out).Decode(&ready))
	server.url, server.metrics = ready.URL, ready.Metrics
	return server
}

// log returns what the server has logged so far.
func (s served) log() string {
	log, err := os.ReadFile(s.cmd.Stderr.(*os.File).Name())
	s.must(err)
	return string(log)
}

func (s served) kill() {
	_ = s.cmd.Process.Kill() // it may have ended already
	_ = s.cmd.Wait()
}

// sign dates a request ahead of the clock by the given time.
func (s *site) sign(method, path string, body io.Reader, ahead time.Duration) *security.SignedRequest {
	r, err := http.NewRequestWithContext(s.Context(), method, "http://"+siteHost+path, body)
	s.must(err)
	signed, err := security.Signer{Key: s.key, Now: func() time.Time { return time.Now().Add(ahead) }}.Sign(r)
	s.must(err)
	return signed
}

// transfer signs a transfer of 1, so that savings count the transfers that ran.
// It is dated as far ahead as is allowed, the hardest case for a store that forgets.
func (s *site) transfer() *security.SignedRequest {
	return s.sign(http.MethodPost, "/transfer", strings.NewReader(`{"from":"checking","to":"savings","amount":1}`), security.MaxAhead)
}

// exchange sends a request to this server, and returns its outcome and answer.
func (s served) exchange(signed *security.SignedRequest) (security.Code, []byte) {
	here := *signed
	here.URL, here.Host = strings.Replace(signed.URL, "http://"+siteHost, s.url, 1), siteHost
	response, err := here.Send(s.Context(), s.transport)
	// On a loaded machine the server may take this client for a slow one, and hang up unread.
	for tries := 1; err != nil && tries < 5; tries++ {
		response, err = here.Send(s.Context(), s.transport)
	}
	if err != nil {
		return cutOff, nil
	}
	defer response.Body.Close()
	return outcomeOf(response)
}

func (s served) send(signed *security.SignedRequest) security.Code {
	outcome, _ := s.exchange(signed)
	return outcome
}

// insist sends what next returns until the store gives a verdict, as a client
// told to retry would. On a loaded machine even a sound Redis can time out.
func (s served) insist(next func() *security.SignedRequest) security.Code {
	outcome := s.send(next())
	for deadline := time.Now().Add(patience); outcome == security.CodeStoreUnavailable && time.Now().Before(deadline); {
		time.Sleep(100 * time.Millisecond)
		outcome = s.send(next())
	}
	return outcome
}

// outcomeOf returns ran, a refusal's code, or else what went wrong.
func outcomeOf(response *http.Response) (security.Code, []byte) {
	body, err := io.ReadAll(response.Body)
	var refusal security.Refusal
	switch {
	case err != nil:
		return cutOff, nil
	case response.StatusCode == http.StatusOK:
		return ran, body
	case response.StatusCode == http.StatusServiceUnavailable && response.Header.Get("Retry-After") == "":
		return "503 without Retry-After", body
	case json.Unmarshal(body, &refusal) != nil:
		return security.Code(fmt.Sprint(response.StatusCode)), body
	}
	return refusal.Code, body
}

func (s served) want(signed *security.SignedRequest, want security.Code) {
	s.Helper()
	if got := s.send(signed); got != want {
		s.Fatalf("got %s, want %s", string(got), string(want))
	}
}

func (s *site) eventually(what string, done func() bool) {
	s.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("never saw %s", what)
		}
	}
}

// savings waits until the server admits a new request, and returns the balance.
func (s served) savings() int {
	s.Helper()
	var balances bank.Balances
	s.eventually("the server in service", func() bool {
		outcome, body := s.exchange(s.sign(http.MethodGet, "/accounts", nil, 0))
		return outcome == ran && json.Unmarshal(body, &balances) == nil
	})
	return int(balances.Savings)
}

func (s *site) wantSavings(want int, servers ...served) {
	s.Helper()
	total := 0
	for _, server := range servers {
		total += server.savings()
	}
	if total != want {
		s.Fatalf("the banks ran %d transfers, want %d", total, want)
	}
}

// A tally counts outcomes.
type tally map[string]int

// atOnce makes n attempts together.
func atOnce(n int, attempt func(i int) security.Code) tally {
	outcomes, start := make(chan security.Code), make(chan struct{})
	for i := range n {
		go func() { <-start; outcomes <- attempt(i) }()
	}
	close(start)
	counts := tally{}
	for range n {
		counts[string(<-outcomes)]++
	}
	return counts
}

func (s *site) wantTally(got, want tally) {
	s.Helper()
	if !maps.Equal(got, want) {
		s.Fatalf("got %v, want %v", got, want)
	}
}
