package scenario

import (
	"testing"

	"github.com/tidwall/gjson"
)

func TestABrokenClaimInWords(t *testing.T) {
	for _, c := range []struct{ path, got, want string }{
		{"classes.high.served_share", "0.13624272651704072", "the served share in class high is 0.136, and should be 0.99 to 1"},
		{"longest_window_s", "0.98996", "the longest window in seconds is 0.98996, and should be 0.99 to 1"},
		{"components.0.nodes", "12345", "the number of nodes in component 1 is 12345, and should be 0.99 to 1"},
		{"overall.served", "7", "the number served overall is 7, and should be 0.99 to 1"},
		{"policies.fifo.classes.low.arrived", "7", "the number arrived in class low in policy fifo is 7, and should be 0.99 to 1"},
		{"status", "401", "the status is 401, and should be 0.99 to 1"},
		{"flagged.#", "2", "the number flagged is 2, and should be 0.99 to 1"},
		{"files.#", "", "the result has no number of files"},
	} {
		if got := (Expectation{Path: c.path, Min: 0.99, Max: 1}).inWords(gjson.Parse(c.got)); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
