package trace_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/scheduling/trace"
)

const nginxConfig = `
	log_format timed '$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent '
		'"$http_referer" "$http_user_agent" $request_time';
	log_format both '$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent '
		'"$http_referer" "$http_user_agent" rt=$request_time urt="$upstream_response_time"';
	log_format fine '$msec,$request_time';
	access_log timed.log timed; access_log both.log both; access_log fine.csv fine;
	server { listen %s; location / { proxy_pass %s; } }`

// startNginx runs a real nginx before upstream, and returns its URL and the folder of its logs.
func startNginx(t *testing.T, upstream string) (url, dir string) {
	t.Helper()
	dir = t.TempDir()
	address := testenv.Nginx(t, dir, func(address string) string { return fmt.Sprintf(nginxConfig, address, upstream) })
	return "http://" + address, dir
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

// The upstream answers nobody until all of the burst is in, and then one by one.
// So all arrived between two moments that the test has seen, and ended well after.
func TestArrivalsAreRecoveredFromARealNginx(t *testing.T) {
	t.Parallel()
	const burst, apart = 10, 250 * time.Millisecond
	var count atomic.Int32
	var allInAt time.Time
	allIn := make(chan struct{})
	upstream := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		n := count.Add(1)
		if n == burst {
			allInAt = time.Now()
			close(allIn)
		}
		select {
		case <-allIn:
			time.Sleep(time.Duration(n) * apart)
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(upstream.Close)
	began := time.Now()
	url, dir := startNginx(t, upstream.URL)
	client := &http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: time.Minute}
	var sent sync.WaitGroup
	for range burst {
		sent.Go(func() {
			if response, err := client.Get(url + "/job"); err != nil {
				t.Error(err)
			} else {
				_ = response.Body.Close()
			}
		})
	}
	if sent.Wait(); count.Load() != burst {
		t.Fatalf("%d requests reached the upstream", count.Load())
	}
	<-allIn

	for _, c := range []struct{ log, header, column string }{
		{"timed.log", "", "request_time"}, {"timed.log", "", "10:s"}, {"timed.log", "", ""},
		{"both.log", "", "rt:s"}, {"both.log", "", "urt:s"}, {"fine.csv", "time,request_time\n", "request_time"},
	} {
		var text string
		await(t, "the lines of "+c.log, func() bool {
			text = string(must(os.ReadFile(filepath.Join(dir, c.log))))
			return strings.Count(text, "\n") == burst
		})
		got, err := read(c.header+text, c.column)
		if err != nil || got.Len() != burst || got.Stamp != trace.End {
			t.Fatalf("%s with %q: %+v, %v", c.log, c.column, got, err)
		}
		slack := got.Grain + 2*time.Millisecond // what the stamps leave open
		for _, a := range arrivals(got, 1, 1) {
			if at := got.Start().Add(a.At); at.Before(began.Add(-slack)) || at.After(allInAt.Add(slack)) {
				t.Errorf("%s with %q: an arrival at %v, outside %v to %v\n%s", c.log, c.column, at, began, allInAt, text)
			}
		}
	}
}
