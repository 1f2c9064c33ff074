package live_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/trustbench/trustbench/scheduling/live"
)

// slowClient takes 30 ms over each write.
type slowClient struct{ http.ResponseWriter }

func (slowClient) Write(p []byte) (int, error) {
	time.Sleep(30 * time.Millisecond)
	return len(p), nil
}

func TestOnlyWaitingForTheClientEndsATurnEarly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, err := live.New(live.DefaultConfig(), low)
		must(t, err)
		h := echo(s)
		h.Next = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			for i, want := range []int{1, 1, 1, 0, 0} {
				time.Sleep(time.Second)
				_, _ = w.Write([]byte("x"))
				if busy := s.Snapshot(0).Busy; busy != want {
					t.Errorf("%d workers are busy after write %d, want %d", busy, i+1, want)
				}
			}
		})
		h.ServeHTTP(slowClient{}, httptest.NewRequest(http.MethodGet, "/", nil))
		if busy := s.Snapshot(0).Busy; busy != 0 {
			t.Errorf("%d workers are busy at the end", busy)
		}
	})
}

// deafClient takes nothing until it is gone.
type deafClient struct {
	http.ResponseWriter
	gone <-chan struct{}
}

func (c deafClient) Write([]byte) (int, error) {
	<-c.gone
	return 0, io.ErrClosedPipe
}

func TestClientsThatNeverReadHoldUpOthersOnlyBriefly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := live.DefaultConfig()
		config.Workers, config.Timeout = 3, 0
		s, err := live.New(config, low)
		must(t, err)
		h, gone := echo(s), make(chan struct{})
		for range 2 * config.Workers {
			go h.ServeHTTP(deafClient{gone: gone}, httptest.NewRequest(http.MethodPost, "/", strings.NewReader("hi")))
		}
		synctest.Wait()
		start := time.Now()
		if post(h, nil); time.Since(start) != 200*time.Millisecond {
			t.Errorf("served after %v behind two deaf clients for each worker", time.Since(start))
		}
		close(gone)
		synctest.Wait()
		if busy := s.Snapshot(0).Busy; busy != 0 {
			t.Errorf("%d workers are busy at the end", busy)
		}
	})
}

func TestABodyInMemoryIsNotCopied(t *testing.T) {
	s, err := live.New(live.DefaultConfig(), low)
	must(t, err)
	h, body := echo(s), strings.NewReader("hello")
	h.InMemory = func(*http.Request) bool { return true }
	h.Next = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body.Len() == 0 {
			t.Error("the queue read the body")
		}
		_, _ = io.Copy(w, r.Body)
	})
	if got := post(h, body).Body.String(); got != "hello" {
		t.Errorf("got %q", got)
	}
}
