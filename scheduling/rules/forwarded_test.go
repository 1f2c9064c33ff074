package rules_test

import (
	"net/http"
	"testing"

	"github.com/trustbench/trustbench/scheduling/rules"
)

func TestOnlyAListedProxyNamesAClient(t *testing.T) {
	listed, err := rules.Parse(`proxies = ["198.19.0.0/24"]`)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		rules            *rules.Rules
		peer, hops, want string
	}{
		{listed, "198.19.0.1:80", "203.0.113.9, 198.18.0.7, 198.19.0.2", "198.18.0.7"},
		{listed, "[::ffff:198.19.0.1]:80", "[fe80::1%anything]:443", "fe80::1"},
		{listed, "198.19.0.1:80", "198.18.0.7, unknown", ""},
		{listed, "198.19.0.1:80", "", ""},
		{listed, "198.18.0.1:80", "198.18.0.7", ""},
		{rules.None(), "198.19.0.1:80", "198.18.0.7", ""},
	} {
		client, ok := c.rules.Forwarded(&http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": {c.hops}}})
		if ok != (c.want != "") || ok && client.String() != c.want {
			t.Errorf("%s with %q gave %v, %t; want %q", c.peer, c.hops, client, ok, c.want)
		}
	}
}
