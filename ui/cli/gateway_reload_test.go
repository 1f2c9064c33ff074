//go:build linux

package cli_test

import (
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security"
)

func TestOperatingTheGateway(t *testing.T) {
	t.Parallel()
	onSites(t, map[string]func(*site){
		"100 reloads under load": reloadsDropNothing,
		"rotation":               keysAreRotatedAndRevoked,
		"bad files":              badFilesLeaveTheOldInForce,
		"secrets":                noSecretIsLoggedOrCounted,
		"nginx":                  nginxRunsTheRecipe,
		"Prometheus":             prometheusAcceptsTheManual,
	})
}

// ruleFor returns rules that give transfers a class of that name.
func ruleFor(class string) string {
	return fmt.Sprintf("[[content]]\nname = %q\npath = '/transfer'\nlevel = 1\n", class)
}

// serveAllFiles starts a gateway that has keys, rules and a certificate to reload.
func (s *site) serveAllFiles(first certificate, flags ...string) served {
	s.install(first)
	s.write("rules.toml", ruleFor("first"))
	return s.serve(append(flags,
		"--metrics", "0", "--rules", "rules.toml", "--tls-cert", "chain.pem", "--tls-key", "key.pem")...)
}

// wantSerial requires the certificate that a new connection is shown.
func (s served) wantSerial(want int) {
	s.Helper()
	conn, err := tls.Dial("tcp", strings.TrimPrefix(s.url, "https://"), s.transport.TLSClientConfig)
	s.must(err)
	defer conn.Close()
	if got := conn.ConnectionState().PeerCertificates[0].SerialNumber; got.Int64() != int64(want) {
		s.Errorf("the gateway shows certificate %d, want %d", got, want)
	}
}

func reloadsDropNothing(s *site) {
	const reloads, clients = 100, 6
	var certificates []certificate
	for serial := range reloads + 1 {
		certificates = append(certificates, s.newCertificate(serial, time.Hour))
	}
	s.trust(certificates...)
	service := s.upstream(func(*http.Request) { time.Sleep(2 * time.Millisecond) })
	gateway := s.serveAllFiles(certificates[0], "--upstream", service.url, "--workers", "1", "--timeout", "0")
	first := s.transfer()
	gateway.want(first, ran)

	var load sync.WaitGroup
	var sent atomic.Int64
	var done atomic.Bool
	finish := func() { done.Store(true); load.Wait() }
	defer finish()
	for client := range clients {
		via := s.transport.Clone()
		via.DisableKeepAlives = client == 0 // so that handshakes meet reloads too
		load.Go(func() {
			defer via.CloseIdleConnections()
			for ; !done.Load(); sent.Add(1) {
				if outcome := gateway.sendOnce(s.transfer(), via); outcome != ran {
					s.Errorf("a request got %s", string(outcome))
				}
			}
		})
	}
	var newest *site
	for n := 1; n <= reloads; n++ {
		for sent.Load() < int64(n) { // the load goes on throughout
			time.Sleep(time.Millisecond)
		}
		newest = s.newClient(fmt.Sprint("client-", n))
		s.write("rules.toml", ruleFor(fmt.Sprint("class-", n)))
		s.install(certificates[n])
		gateway.reload("certificate", "ok") // which is read last
	}
	finish()

	gateway.want(newest.transfer(), ran)
	gateway.want(first, security.CodeReplay)
	gateway.wantSerial(reloads)
	s.wantTransfers(service, int(sent.Load())+2)
	if gateway.metric(`trustbench_requests_total{class="class-100",outcome="served"}`) == 0 {
		s.Error("the last rules are not in force")
	}
	if classes := strings.Count(gateway.scrape(), "\ntrustbench_wait_seconds_count"); classes > 2+clients {
		s.Errorf("%d classes have histograms", classes)
	}
	s.Logf("%d requests ran through %d reloads", sent.Load(), reloads)
}

func keysAreRotatedAndRevoked(s *site) {
	gateway := s.serve("--metrics", "0")
	keys := func(args ...string) {
		s.Helper()
		s.must(s.process("trustbench", append(append([]string{"http"}, args...), "--keys", "keys.json")...).Run())
	}
	next := s.newClient("next")
	gateway.want(next.transfer(), security.CodeUnknownKey)
	gateway.reload("keys", "ok")
	gateway.want(next.transfer(), ran)
	spent := s.transfer()
	gateway.want(spent, ran)

	both := s.read("keys.json")
	keys("keys", "revoke", "client")
	gateway.reload("keys", "ok")
	gateway.want(s.transfer(), security.CodeUnknownKey)
	gateway.want(next.transfer(), ran)

	keys("keys", "revoke", "next")
	gateway.reload("keys", "ok")
	gateway.want(next.transfer(), security.CodeUnknownKey)
	gateway.awaitLine("no key is in force")

	s.write("keys.json", "\ufeff"+strings.ReplaceAll(both, "\n", "\r\n"))
	gateway.reload("keys", "ok")
	gateway.want(spent, security.CodeReplay)
	s.wantSavings(3, gateway)
}

func badFilesLeaveTheOldInForce(s *site) {
	good, other := s.newCertificate(1, time.Hour), s.newCertificate(2, time.Hour)
	s.trust(good, other)
	gateway := s.serveAllFiles(good)
	keys := s.read("keys.json")
	content := func(name, text string) func() { return func() { s.write(name, text) } }
	chain := func(tail string) func() {
		return func() { s.install(certificate{chain: other.chain + tail, key: other.key}) }
	}
	served := 0.0
	for _, c := range []struct {
		file, cause string
		spoil       func()
	}{
		{"keys", "keys.json: the file is empty", content("keys.json", "")},
		{"keys", "the key set is not valid JSON", content("keys.json", keys[:len(keys)/2])},
		{"keys", "must be a JSON object", content("keys.json", "{}")},
		{"keys", "no such file", func() { s.must(os.Remove(s.path("keys.json"))) }},
		{"keys", "only a regular file", func() {
			s.must(os.Remove(s.path("keys.json")))
			s.must(syscall.Mkfifo(s.path("keys.json"), 0o600))
		}},
		{"rules", "rules.toml: the file is empty", content("rules.toml", "")},
		{"rules", "line 2: the rules are not valid TOML", content("rules.toml", ruleFor("second")[:24])},
		{"rules", "has no level", content("rules.toml", strings.TrimSuffix(ruleFor("second"), "level = 1\n"))},
		{"certificate", "key.pem: the file is empty", content("key.pem", "")},
		{"certificate", "is not the key of", content("chain.pem", other.chain)},
		{"certificate", "cut short", chain(good.chain[:200])},
		{"certificate", "cut short", chain(good.chain[:7])},
		{"certificate", "expired on", func() { s.install(s.newCertificate(3, -time.Hour)) }},
	} {
		c.spoil()
		if c.file == "certificate" { // which is read last
			gateway.reload("certificate", "failed")
		} else {
			gateway.reload("certificate", "ok")
		}
		if line := gateway.awaitLine(c.cause); line.Msg != "reload failed" || line.File != c.file {
			s.Errorf("%s was logged as %+v", c.cause, line)
		}
		gateway.want(s.transfer(), ran)
		gateway.wantSerial(1)
		if served++; gateway.metric(`trustbench_requests_total{class="first",outcome="served"}`) != served {
			s.Errorf("after %s the first rules are not in force", c.cause)
		}
		_ = os.Remove(s.path("keys.json")) // it may be a pipe, or gone
		s.write("keys.json", keys)
		s.write("rules.toml", ruleFor("first"))
		s.install(good)
	}

	s.write("rules.toml", "[")
	s.write("keys.json", `{"keys": []}`)
	s.install(other)
	gateway.reload("certificate", "ok")
	gateway.want(s.transfer(), security.CodeUnknownKey) // bad rules hold nothing back
	gateway.wantSerial(2)
	for file, want := range map[string]float64{"keys": 1, "rules": 0, "certificate": 1} {
		if got := gateway.metric(`trustbench_last_reload_ok{file="` + file + `"}`); got != want {
			s.Errorf("the last reload of the %s is %v, want %v", file, got, want)
		}
	}
}

func noSecretIsLoggedOrCounted(s *site) {
	const hush = "hushhush" // in every secret that the test chooses
	hook := base64.RawURLEncoding.EncodeToString([]byte(hush))
	keys := strings.Replace(s.read("keys.json"), "[", `[{"kty": "oct", "kid": "hook", "k": "`+hook+`"},`, 1)
	s.write("keys.json", keys)
	pair := s.newCertificate(1, time.Hour)
	s.trust(pair)
	store := testenv.Redis(s, "--requirepass", hush)
	gateway := s.serveAllFiles(pair, "--redis", "redis://:"+hush+"@"+store.Addr)
	if line := gateway.awaitLine(`"keys":["hook"]`); !strings.Contains(line.Msg, "too short") {
		s.Errorf("the short secret was logged as %+v", line)
	}

	s.write("rules.toml", "[[session]]\nname = 'gold'\ncookie = {sid = '"+hush+"'}\nlevel = 1\n")
	gateway.reload("certificate", "ok")
	var request *security.SignedRequest
	if got := gateway.insist(func() *security.SignedRequest {
		request = s.sign(http.MethodGet, "/ping?token="+hush, strings.NewReader(hush), 0)
		request.Header.Set("Cookie", "sid="+hush)
		request.Header.Set("X-Api-Key", hush)
		return request
	}); got != ran {
		s.Fatalf("the request got %s", string(got))
	}
	if got := gateway.insist(func() *security.SignedRequest { return request }); got != security.CodeReplay {
		s.Errorf("its copy got %s", string(got))
	}

	secret, _ := s.key.Secret()
	encoded := base64.RawURLEncoding.EncodeToString(secret)
	for _, spoiled := range []string{encoded, `"!` + encoded} {
		s.write("keys.json", strings.Replace(keys, `"`+encoded, spoiled, 1))
		s.write("rules.toml", "[[session]]\ncookie = {sid = "+hush+"}\n")
		s.write("key.pem", strings.ReplaceAll(pair.key, "-----", ""))
		gateway.reload("certificate", "failed")
	}
	store.Stop()
	gateway.want(s.transfer(), security.CodeStoreUnavailable)
	s.eventually("the store down", func() bool { return strings.Contains(gateway.scrape(), "store_up 0\n") })

	told := gateway.scrape()
	s.must(gateway.cmd.Process.Signal(syscall.SIGTERM))
	s.must(gateway.cmd.Wait())
	told += gateway.log()
	for _, want := range []string{
		`"class":"gold"`, `class="gold"`, "store unavailable", "not valid JSON", "damaged", "TOML",
	} {
		if !strings.Contains(told, want) {
			s.Errorf("nothing told of %s", want)
		}
	}
	_, signature, _ := strings.Cut(request.Header.Get("Signature"), ":")
	for _, secret := range []string{hush, hook, encoded[:12], signature[:12], strings.Split(pair.key, "\n")[2]} {
		if strings.Contains(told, secret) {
			s.Errorf("the secret %s is told", secret)
		}
	}
}
