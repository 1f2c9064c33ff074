package trace_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/scheduling/rules"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/trace"
)

func TestPublicTraces(t *testing.T) {
	var expected struct {
		Files map[string]struct {
			Format   string
			Requests int
			First    time.Time      `json:"first_time"`
			Last     time.Time      `json:"last_time"`
			Span     float64        `json:"span_seconds"`
			Methods  map[string]int `json:"by_method"`
			Statuses map[string]int `json:"by_status"`
			Tokens   int64          `json:"generated_tokens"`
		}
	}
	if err := json.Unmarshal(must(os.ReadFile(testenv.Corpus(t, "traces/expected.json"))), &expected); err != nil || len(expected.Files) != 4 {
		t.Fatal(expected, err)
	}
	ruleSet := must(rules.Parse("content = [{method = 'HEAD', level = 1}]\nsession = [{column = {status = 404}, level = 1}]"))
	for name, want := range expected.Files {
		options := trace.Options{Rules: ruleSet}
		if want.Tokens > 0 {
			options = trace.Options{Service: must(trace.ParseColumn("GeneratedTokens:ms"))}
		}
		got := must(trace.Read(strings.NewReader(string(must(os.ReadFile(testenv.Corpus(t, "traces/"+name))))), options))
		if !strings.HasSuffix(want.Format, string(got.Format)) || got.Len() != want.Requests || got.Skipped > 0 || !got.Start().Equal(want.First) ||
			got.Span() != want.Last.Sub(want.First) || math.Abs(got.Span().Seconds()-want.Span) > 1e-9 {
			t.Errorf("%s: %d %s requests from %v for %v, skipping %v", name, got.Len(), got.Format, got.Start(), got.Span(), got.FirstSkipped)
		}
		var heads, missing int
		var work time.Duration
		for _, a := range arrivals(got, 1, 1) {
			heads, missing, work = heads+a.Class/2, missing+a.Class%2, work+a.Service
		}
		if heads != want.Methods["HEAD"] || missing != want.Statuses["404"] || want.Tokens > 0 && work.Milliseconds() != want.Tokens {
			t.Errorf("%s: %d HEAD, %d not found, %v of work", name, heads, missing, work)
		}
	}
}

func TestOrderOfLinesLeavesNoMark(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seconds := rapid.SliceOfN(rapid.IntRange(0, 9), 1, 40).Draw(t, "seconds")
		var rows []string
		for i, second := range seconds {
			rows = append(rows, fmt.Sprintf("%d,%d\n", second, i))
		}
		play := func(rows []string) []sim.Arrival {
			return arrivals(must(read("time,ms\n"+strings.Join(rows, ""), "ms")), 1, 1)
		}
		played := play(rows)
		if len(played) != len(rows) || !slices.Equal(played, play(rapid.Permutation(rows).Draw(t, "shuffled"))) {
			t.Fatal("the arrivals differ")
		}
		for _, a := range played { // its service time is its row
			if want := seconds[a.Service.Milliseconds()] - slices.Min(seconds); int(a.At/time.Second) != want {
				t.Fatalf("%+v is not in second %d", a, want)
			}
		}
	})
}

func TestSharedSecondIsSpreadEvenly(t *testing.T) {
	const n = 4000
	crowd := must(read(strings.Repeat(logLine+"\n", n), ""))
	played := arrivals(crowd, 2, 1)
	for i, a := range played { // the Kolmogorov-Smirnov bound at 1%
		if math.Abs(2*a.At.Seconds()-float64(i)/n) > 1.63/math.Sqrt(n) {
			t.Fatalf("arrival %d is at %v", i, a.At)
		}
	}
	if !slices.Equal(played, arrivals(crowd, 2, 1)) || slices.Equal(played, arrivals(crowd, 2, 2)) {
		t.Error("the seed alone should settle the arrivals")
	}
}

func TestFinerTimesStayPut(t *testing.T) {
	if played := arrivals(must(read("time\n1\n1\n2.5\n", "")), 1, 1); played[1].At != 0 || played[2].At != 1500*time.Millisecond {
		t.Error(played)
	}
}

func Example() {
	const log = `198.18.0.1 - - [01/Feb/2024:09:00:02 +0000] "GET /report HTTP/1.1" 200 512 250000
198.18.0.2 - - [01/Feb/2024:09:00:00 +0000] "POST /transfer HTTP/1.1" 200 64 12000`
	column, _ := trace.ParseColumn("%D")
	t, err := trace.Read(strings.NewReader(log), trace.Options{Service: column})
	if err != nil {
		panic(err)
	}
	source, _ := t.Play(trace.Playback{Speed: 4})
	for a, ok := source.Next(); ok; a, ok = source.Next() {
		fmt.Println(a.At, a.Service)
	}
	// Output:
	// 0s 12ms
	// 500ms 250ms
}
