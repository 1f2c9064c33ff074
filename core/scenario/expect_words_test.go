package scenario

import (
	"testing"

	"github.com/tidwall/gjson"
)

func TestABrokenClaimInWords(t *testing.T) {
	for _, c := range []struct{ path, got, want string }{
		{"classes.high.served_share", "0.13624272651704072", "served share (classes, high) is 0.136, and should be 0.99 to 1"},
		{"longest_window_s", "0.98996", "longest window in seconds is 0.98996, and should be 0.99 to 1"},
		{"components.0.nodes", "12345", "nodes (components no. 1) is 12345, and should be 0.99 to 1"},
		{"files.#", "", "the result has no number of files"},
	} {
		if got := (Expectation{Path: c.path, Min: 0.99, Max: 1}).inWords(gjson.Parse(c.got)); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
