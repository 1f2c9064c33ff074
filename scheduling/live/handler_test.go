package live_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
)

func echo(s *live.Scheduler) *live.Handler {
	return &live.Handler{
		Scheduler: s, MaxBody: 5,
		Classify: func(*http.Request) scheduling.Class { return low },
		Next:     http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) }),
	}
}

func post(h http.Handler, body io.Reader) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequest(http.MethodPost, "/echo?secret", body))
	return w
}

func TestHandlerAnswersEveryRequest(t *testing.T) {
	atCounter(t, func(t *testing.T, c counter) {
		h := echo(c.Scheduler)
		if w := post(h, strings.NewReader("hello")); w.Body.String() != "hello" || c.Snapshot(0).Recent[0].Path != "/echo" {
			t.Errorf("got %q and %+v", w.Body, c.Snapshot(0).Recent)
		}
		c.call(low)
		for want, body := range map[int]io.Reader{
			http.StatusRequestEntityTooLarge: strings.NewReader("hello!"),
			http.StatusBadRequest:            iotest.ErrReader(io.ErrUnexpectedEOF),
			http.StatusServiceUnavailable:    nil,
		} {
			if w := post(h, body); w.Code != want || (w.Header().Get("Retry-After") != "") != (body == nil) {
				t.Errorf("got %d and %v, want %d", w.Code, w.Header(), want)
			}
		}
	})
}

func TestASlowUploadHoldsNoWorker(t *testing.T) {
	atCounter(t, func(_ *testing.T, c counter) {
		body, upload := io.Pipe()
		defer upload.Close()
		go post(echo(c.Scheduler), body)
		synctest.Wait()
		c.wantRan(true, c.call(low))
	})
}

func TestAPanicInTheHandlerFreesItsWorker(t *testing.T) {
	atCounter(t, func(t *testing.T, c counter) {
		h := echo(c.Scheduler)
		h.Next = http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
		defer func() {
			if recover() == nil {
				t.Error("the panic was swallowed")
			}
			c.wantRan(true, c.call(low))
		}()
		post(h, nil)
	})
}

func TestAClientThatHangsUpLeavesTheQueue(t *testing.T) {
	config := live.DefaultConfig()
	config.Workers = 1
	s, err := live.New(config, low)
	must(t, err)
	h, dropped := echo(s), make(chan error, 1)
	h.Dropped = func(_ http.ResponseWriter, _ *http.Request, err error) { dropped <- err }
	server := httptest.NewServer(h)
	defer server.Close()
	must(t, s.Do(t.Context(), low, func(ctx context.Context) error {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", server.Listener.Addr().String())
		must(t, err)
		_, err = io.WriteString(conn, "POST / HTTP/1.1\r\nHost: shop.example\r\nContent-Length: 2\r\n\r\nhi")
		must(t, err)
		must(t, conn.Close())
		if cause, counts := <-dropped, total(s); counts.Cancelled != 1 {
			t.Errorf("it left because %v: %+v", cause, counts)
		}
		return nil
	}))
}

func TestAClientThatHasHungUpStillGetsAFreeWorker(t *testing.T) {
	atCounter(t, func(t *testing.T, c counter) {
		gone, hangUp := context.WithCancel(t.Context())
		hangUp()
		w := httptest.NewRecorder()
		echo(c.Scheduler).ServeHTTP(w, httptest.NewRequestWithContext(gone, http.MethodPost, "/", strings.NewReader("hello")))
		if w.Body.String() != "hello" {
			t.Errorf("got %d %q", w.Code, w.Body)
		}
	})
}

// discard is a client that takes any reply at once.
type discard struct{ http.ResponseWriter }

func (discard) Write(p []byte) (int, error) { return len(p), nil }

func BenchmarkHandlerWithAnIdleWorker(b *testing.B) {
	s, err := live.New(live.DefaultConfig(), low)
	must(b, err)
	h, reply := echo(s), []byte("pong")
	h.Next = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(reply) })
	r := httptest.NewRequestWithContext(b.Context(), http.MethodGet, "/ping", nil)
	for b.Loop() {
		h.ServeHTTP(discard{}, r)
	}
}
