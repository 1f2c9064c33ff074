package rawurl_test

import (
	"net/url"
	"testing"

	"github.com/trustbench/trustbench/internal/rawurl"
)

func TestEscapesSurviveEveryNeighbour(t *testing.T) {
	for b := range 256 {
		neighbour := string([]byte{byte(b)})
		if b < ' ' || b == 0x7f || b == '%' || b == '?' || b == '#' { // refused, or no part of a path
			continue
		}
		u, err := rawurl.Parse("http://h/g%2Fp%3b%41/" + neighbour)
		if err != nil {
			t.Fatal(err)
		}
		alone, _ := url.Parse("http://h/" + neighbour)
		if got, want := u.RequestURI(), "/g%2Fp%3b%41"+alone.RequestURI(); got != want {
			t.Errorf("beside %q the path is %s, want %s", neighbour, got, want)
		}
	}
}
