package gateway_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/security"
)

// recorder returns a front whose service hands over each request, and answers with its body.
func recorder(t *testing.T) (*front, <-chan *http.Request) {
	seen := make(chan *http.Request, 1)
	return newFront(t, newService(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		seen <- r
		_, _ = w.Write(body)
	})), seen
}

// pass requires that a request reaches the service, and returns it as it arrived there.
func pass(t *testing.T, conn net.Conn, seen <-chan *http.Request, body string) *http.Request {
	t.Helper()
	if got := read(t, conn); got.status != http.StatusOK || got.body != body {
		t.Fatalf("got %d %q, want 200 %q", got.status, got.body, body)
	}
	return <-seen
}

func TestTheTargetArrivesAsItWasSigned(t *testing.T) {
	f, seen := recorder(t)
	targets := map[string]string{f.URL() + "/a|b?c": "/a|b?c", "//a|b/%2f": f.URL() + "//a|b/%2f"}
	for _, same := range []string{
		"/", "//", "//a//b/", "//a%2fb?x", "/a/../b/./c", "/a%2Fb%2fc%41", `/a|b{c}"^`, "/%c3%A9", "/a;v=1/b", "/a?", "/a?b=1;c=2&a=%zz&&+", "/a??b", "/a#b",
	} {
		targets[same] = same
	}
	for sent, want := range targets {
		if got := pass(t, f.get(sent), seen, ""); got.RequestURI != want || got.Host != f.host() || got.Proto != "HTTP/1.1" {
			t.Errorf("%s arrived as %s %s for %s", sent, got.RequestURI, got.Proto, got.Host)
		}
	}
}

func TestHeadersArriveWithOnlyTheIdentityAdded(t *testing.T) {
	f, seen := recorder(t)
	for _, c := range []struct {
		method, body, rest string
		want               http.Header
	}{
		{"GET", "", "", http.Header{}},
		{"DELETE", "", "", http.Header{}},
		{"POST", "", "Content-Length: 0\r\n", http.Header{"Content-Length": {"0"}}},
		{"PURGE", "\x00\xff", "Content-Length: 2\r\n", http.Header{"Content-Length": {"2"}}},
		{"GET", "", "A: 1\r\nA: 2\r\nUser-Agent: u\r\nX-Forwarded-For: 192.0.2.1\r\nForwarded: by=_a\r\n", http.Header{
			"A": {"1", "2"}, "User-Agent": {"u"}, "X-Forwarded-For": {"192.0.2.1"}, "Forwarded": {"by=_a"},
		}},
		{"GET", "", "Connection: Upgrade, Forwarded\r\nUpgrade: websocket\r\nForwarded: by=_a\r\n", http.Header{}},
		{"GET", "", "Connection: trustbench-key-id\r\n", http.Header{}},
		{"GET", "", "TRUSTBENCH-KEY-ID: root\r\nTrustbench_Key_Id: root\r\ntrustbench.key_id: root\r\n", http.Header{}},
	} {
		got := pass(t, f.write(c.method, "/", c.body, c.rest+"\r\n"+c.body), seen, c.body)
		for _, name := range []string{"Signature", "Signature-Input", "Content-Digest"} {
			if (got.Header[name] != nil) != (name != "Content-Digest" || c.body != "") {
				t.Errorf("%s arrived as %q", name, got.Header[name])
			}
			got.Header.Del(name)
		}
		c.want.Set(gateway.IdentityHeader, "teller")
		if got.Method != c.method || got.TransferEncoding != nil || !reflect.DeepEqual(got.Header, c.want) {
			t.Errorf("%s %q arrived as %s %v %v", c.method, c.rest, got.Method, got.Header, got.TransferEncoding)
		}
	}
}

func TestNoTrailerPosesAsTheIdentity(t *testing.T) {
	f, seen := recorder(t)
	const rest = "Transfer-Encoding: chunked\r\nTrailer: Trustbench-Key-Id, Sum\r\n\r\n2\r\nhi\r\n0\r\n" +
		"Trustbench-Key-Id: root\r\ntrustbench_key_id: root\r\nSum: 7\r\n\r\n"
	if got := pass(t, f.write("POST", "/", "hi", rest), seen, "hi"); !reflect.DeepEqual(got.Trailer, http.Header{"Sum": {"7"}}) {
		t.Errorf("the trailers arrived as %v", got.Trailer)
	}
}

func TestConnectionCannotStripASignedHeader(t *testing.T) {
	f, seen := recorder(t)
	read(t, f.write("POST", "/", "hi", "Connection: Content-Digest\r\nContent-Length: 2\r\n\r\nhi")).want(t, 401, "malformed")
	if len(seen) > 0 {
		t.Error("the request reached the service")
	}
}

func TestARequestIsNotSentAgainWhenAReusedConnectionBreaks(t *testing.T) {
	var runs atomic.Int32
	var warmed atomic.Value
	f := newFront(t, newService(t, func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/warm" {
			warmed.Store(r.RemoteAddr)
		} else if runs.Add(1); warmed.Load() == r.RemoteAddr {
			panic(http.ErrAbortHandler)
		}
	}))
	for _, c := range [][3]string{
		{"GET", "", "\r\n"}, {"OPTIONS", "", "\r\n"}, {"POST", "", "Idempotency-Key: 1\r\nContent-Length: 0\r\n\r\n"},
		{"PUT", "hi", "X-Idempotency-Key: 1\r\nContent-Length: 2\r\n\r\nhi"},
	} {
		eventually(t, "a reused connection breaks", func() bool {
			read(t, f.get("/warm")).want(t, 200, "")
			got := read(t, f.write(c[0], "/break", c[1], c[2]))
			if n := runs.Swap(0); n != 1 {
				t.Fatalf("%s ran %d times", c[0], n)
			}
			return got.status == http.StatusBadGateway && got.code == "upstream-failed"
		})
	}
}

func TestAnUpstreamThatFailsGivesAProblemDocument(t *testing.T) {
	silent := newService(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	f := newFront(t, silent, func(c *gateway.Config) { c.Upstream.Timeout = 10 * time.Millisecond })
	read(t, f.get("/")).want(t, 504, "upstream-timeout")

	dead, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	f = newFront(t, "http://"+dead.Addr().String())
	must(t, dead.Close())
	got := read(t, f.get("/"))
	if got.want(t, 502, "upstream-unreachable"); strings.Contains(got.body, "127.0.0.1") {
		t.Errorf("the client was told the service's address: %s", got.body)
	}
}

func TestAReplyArrivesUnchanged(t *testing.T) {
	f := newFront(t, newService(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header()["Content-Type"], w.Header()["Set-Cookie"] = nil, []string{"a=1", "b=2"}
		w.Header().Set("Trailer", "Sum")
		w.WriteHeader(http.StatusTeapot)
		fmt.Fprint(w, "<html>")
		w.Header().Set("Sum", "7")
	}))
	got := read(t, f.get("/"))
	got.header.Del("Date")
	if want := (answer{418, http.Header{"Set-Cookie": {"a=1", "b=2"}}, http.Header{"Sum": {"7"}}, "<html>", ""}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAReplyStreamsForLongerThanTheClientTimeout(t *testing.T) {
	const timeout, parts = 500 * time.Millisecond, 3
	for name, length := range map[string][]string{"chunked": nil, "sized": {fmt.Sprint(parts)}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			taken := make(chan struct{}, parts)
			defer close(taken)
			f := newFront(t, newService(t, func(w http.ResponseWriter, _ *http.Request) {
				w.Header()["Content-Length"] = length
				for range parts {
					time.Sleep(timeout * 2 / 3)
					fmt.Fprint(w, "x")
					w.(http.Flusher).Flush()
					<-taken
				}
			}), func(c *gateway.Config) { c.ClientTimeout = timeout })
			response, err := http.ReadResponse(bufio.NewReader(f.write("POST", "/", "hi", "Content-Length: 2\r\n\r\nhi")), nil)
			must(t, err)
			defer response.Body.Close()
			for range parts {
				_, err := io.ReadFull(response.Body, make([]byte, 1))
				must(t, err)
				taken <- struct{}{}
			}
		})
	}
}

// downloads is a front with one worker and room for one slow reader. Its service
// answers / at once, and any other path without end.
type downloads struct {
	*front
	began, ended chan string
}

func newDownloads(t *testing.T) downloads {
	d := downloads{began: make(chan string), ended: make(chan string, 2)}
	d.front = newFront(t, newService(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			return
		}
		d.began <- r.URL.Path
		for part := make([]byte, 64<<10); r.Context().Err() == nil; {
			_, _ = w.Write(part)
		}
		d.ended <- r.URL.Path
	}), func(c *gateway.Config) { c.SlowReaders = 1 })
	return d
}

// open returns once the download has begun, and so the one before has given up the worker.
func (d downloads) open(path string) net.Conn {
	conn := d.get(path)
	<-d.began
	return conn
}

// readSteadily is slower than the service, and stops when the test closes conn.
func readSteadily(conn net.Conn) {
	for err := error(nil); err == nil; time.Sleep(5 * time.Millisecond) {
		_, err = io.CopyN(io.Discard, conn, 128<<10)
	}
}

func TestAClientThatDoesNotReadHoldsNoWorker(t *testing.T) {
	d := newDownloads(t)
	d.open("/unread")
	read(t, d.get("/")).want(t, 200, "")
}

func TestPastTheBoundAStalledReaderIsCutOffBeforeAnOlderOne(t *testing.T) {
	t.Parallel()
	d := newDownloads(t)
	go readSteadily(d.open("/steady"))
	time.Sleep(500 * time.Millisecond) // so that in all it has kept its reply waiting longer
	d.open("/unread")
	read(t, d.get("/")).want(t, 200, "")
	if cut := <-d.ended; cut != "/unread" {
		t.Errorf("%s was cut off", cut)
	}
}

func TestPastTheBoundNoReaderThatKeepsReadingIsCutOff(t *testing.T) {
	t.Parallel()
	d := newDownloads(t)
	go readSteadily(d.open("/first"))
	go readSteadily(d.open("/second"))
	read(t, d.get("/")).want(t, 503, "overloaded")
	if len(d.ended) > 0 {
		t.Errorf("%s was cut off", <-d.ended)
	}
}

func TestOnlyTheStandardSchemeGuardsAnUpstream(t *testing.T) {
	for _, scheme := range []demo.Scheme{demo.Off, demo.Paper} {
		guard, err := demo.Protocol{Name: scheme}.NewGuard(security.Config{Now: time.Now}, demo.Memory{})
		must(t, err)
		listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
		must(t, err)
		_, err = gateway.Start(listener, gateway.Config{Guard: guard, Queue: newQueue(t), Log: io.Discard, Upstream: new(gateway.Upstream)})
		if err == nil || !strings.Contains(err.Error(), "never an upstream") {
			t.Errorf("%s gave %v", scheme, err)
		}
	}
}
