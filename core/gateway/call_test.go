package gateway_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/gateway"
)

func halfClose(t *testing.T, conn net.Conn) net.Conn {
	t.Helper()
	must(t, conn.(*net.TCPConn).CloseWrite())
	return conn
}

func flush(w http.ResponseWriter, text string) {
	fmt.Fprint(w, text)
	w.(http.Flusher).Flush()
}

// begun returns the body of a reply whose header has come.
func begun(t *testing.T, conn net.Conn) io.Reader {
	t.Helper()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil) //nolint:bodyclose // the test closes conn
	must(t, err)
	return response.Body
}

func upstreamTimeout(d time.Duration) func(*gateway.Config) {
	return func(c *gateway.Config) { c.Upstream.Timeout = d }
}

func TestAClientThatHangsUpLeavesItsWorkerBusy(t *testing.T) {
	t.Parallel()
	var inside atomic.Int32
	began, proceed := make(chan struct{}, 1), make(chan struct{})
	f := newFront(t, newService(t, func(http.ResponseWriter, *http.Request) {
		if inside.Add(1) == 1 {
			began <- struct{}{}
			<-proceed
		}
	}))
	first := f.get("/")
	<-began
	must(t, first.Close())
	const others = 10
	for i := range others {
		conn := f.get("/")
		eventually(t, "it arrives", func() bool { return f.counts().Arrived == i+2 })
		must(t, conn.Close())
	}
	eventually(t, "none waits", func() bool { return f.counts().Left == 0 })
	close(proceed)
	if counts := f.counts(); counts.Cancelled != others || inside.Load() != 1 {
		t.Errorf("%d requests reached a service with one worker: %+v", inside.Load(), counts)
	}
	for _, line := range f.lines("request") {
		if line.Error != "" {
			t.Errorf("the service is blamed: %+v", line)
		}
	}
}

func TestAClientThatHalfClosesIsServedUnlessItMustWait(t *testing.T) {
	t.Parallel()
	began, proceed := make(chan struct{}), make(chan struct{})
	f := newFront(t, newService(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/held" {
			close(began)
			<-proceed
		}
		fmt.Fprint(w, "done")
	}))
	for range 20 { // the gateway may see the half-close before the request has a worker, or after
		conn := halfClose(t, f.write("POST", "/", "hi", "Content-Length: 2\r\nConnection: close\r\n\r\nhi"))
		read(t, conn).want(t, 200, "")
		_, _ = io.Copy(io.Discard, conn) // the worker is free once the connection has closed
	}
	held := halfClose(t, f.get("/held"))
	<-began
	got := read(t, halfClose(t, f.get("/")))
	if got.want(t, 503, "overloaded"); !strings.Contains(got.body, "closed its connection") {
		t.Errorf("the client that had to wait was told %s", got.body)
	}
	close(proceed)
	if got := read(t, held); got.body != "done" {
		t.Errorf("got %+v", got)
	}
}

func TestAServiceMayFinishAReplyThatNobodyTakes(t *testing.T) {
	t.Parallel()
	gone, cut := make(chan struct{}), make(chan error, 1)
	f := newFront(t, newService(t, func(w http.ResponseWriter, r *http.Request) {
		flush(w, "x")
		<-gone
		for range 10 {
			flush(w, "x")
			time.Sleep(5 * time.Millisecond)
		}
		cut <- r.Context().Err()
	}))
	conn := f.get("/")
	begun(t, conn)
	must(t, conn.Close())
	close(gone)
	if err := <-cut; err != nil {
		t.Errorf("the service was cut off: %v", err)
	}
}

func TestAReplyWithoutEndStopsWhenItsClientHasGone(t *testing.T) {
	t.Parallel()
	for kind, more := range map[string]string{"text/event-stream": "", "application/x-ndjson": "{}\n"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			ended := make(chan struct{})
			f := newFront(t, newService(t, func(w http.ResponseWriter, r *http.Request) {
				defer close(ended)
				w.Header().Set("Content-Type", kind)
				for ; r.Context().Err() == nil; time.Sleep(10 * time.Millisecond) {
					flush(w, more)
				}
			}))
			conn := f.get("/")
			begun(t, conn)
			must(t, conn.Close())
			<-ended
			if lines := f.lines("request"); len(lines) != 1 || lines[0].Level == "ERROR" {
				t.Errorf("the log has %+v", lines)
			}
		})
	}
}

func TestASilenceWithinAReplyFreesTheWorker(t *testing.T) {
	t.Parallel()
	f := newFront(t, newService(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/stall" {
			flush(w, "half")
			<-r.Context().Done()
		}
	}), upstreamTimeout(time.Second))
	if body, err := io.ReadAll(begun(t, f.get("/stall"))); string(body) != "half" || err == nil {
		t.Errorf("the client read %q and %v, and must see that the reply broke off", body, err)
	}
	read(t, f.get("/")).want(t, 200, "")
	if line := f.lines("request")[0]; !strings.Contains(line.Error, "silent") {
		t.Errorf("the log has %+v", line)
	}
}

func TestAnEventStreamMayBeSilent(t *testing.T) {
	t.Parallel()
	const timeout = time.Second
	f := newFront(t, newService(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "Text/Event-Stream; charset=utf-8")
		flush(w, "data: 1\n\n")
		time.Sleep(timeout * 3 / 2)
		flush(w, "data: 2\n\n")
	}), upstreamTimeout(timeout))
	if got := read(t, f.get("/")); got.body != "data: 1\n\ndata: 2\n\n" {
		t.Errorf("got %+v", got)
	}
}

func TestASlowReaderIsNoSilenceOfTheService(t *testing.T) {
	t.Parallel()
	const timeout, size = time.Second, 32 << 20 // more than the sockets hold
	f := newFront(t, newService(t, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write(make([]byte, size))
	}), upstreamTimeout(timeout))
	body := begun(t, f.get("/"))
	time.Sleep(timeout * 3 / 2)
	if n, err := io.Copy(io.Discard, body); n != size || err != nil {
		t.Errorf("read %d bytes, and %v", n, err)
	}
}

func TestAServiceThatTakesNoBodyTimesOut(t *testing.T) {
	t.Parallel()
	deaf, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	defer deaf.Close()
	f := newFront(t, "http://"+deaf.Addr().String(), upstreamTimeout(50*time.Millisecond))
	body := strings.Repeat("x", 8<<20)
	read(t, f.write("POST", "/", body, fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body))).want(t, 504, "upstream-timeout")
}
