package gateway_test

import (
	"bufio"
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
	"github.com/trustbench/trustbench/scheduling/rules"
	"github.com/trustbench/trustbench/security"
)

// A front is a gateway with one worker, before a test's own service.
type front struct {
	*gateway.Server
	t     *testing.T
	queue *gateway.Queue
	store *security.MemoryStore
	log   bytes.Buffer // to read after stop
	stop  func()
}

func newService(t *testing.T, handler http.HandlerFunc) string {
	service := httptest.NewServer(handler)
	t.Cleanup(service.Close)
	return service.URL
}

func newFront(t *testing.T, service string, edits ...func(*gateway.Config)) *front {
	t.Helper()
	f := &front{t: t, store: security.NewMemoryStore(security.MemoryOptions{FreshKeys: true})}
	keys, err := security.ReadKeySet(strings.NewReader(
		`{"keys": [{"kty": "oct", "kid": "teller", "k": "` + base64.RawURLEncoding.EncodeToString([]byte(secret)) + `"}]}`))
	must(t, err)
	store := &gateway.LoggedStore{NonceStore: f.store}
	guard, err := security.NewGuard(security.Config{Keys: keys, Store: store})
	must(t, err)
	settings := live.DefaultConfig()
	settings.Workers = 1
	f.queue, err = gateway.NewQueue(settings, rules.None())
	must(t, err)
	address, err := gateway.ParseUpstream(service)
	must(t, err)
	config := gateway.Config{
		Guard: guard, Queue: f.queue, Log: &f.log, Store: store,
		Upstream: &gateway.Upstream{URL: address, Dial: new(net.Dialer).DialContext},
	}
	for _, edit := range edits {
		edit(&config)
	}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	f.Server, err = gateway.Start(listener, config)
	must(t, err)
	f.stop = sync.OnceFunc(func() {
		if err := f.Close(); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(f.stop)
	return f
}

// A logLine is what tests read of a line of the log.
type logLine struct{ Level, Msg, Code, Error string }

// lines stops the gateway, and returns the lines of its log whose message begins as given.
func (f *front) lines(message string) (lines []logLine) {
	f.stop()
	for text := range strings.Lines(f.log.String()) {
		var line logLine
		must(f.t, json.Unmarshal([]byte(text), &line))
		if strings.HasPrefix(line.Msg, message) {
			lines = append(lines, line)
		}
	}
	return lines
}

// counts returns what has become of the requests that reached the queue.
func (f *front) counts() (counts scheduling.Counts) {
	for _, class := range f.queue.Scheduler().Snapshot(0).Classes {
		counts = counts.Plus(class.Counts)
	}
	return counts
}

func (f *front) host() string { return strings.TrimPrefix(f.URL(), "http://") }

// secret is the HMAC key of every front's one client.
const secret = "0123456789abcdef0123456789abcdef"

// signature returns the header lines that sign a request. It builds the base of
// RFC 9421 by hand, since net/http would tidy an odd target.
func (f *front) signature(method, target, body string) (lines string) {
	path, query, _ := strings.Cut(strings.TrimPrefix(target, f.URL()), "?")
	covered := `"@method" "@authority" "@path" "@query"`
	base := fmt.Sprintf("\"@method\": %s\n\"@authority\": %s\n\"@path\": %s\n\"@query\": ?%s\n", method, f.host(), path, query)
	if body != "" {
		sum := sha256.Sum256([]byte(body))
		digest := "sha-256=:" + base64.StdEncoding.EncodeToString(sum[:]) + ":"
		covered, base, lines = covered+` "content-digest"`, base+`"content-digest": `+digest+"\n", "Content-Digest: "+digest+"\r\n"
	}
	input := fmt.Sprintf(`(%s);created=%d;keyid="teller";nonce=%q`, covered, time.Now().Unix(), rand.Text())
	mac := hmac.New(sha256.New, []byte(secret))
	fmt.Fprint(mac, base, `"@signature-params": `, input)
	return lines + "Signature-Input: s=" + input + "\r\nSignature: s=:" + base64.StdEncoding.EncodeToString(mac.Sum(nil)) + ":\r\n"
}

// write sends a signed request byte for byte: rest follows the signature's header lines.
func (f *front) write(method, target, body, rest string) net.Conn {
	f.t.Helper()
	conn, err := new(net.Dialer).DialContext(f.t.Context(), "tcp", f.host())
	must(f.t, err)
	f.t.Cleanup(func() { conn.Close() })
	_, err = fmt.Fprintf(conn, "%s %s HTTP/1.1\r\nHost: %s\r\n%s%s", method, target, f.host(), f.signature(method, target, body), rest)
	must(f.t, err)
	return conn
}

func (f *front) get(target string) net.Conn { return f.write(http.MethodGet, target, "", "\r\n") }

// An answer is a whole response.
type answer struct {
	status          int
	header, trailer http.Header
	body, code      string
}

func read(t *testing.T, conn net.Conn) answer {
	t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	var problem struct{ Code string }
	if response.Header.Get("Content-Type") == "application/problem+json" {
		must(t, json.Unmarshal(body, &problem))
	}
	return answer{response.StatusCode, response.Header, response.Trailer, string(body), problem.Code}
}

func (a answer) want(t *testing.T, status int, code string) {
	t.Helper()
	if a.status != status || a.code != code {
		t.Errorf("got %d %s, want %d %s", a.status, a.body, status, code)
	}
}

// health returns the status and body of a server's health check.
func health(t *testing.T, url string) string {
	t.Helper()
	response, err := (&http.Client{Transport: &http.Transport{DisableKeepAlives: true}}).Get(url + gateway.HealthPath)
	must(t, err)
	defer response.Body.Close()
	var told struct{ Status string }
	must(t, json.NewDecoder(response.Body).Decode(&told))
	return fmt.Sprint(response.StatusCode, " ", told.Status)
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for giveUp := time.Now().Add(20 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatal("gave up waiting until " + what)
		}
	}
}
