package security

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/trustbench/trustbench/internal/httpjson"
)

// TimePath is where a guard tells its time to anyone, without a signature.
const TimePath = "/.trustbench/time"

// timeDocument is what is served at TimePath.
type timeDocument struct {
	Time time.Time `json:"time"`
	Unix int64     `json:"unix"` // ready for use as a signature's created
}

// TimeHandler serves a clock. A [Guard] does so by itself at [TimePath].
func TimeHandler(now func() time.Time) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		t := now().UTC()
		httpjson.Write(w, http.StatusOK, timeDocument{t, t.Unix()})
	})
}

// serverTime asks for the time at an origin. It returns the zero time if the
// server answers but does not tell it.
func serverTime(ctx context.Context, via http.RoundTripper, r *http.Request) (time.Time, error) {
	ask, err := http.NewRequestWithContext(ctx, http.MethodGet, "", nil)
	if err != nil {
		return time.Time{}, err
	}
	ask.URL.Scheme, ask.URL.Host, ask.URL.Path, ask.Host = r.URL.Scheme, r.URL.Host, TimePath, r.Host
	response, err := via.RoundTrip(ask)
	if err != nil {
		return time.Time{}, fmt.Errorf("asking for the server's time: %w", err)
	}
	defer response.Body.Close()
	var told timeDocument
	if response.StatusCode == http.StatusOK &&
		json.NewDecoder(io.LimitReader(response.Body, 1<<10)).Decode(&told) == nil {
		return told.Time, nil
	}
	return time.Time{}, nil
}

func orSystemClock(now func() time.Time) func() time.Time {
	if now == nil {
		return time.Now
	}
	return now
}
