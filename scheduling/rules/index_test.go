package rules_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/scheduling/rules"
)

func pick(random *rand.Rand, from ...string) string { return from[random.IntN(len(from))] }

// checkAgainstScan compares Classify, which uses the index, with Matching, which tries every rule.
// It reports whether a rule matched. Each rule's level must be its number.
func checkAgainstScan(t *testing.T, r *rules.Rules, request *rules.Request, text string) bool {
	t.Helper()
	matching, _ := r.Matching(request)
	want := int(append(matching, rules.Rule{})[0].Level)
	if got := r.Classify(request); got != want {
		t.Fatalf("%s %q: rule %d, want %d, of\n%.2000s", request.Method, request.Target, got, want, text)
	}
	return want > 0
}

// routes returns the rules of a large site, and requests of which about half match one.
func routes(random *rand.Rand, count int) (text string, requests []rules.Request) {
	shapes := [][2]string{
		{"/api/v1/thing#", "/api/v1/thing#"},
		{"/api/v1/thing#/**", "/api/v1/thing#/7/parts"},
		{"/api/*/thing#/*", "/api/v2/thing#/7?full=1"},
		{"/api/v[12]/tenants/*/job#", "/api/v2/tenants/acme/job#"},
		{"/files/**/report#", "/files/2026/q1/report#"},
		{"/files/**/draft#/**", "/files/a/draft#/b/c"},
		{"**/*.ext#", "/static/img/logo.ext#"},
		{"/{shop,store}/item#-*.html", "/store/item#-red.html"},
	}
	var file strings.Builder
	fill := func(shape string, n int) string { return strings.ReplaceAll(shape, "#", fmt.Sprint(n)) }
	numbers := count/len(shapes) + 1
	for i := range count {
		pattern := fill(shapes[random.IntN(len(shapes))][0], random.IntN(numbers))
		fmt.Fprintf(&file, "[[content]]\npath = %q\nlevel = %d\n%s", pattern, i+1,
			pick(random, "", "", "method = 'GET'\n", "method = ['POST', 'PUT']\n"))
	}
	for range 2000 {
		target := fill(shapes[random.IntN(len(shapes))][1], random.IntN(numbers))
		requests = append(requests, rules.Request{Method: pick(random, "GET", "GET", "POST"), Target: target})
	}
	return file.String(), requests
}

func TestTheIndexAgreesWithAScanOfManyRoutes(t *testing.T) {
	text, requests := routes(rand.New(rand.NewPCG(1, 1)), 1000)
	r, matched := parse(t, text), 0
	for _, request := range requests[:500] {
		if checkAgainstScan(t, r, &request, text) {
			matched++
		}
	}
	if matched < 150 || matched > 450 {
		t.Errorf("%d of 500 requests matched, which tries only one side", matched)
	}
}

// Few words make rules overlap, and bring out the matcher's odd cases.
func TestTheIndexAgreesWithAScanOfOverlappingRules(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	path := func(segments ...string) string {
		text := strings.Repeat("/a", 15*(random.IntN(10)/9)) // some are deeper than the index
		for range 1 + random.IntN(4) {
			text += "/" + pick(random, segments...)
		}
		return text
	}
	pattern := func() string {
		return pick(random, "", "", "", "**") + path("a", "a", "b", "ab", "*", "*", "**", "**", "a*", "*b", "a*a", "*a*", "?",
			"a?", "a**", "***", "[ab]", "a[!a]b", "a[a/b/]b", `\a`, `a\`+"/b", "{a,b/a,}", "**{/,}", "é*", "%ff")
	}
	matched, tried := 0, 0
	for range 1500 {
		var text string
		for i := range 1 + random.IntN(6) {
			paths := fmt.Sprintf("path = [%q, %q]\n", pattern(), pattern())
			text += fmt.Sprintf("[[content]]\nlevel = %d\n%s", i+1,
				pick(random, paths, paths, paths, paths+"method = 'GET'\n", "method = 'PUT'\n"))
		}
		r := parse(t, text)
		for range 40 {
			target := pick(random, "", "", "", "", "", "", "", "*") +
				path("a", "a", "b", "b", "ab", "aa", "aba", "", "éa", "%fe")
			request := rules.Request{Method: pick(random, "GET", "POST", "PUT"), Target: target}
			tried++
			if checkAgainstScan(t, r, &request, text) {
				matched++
			}
		}
	}
	if matched < tried/5 || matched > tried*4/5 {
		t.Errorf("%d of %d requests matched, which tries only one side", matched, tried)
	}
}

func FuzzIndex(f *testing.F) {
	for _, seed := range [][2]string{
		{"/a/**/b*c/*", "/a/x/bc/d"}, {"/a[!x]b/c", "/a/b/c"}, {"/a**{/,x}", "/a"}, {"**", "/"},
	} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, pattern, target string) {
		if r, err := rules.Parse(pathRule(pattern)); err == nil {
			checkAgainstScan(t, r, &rules.Request{Target: target}, pattern)
		}
	})
}

func BenchmarkRoutes(b *testing.B) {
	for _, count := range []int{1, 1000} {
		text, requests := routes(rand.New(rand.NewPCG(1, 1)), count)
		r := parse(b, text)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				r.Classify(&requests[i%len(requests)])
			}
		})
	}
}
