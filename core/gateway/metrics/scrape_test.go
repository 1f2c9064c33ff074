package metrics

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"reflect"
	"testing"
	"time"

	"github.com/trustbench/trustbench/scheduling"
)

func fullState() State {
	return State{StoreUp: true, Keys: 3, CertificateExpires: time.Unix(1_900_000_000, 0), Queue: Queue{
		Policy: scheduling.Adaptive, Workers: 4, Capacity: 5, Timeout: 1001 * time.Millisecond,
		Running: 2, Overloaded: true,
		Classes: []Class{{Name: `a "b" \ é`, Level: 0.3, Counts: scheduling.Counts{
			Arrived: 2_000_000_010, Served: 2_000_000_000, TimedOut: 1, Rejected: 2, Cancelled: 3, Left: 4,
		}}},
	}}
}

func exposition() []byte {
	recorder, w := NewRecorder(fullState, nil), httptest.NewRecorder()
	recorder.Waited(fullState().Classes[0].Name, time.Second)
	recorder.Handler(nil).ServeHTTP(w, httptest.NewRequest(http.MethodGet, Path, nil))
	return w.Body.Bytes()
}

func TestAStateSurvivesAScrape(t *testing.T) {
	got, err := read(bytes.NewReader(exposition()))
	if err != nil || !reflect.DeepEqual(got.State, fullState()) {
		t.Errorf("read %+v, %v", got, err)
	}
}

func TestOnlyABarePortMeansLoopback(t *testing.T) {
	for text, want := range map[string]string{
		"9464": "127.0.0.1:9464", ":9464": "127.0.0.1:9464", "0.0.0.0:9464": "0.0.0.0:9464", "[::]:1": "[::]:1", "": "",
	} {
		if got := Address(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func FuzzAScrapeIsASnapshotOrAnError(f *testing.F) {
	var own []byte
	for line := range bytes.Lines(exposition()) {
		if bytes.Contains(line, []byte("trustbench_")) && !bytes.HasPrefix(line, []byte("# HELP")) {
			own = append(own, line...)
		}
	}
	f.Add(own)
	f.Add([]byte(`{"status":"ok"}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if snapshot, err := read(bytes.NewReader(text)); (snapshot == nil) == (err == nil) {
			t.Errorf("read %+v, %v", snapshot, err)
		}
	})
}
