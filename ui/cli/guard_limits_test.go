//go:build linux

package cli_test

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/trustbench/trustbench/security"
)

// head returns a signed request up to its body, which the given header frames.
func head(signed *security.SignedRequest, framing string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s /transfer HTTP/1.1\r\nHost: %s\r\n%s\r\n", signed.Method, siteHost, framing)
	_ = signed.Header.Write(&text) // a Builder cannot fail
	return text.String() + "\r\n"
}

// offer writes the parts and then falls silent, until the server answers or hangs up.
func (s served) offer(parts ...[]byte) security.Code {
	conn, err := new(net.Dialer).DialContext(s.Context(), "tcp", strings.TrimPrefix(s.url, "http://"))
	if err != nil {
		return security.Code(err.Error())
	}
	defer conn.Close()
	// Half of the server's own limit on a request, which must not be what ends it.
	_ = conn.SetDeadline(time.Now().Add(patience / 2))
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
func (s *site) expiring(left time.Duration) *security.SignedRequest {
	return s.sign(http.MethodPost, "/transfer", strings.NewReader("{}"), left-siteWindow)
}

func slowClients(s *site) {
	server := s.serve()
	stalls := [][]byte{
		nil,
		[]byte("POST /transfer HTTP/1.1\r\nHost: " + siteHost + "\r\n"),
		[]byte(head(s.expiring(5*time.Second), "Content-Length: 8000000") + "{"),
		[]byte(head(s.expiring(5*time.Second), "Transfer-Encoding: chunked") + "1\r\n{\r\n"),
		[]byte(head(&security.SignedRequest{Method: http.MethodPost}, "Content-Length: 100")),
	}
	refused := make(chan tally, 1)
	go func() {
		refused <- atOnce(500, func(i int) security.Code { return server.offer(stalls[i%len(stalls)]) })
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
	const clients = 400
	server := s.serve()
	header := []byte("GET /ping HTTP/1.1\r\n")
	for i := 0; len(header) < 60<<10; i++ {
		header = fmt.Appendf(header, "%x:\r\n", i)
	}
	got := atOnce(clients, func(int) security.Code { return server.offer(header) })
	if got[string(cutOff)]+got["400"] != clients { // 400 if the cut comes within a line
		s.Errorf("got %v, want all cut off", got)
	}
	server.spend()
	s.wantSavings(1, server)
	server.wantPeakBelow(350)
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
		s.wantTally(atOnce(3, func(int) security.Code { return server.offer(parts...) }), tally{string(c.want): 3})
	}
	server.spend()
	s.wantSavings(1, server)
	server.wantPeakBelow(192)
}

// Two gigabytes of bodies each lack their last byte, so none can be let go until
// its window ends. Afterwards the room must be free again.
func manyLargeBodies(s *site) {
	const clients = 256
	server := s.serve()
	start := []byte(head(s.expiring(8*time.Second), fmt.Sprint("Content-Length: ", security.DefaultMaxBody)))
	body := bytes.Repeat([]byte(" "), security.DefaultMaxBody)
	got := atOnce(clients, func(int) security.Code { return server.offer(start, body[1:]) })
	if s.Log(got); got["overloaded"] == 0 || got["overloaded"]+got["stale"] != clients {
		s.Errorf("got %v, want the excess overloaded and the rest stale", got)
	}
	transfer := s.transfer().Body
	padded := io.MultiReader(bytes.NewReader(transfer), bytes.NewReader(body[len(transfer):]))
	server.want(s.sign(http.MethodPost, "/transfer", padded, 0), ran)
	s.wantSavings(1, server)
	server.wantPeakBelow(3 * security.DefaultMaxInFlight >> 20)
}
