package rules_test

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/rules"
)

func shopText(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/shop.toml")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func parse(t testing.TB, text string) *rules.Rules {
	t.Helper()
	r, err := rules.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func from(peer string, forwarded ...string) rules.Request {
	return rules.Request{Client: rules.ParseAddress(peer), Header: http.Header{"X-Forwarded-For": forwarded}}
}

func TestClassify(t *testing.T) {
	type request = rules.Request
	r, to := parse(t, shopText(t)), netip.MustParseAddrPort
	for want, requests := range map[string][]request{
		"payment": {
			{Method: "POST", Target: "/pay/card?x=1"},
			{Method: "POST", Target: "//x/../p%61y/./card"},
			{Method: "POST", Target: "http://shop.example/pay/a/b"},
		},
		"café":  {{Method: "GET", Target: "/pay/card"}, {Target: "/menu"}, {Target: "/img/a/b.png"}, {Target: "/b.png"}, {Target: "/a%20b/"}},
		"admin": {{Destination: to("198.18.9.1:9443")}, {Destination: to("[::ffff:198.18.9.1]:8443")}},
		"gold":  {{Key: "gold-client", Client: rules.ParseAddress("198.18.0.1")}},
		"office": {
			from("198.18.0.255:80"), from("[::ffff:198.18.0.1]:80"), from("2001:db8::1%eth0"), from("198.18.5.5"),
			from("198.18.0.1", "198.18.7.7"),
			from("198.19.0.1", "198.18.7.7, 198.18.0.1:99, 198.19.1.4"),
			from("198.19.0.1", "198.18.7.7", "198.18.0.1", "198.19.1.4"),
		},
		"member":       {{Header: http.Header{"Cookie": {"a=b", `c=d; sid="s2"`}}}},
		"plugin":       {{Host: "shop.EXAMPLE", Header: http.Header{"X-Plugin": {"till"}}}},
		"paid":         {{Columns: []string{"time", "plan"}, Values: []string{"1", "paid"}}},
		"payment+gold": {{Method: "POST", Target: "/pay/card", Key: "gold-client"}},
		rules.Unmatched: {
			{},
			{Method: "POST", Target: "/pay/../report"},
			{Method: "POST", Target: "/pay/%2e%2e/report"},
			{Target: "/report?as=a.png"},
			{Target: "*"},
			{Destination: to("198.18.9.1:80")},
			from("198.18.1.0"),
			from("198.18.7.7", "198.18.0.1"),
			from("198.19.0.1", "198.18.0.1, 198.18.7.7"),
			from("198.19.0.1", "198.18.0.1, unknown"),
			from("198.19.0.1", "198.18.0.1,"),
			{Header: http.Header{"Cookie": {"xsid=s1; sid=s11"}, "X-Plugin": {"till"}, "Level": {"9"}, "Key": {"gold-client"}}},
			{Columns: []string{"time", "plan"}, Values: []string{"paid"}},
		},
	} {
		for _, request := range requests {
			if got := r.Classes()[r.Classify(&request)].Name; got != want {
				t.Errorf("%+v is %s, want %s", request, got, want)
			}
		}
	}
}

func TestWeightsLevelsAndMatches(t *testing.T) {
	r := parse(t, shopText(t))
	if got, want := r.Weights(), (scheduling.Weights{Content: 0.4, Session: 0.3, Wait: 0.01}); got != want {
		t.Errorf("weights %v, want %v", got, want)
	}
	request := &rules.Request{Method: "POST", Target: "/pay/card", Client: rules.ParseAddress("198.18.0.1")}
	if got, want := r.Classes()[r.Classify(request)], (scheduling.Class{Name: "payment+office", Content: 2, Session: 0.75}); got != want {
		t.Errorf("class %v, want %v", got, want)
	}
	if content, session := r.Matching(request); len(content) != 2 || content[1].Name != "café" || len(session) != 1 {
		t.Errorf("matches %v and %v", content, session)
	}
	if got := r.Columns(); !slices.Equal(got, []string{"Plan"}) {
		t.Errorf("columns %q", got)
	}
}

func TestAReserveIsForEveryClassOfItsRule(t *testing.T) {
	r := parse(t, `
content = [{name = "pay", path = "/pay", level = 1, reserve = 2}, {name = "img", path = "/img", level = 0, reserve = 0}]
session = [{name = "staff", key = "s", level = 1}, {name = "gold", key = "g", level = 1, reserve = 1}]`)
	want := []scheduling.Reserve{
		{Name: "pay", Workers: 2, Classes: []string{"pay", "pay+staff", "pay+gold"}},
		{Name: "gold", Workers: 1, Classes: []string{"gold", "pay+gold", "img+gold"}},
	}
	if got := r.Reserves(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFromHTTP(t *testing.T) {
	server := httptest.NewUnstartedServer(nil)
	r := parse(t, fmt.Sprintf(`
		content = [{name = "here", method = "GET", path = "/50%%25", destination = "127.0.0.1", port = %d, level = 1}]
		session = [{name = "me", client = "127.0.0.0/8", key = "k", cookie.sid = "a b", level = 1}]`,
		server.Listener.Addr().(*net.TCPAddr).Port))
	server.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, live *http.Request) {
		request := rules.FromHTTP(live, "k")
		w.Header().Set("Class", r.Classes()[r.Classify(&request)].Name)
	})
	server.Start()
	defer server.Close()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL+"/50%25?q", nil)
	request.AddCookie(&http.Cookie{Name: "sid", Value: "a b"})
	response, err := server.Client().Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if got := response.Header.Get("Class"); got != "here+me" {
		t.Errorf("class %q", got)
	}
}

// matchesAChoice tries each choice of a glob's braces, which are not nested.
func matchesAChoice(glob, target string) bool {
	before, rest, found := strings.Cut(glob, "{")
	if !found {
		return doublestar.MatchUnvalidated(glob, target)
	}
	choices, after, _ := strings.Cut(rest, "}")
	return slices.ContainsFunc(strings.Split(choices, ","), func(c string) bool { return matchesAChoice(before+c+after, target) })
}

func TestAListMatchesAsItsMembersDo(t *testing.T) {
	address := rapid.Custom(func(t *rapid.T) netip.Addr {
		return netip.AddrFrom4([4]byte{198, 18, 0, byte(rapid.IntRange(0, 31).Draw(t, "host"))})
	})
	text := func(parts ...string) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 0, 4), func(s []string) string { return path.Clean("/" + strings.Join(s, "")) })
	}
	rapid.Check(t, func(t *rapid.T) {
		request := rules.Request{Client: address.Draw(t, "client"), Target: text("a", "b", "/").Draw(t, "path")}
		var prefixes, globs []string
		var inRange, onPath bool
		for range rapid.IntRange(1, 4).Draw(t, "members") {
			prefix := netip.PrefixFrom(address.Draw(t, "address"), rapid.IntRange(27, 32).Draw(t, "bits"))
			glob := text("a", "b", "/", "*", "**", "?", "{a,}", "{/b,a}").Draw(t, "glob")
			prefixes, globs = append(prefixes, prefix.String()), append(globs, glob)
			inRange, onPath = inRange || prefix.Contains(request.Client), onPath || matchesAChoice(glob, request.Target)
		}
		r, err := rules.Parse(fmt.Sprintf("content = [{path = ['%s'], level = 1}]\nsession = [{client = ['%s'], level = 1}]",
			strings.Join(globs, "', '"), strings.Join(prefixes, "', '")))
		if err != nil {
			t.Fatal(err)
		}
		if class := r.Classify(&request); (class/2 == 1) != onPath || (class%2 == 1) != inRange {
			t.Fatalf("class %d, want the path to match: %v, and the client: %v", class, onPath, inRange)
		}
	})
}

func TestClassifyingAServersRequestAllocatesNothing(t *testing.T) {
	r, received := parse(t, shopText(t)), httptest.NewRequest(http.MethodGet, "/catalogue/chairs/17?colour=red", nil)
	for _, received.RemoteAddr = range []string{"198.18.7.7:40000", "[2001:db8::7]:40000"} {
		if n := testing.AllocsPerRun(100, func() { request := rules.FromHTTP(received, ""); r.Classify(&request) }); n > 0 {
			t.Errorf("%v allocations from %s", n, received.RemoteAddr)
		}
	}
}

func BenchmarkClassify(b *testing.B) {
	r, request := parse(b, shopText(b)), from("198.18.7.7")
	request.Method, request.Target = "GET", "/catalogue/chairs/17?colour=red"
	b.ReportAllocs()
	for b.Loop() {
		r.Classify(&request)
	}
}
