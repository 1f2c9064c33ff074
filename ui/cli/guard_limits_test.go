//go:build linux

package cli_test

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/trustbench/trustbench/security"
)

func TestGuardRefusesInBoundedMemory(t *testing.T) {
	onSites(t, map[string]func(*site){
		"slow clients":            slowClients,
		"many unfinished headers": manyUnfinishedHeaders,
		"huge requests":           hugeRequests,
		"many large bodies":       manyLargeBodies,
	})
}

// head returns a signed request up to its body, which the given header frames.
func head(signed *security.SignedRequest, framing string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s /transfer HTTP/1.1\r\nHost: %s\r\n%s\r\n", signed.Method, siteHost, framing)
	_ = signed.Header.Write(&text) // a Builder cannot fail
	return text.String() + "\r\n"
}

// offer writes the parts and then falls silent, until the server answers or either side hangs up.
func (s served) offer(ctx context.Context, parts ...[]byte) security.Code {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", strings.TrimPrefix(s.url, "http://"))
	if err != nil {
		return security.Code(err.Error())
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	// Short of the server's own limit on a request, which must not be what ends it.
	_ = conn.SetDeadline(time.Now().Add(55 * time.Second))
	buffers := net.Buffers(slices.Clone(parts))
	go func() { _, _ = buffers.WriteTo(conn) }() // a refusal breaks the writing off
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return "no answer"
	} else if err != nil {
		return cutOff
	}
	defer response.Body.Close()
	outcome, _ := outcomeOf(response)
	return outcome
}

// wantPeakBelow bounds the most memory that the server has held, in MiB.
func (s served) wantPeakBelow(limit int) {
	s.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid))
	s.must(err)
	_, field, _ := bytes.Cut(status, []byte("VmHWM:"))
	var kib int
	_, err = fmt.Sscan(string(field), &kib)
	s.must(err)
	if build, _ := debug.ReadBuildInfo(); slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		limit *= 4 // the race detector shadows every byte
	}
	if s.Logf("the server's peak was %d MiB", kib>>10); kib>>10 >= limit {
		s.Errorf("want a peak below %d MiB", limit)
	}
}

// expiring signs a transfer with only a few seconds of its window left.
func (s *site) expiring() *security.SignedRequest {
	return s.sign(http.MethodPost, "/transfer", strings.NewReader("{}"), 5*time.Second-siteWindow)
}

func slowClients(s *site) {
	server := s.serve()
	stalls := [][]byte{
		nil,
		[]byte("POST /transfer HTTP/1.1\r\nHost: " + siteHost + "\r\n"),
		[]byte(head(s.expiring(), "Content-Length: 8000000") + "{"),
		[]byte(head(s.expiring(), "Transfer-Encoding: chunked") + "1\r\n{\r\n"),
		[]byte(head(&security.SignedRequest{Method: http.MethodPost}, "Content-Length: 100")),
	}
	refused := make(chan tally, 1)
	go func() {
		refused <- atOnce(500, func(i int) security.Code { return server.offer(s.Context(), stalls[i%len(stalls)]) })
	}()
	honest := 0
	for ; len(refused) == 0; time.Sleep(200 * time.Millisecond) {
		server.spend()
		honest++
	}
	s.wantTally(<-refused, tally{"cut off": 200, "stale": 200, "missing-signature": 100})
	s.wantSavings(honest, server)
	server.wantPeakBelow(128)
}

// Each header is within the limit, and takes some twenty times its size once parsed.
func manyUnfinishedHeaders(s *site) {
	const clients = 300
	server := s.serve()
	header := []byte("GET /ping HTTP/1.1\r\n")
	for i := 0; len(header) < 60<<10; i++ {
		header = fmt.Appendf(header, "%x:\r\n", i)
	}
	got := atOnce(clients, func(int) security.Code { return server.offer(s.Context(), header) })
	if got[string(cutOff)]+got["400"] != clients { // 400 if the cut comes within a line
		s.Errorf("got %v, want all cut off", got)
	}
	server.spend()
	s.wantSavings(1, server)
	server.wantPeakBelow(320)
}

// Each request offers a gigabyte.
func hugeRequests(s *site) {
	server := s.serve()
	const mib = 1 << 20
	filler := strings.Repeat("a", mib)
	for _, c := range []struct {
		start, repeated string
		want            security.Code
	}{
		{"GET /", filler, "431"},
		{"GET /ping HTTP/1.1\r\nSignature-Input: ", filler, "431"},
		{"GET /ping HTTP/1.1\r\n", strings.Repeat("A: b\r\n", mib/6), "431"},
		{head(s.transfer(), "Content-Length: 1073741824"), filler, security.CodeTooLarge},
		{head(s.transfer(), "Transfer-Encoding: chunked"), "100000\r\n" + filler + "\r\n", security.CodeTooLarge},
		{head(&security.SignedRequest{Method: http.MethodPost}, "Content-Length: 1073741824"), filler, security.CodeMissingSignature},
	} {
		parts := append([][]byte{[]byte(c.start)}, slices.Repeat([][]byte{[]byte(c.repeated)}, 1024)...)
		got := server.offer(s.Context(), parts...)
		for tries := 1; got == cutOff && tries < 5; tries++ { // the hanging up can overtake the refusal
			got = server.offer(s.Context(), parts...)
		}
		if got != c.want {
			s.Errorf("%.40q got %s, want %s", c.start, string(got), string(c.want))
		}
	}
	server.spend()
	s.wantSavings(1, server)
	server.wantPeakBelow(192)
}

// Three times the bodies that fit each lack their last byte, so none can be let go.
// Once it has refused all that cannot fit, the rest leave and free their room.
func manyLargeBodies(s *site) {
	const clients, fit = 96, security.DefaultMaxInFlight / security.DefaultMaxBody
	server := s.serve()
	start := []byte(head(s.transfer(), fmt.Sprint("Content-Length: ", security.DefaultMaxBody)))
	body := bytes.Repeat([]byte(" "), security.DefaultMaxBody)
	staying, leave := context.WithCancel(s.Context())
	defer leave()
	var answered atomic.Int32
	got := atOnce(clients, func(int) security.Code {
		outcome := server.offer(staying, start, body[1:])
		if answered.Add(1) == clients-fit {
			leave()
		}
		return outcome
	})
	if got["overloaded"] == 0 || got["overloaded"]+got[string(cutOff)] != clients {
		s.Errorf("got %v, want the excess overloaded, or cut off if too slow", got)
	}
	padded := slices.Concat(s.transfer().Body, body)[:len(body)]
	s.eventually("room for a large body", func() bool {
		return server.send(s.sign(http.MethodPost, "/transfer", bytes.NewReader(padded), 0)) == ran
	})
	s.wantSavings(1, server)
	server.wantPeakBelow(3 * security.DefaultMaxInFlight >> 20)
}
