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
