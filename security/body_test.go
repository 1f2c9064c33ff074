package security

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func (f *fixture) upload(url string, size int) *SignedRequest {
	return must(f.signer.Sign(must(http.NewRequest(http.MethodPut, url, strings.NewReader(strings.Repeat("x", size))))))
}

func TestBodiesUpToTheLimitPass(t *testing.T) {
	f := newBank()
	for size, want := range map[int]Code{
		0: admitted, firstBuffer: admitted, DefaultMaxBody: admitted, DefaultMaxBody + 1: CodeTooLarge,
	} {
		for _, length := range []int{size, -1} {
			r := received(f.upload(bankURL, size))
			r.ContentLength = int64(length)
			f.expect(t, r, want)
		}
	}
	if used := f.guard.bodies.used.Load(); used != 0 {
		t.Errorf("%d bytes were never given back", used)
	}
}

// afterBody calls a function once the bytes before it have been read.
type afterBody func()

func (f afterBody) Read([]byte) (int, error) {
	f()
	return 0, io.EOF
}

func meanwhile(r *http.Request, f func()) *http.Request {
	r.Body = io.NopCloser(io.MultiReader(r.Body, afterBody(f)))
	return r
}

func TestBodiesInFlightShareALimit(t *testing.T) {
	f := newFixture(Config{PublicURLs: []string{bankURL}, MaxInFlight: 100_000})
	second := f.upload(bankURL, 60_000)
	first := meanwhile(received(f.upload(bankURL, 60_000)), func() { f.expect(t, received(second), CodeOverloaded) })
	f.expect(t, first, admitted)
	f.expect(t, received(second), admitted)
}

func TestASlowCopyCannotOutlastTheNonce(t *testing.T) {
	f := newBank()
	signed := f.upload(bankURL, 10)
	f.expect(t, received(signed), admitted)
	f.expect(t, meanwhile(received(signed), func() { f.wait(time.Minute) }), CodeStale)
}

func TestAStalledBodyIsAnswered(t *testing.T) {
	f := newFixture(Config{})
	server := httptest.NewServer(f)
	defer server.Close()
	signed := f.upload(server.URL, 10)
	f.wait(DefaultWindow - 50*time.Millisecond)
	for want, header := range map[Code]http.Header{CodeStale: signed.Header, CodeMissingSignature: nil} {
		conn := must(net.Dial("tcp", server.Listener.Addr().String()))
		fmt.Fprintf(conn, "PUT / HTTP/1.1\r\nHost: %s\r\nContent-Length: 10\r\n", server.Listener.Addr())
		check(t, header.Write(conn))
		fmt.Fprint(conn, "\r\nxx")
		expectAnswer(t, must(http.ReadResponse(bufio.NewReader(conn), nil)), want) //nolint:bodyclose // expectAnswer closes it
		conn.Close()
	}
}
