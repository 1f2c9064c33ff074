package trace_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/scheduling/trace"
)

// A hit is one request, which any of the formats below can write.
type hit struct {
	end          time.Time
	took         time.Duration
	client, path string
}

func asCombined(h hit) string {
	return fmt.Sprintf("%s - - [%s] \"GET %s?q=1 HTTP/1.1\" 200 %d \"-\" \"curl\"\n",
		h.client, h.end.Format("02/Jan/2006:15:04:05 -0700"), h.path, h.took.Milliseconds())
}

func asNginx(h hit) string {
	return fmt.Sprintf(`{"msec":"%.3f","remote_addr":%q,"uri":%q,"request_time":"%.3f"}`+"\n",
		float64(h.end.UnixMilli())/1000, h.client, h.path, h.took.Seconds())
}

func asEnvoy(h hit) string { // which stamps the start
	return fmt.Sprintf(`{"start_time":%q,"path":%q,"duration":%d}`+"\n",
		h.end.Add(-h.took).Format("2006-01-02T15:04:05.000Z"), h.path, h.took.Milliseconds())
}

func written(hits []hit, format func(hit) string) string {
	var text strings.Builder
	for _, h := range hits {
		text.WriteString(format(h))
	}
	return text.String()
}

// someTraffic returns a minute or so of several kinds of traffic.
func someTraffic(seed uint64) map[string][]hit {
	random := rand.New(rand.NewPCG(seed, 1))
	draw := func(count, clients, paths int, gap func() float64) (hits []hit) {
		at := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
		for range count {
			at = at.Add(time.Duration(gap()) * ms)
			hits = append(hits, hit{
				at, time.Duration(1+random.IntN(400)) * ms,
				fmt.Sprint("198.18.0.", 1+random.IntN(clients)), fmt.Sprint("/", random.IntN(paths)),
			})
		}
		return hits
	}
	poisson := func(mean float64) func() float64 { return func() float64 { return mean * random.ExpFloat64() } }
	return map[string][]hit{
		"busy": draw(3000, 200, 50, poisson(20)), "sparse": draw(100, 200, 50, poisson(3000)),
		"behind a proxy": draw(1000, 1, 5, poisson(50)), "a load test": draw(1000, 1, 1, poisson(50)),
	}
}

func refusedAsTheSame(t *testing.T, name string, texts ...string) {
	t.Helper()
	_, err := readFiles(trace.Options{}, texts...)
	if err == nil || !strings.HasPrefix(err.Error(), "file1: it has the same requests as file0") {
		t.Errorf("%s: %v", name, err)
	}
}

func TestTheSameRequestsWrittenTwiceAreRefused(t *testing.T) {
	for name, hits := range someTraffic(1) {
		whole, third := written(hits, asNginx), len(hits)/3
		refusedAsTheSame(t, name+", in text", whole, written(hits, asCombined))
		refusedAsTheSame(t, name+", by its starts", written(hits, asEnvoy), whole)
		refusedAsTheSame(t, name+", one line", written(hits[:1], asCombined), written(hits[:1], asNginx))
		refusedAsTheSame(t, name+", its tail", whole, zip(written(hits[2*third:], asNginx)))
		refusedAsTheSame(t, name+", rotated at other times",
			written(hits[:2*third], asCombined), written(hits[third:], asNginx))
	}
	hits := someTraffic(1)["busy"]
	rewritten := written(hits, func(h hit) string { h.path += "/index.html"; return asNginx(h) })
	refusedAsTheSame(t, "paths rewritten", written(hits, asCombined), rewritten)
	proxied := written(hits, func(h hit) string { h.client = "198.19.0.1"; return asNginx(h) })
	refusedAsTheSame(t, "clients hidden", written(hits, asCombined), proxied)
}

func addUp(t *testing.T, name string, a, b []hit) {
	t.Helper()
	for _, formats := range [][2]func(hit) string{{asNginx, asNginx}, {asCombined, asNginx}, {asCombined, asCombined}} {
		got, err := readFiles(trace.Options{}, written(a, formats[0]), written(b, formats[1]))
		if err != nil || got.Len() != len(a)+len(b) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestServersBehindABalancerAddUp(t *testing.T) {
	for seed := range uint64(3) {
		for name, hits := range someTraffic(seed) {
			var servers [2][]hit
			for i, h := range hits {
				servers[i%2] = append(servers[i%2], h)
			}
			addUp(t, name+", in turn", servers[0], servers[1])
			addUp(t, name+", rotated", hits[:len(hits)/2], hits[len(hits)/2:])
		}
	}
}

func TestHealthChecksAndSteadyRatesAreNoRepeats(t *testing.T) {
	var idle, steady [2][]hit
	for i, h := range someTraffic(1)["sparse"][:10] {
		idle[i%2] = append(idle[i%2], h)
	}
	start := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for i := range 2000 {
		idle[i%2] = append(idle[i%2], hit{start.Add(time.Duration(i/2) * 2 * time.Second), ms, "198.19.0.1", "/health"})
		at := start.Add(time.Duration(i) * 10 * ms)
		steady[i%2] = append(steady[i%2], hit{at, ms, "198.19.0.1", fmt.Sprint("/", i%7)})
	}
	addUp(t, "idle", idle[0], idle[1])
	addUp(t, "steady", steady[0], steady[1])
}

func TestABalancersLogIsRefusedBesideThoseOfItsServers(t *testing.T) {
	for name, hits := range someTraffic(1) {
		var servers [3][]hit
		for i, h := range hits {
			servers[i%3] = append(servers[i%3], h)
		}
		logs := []string{written(servers[0], asNginx), written(servers[1], asNginx), written(servers[2], asNginx)}
		if got, err := readFiles(trace.Options{}, logs...); err != nil || got.Len() != len(hits) {
			t.Errorf("%s: %v", name, err)
		}
		_, err := readFiles(trace.Options{}, append(logs, written(hits, asCombined))...)
		if err == nil || !strings.HasPrefix(err.Error(), "file3: it has the same requests as the other files together") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestWholeSecondsAreSpreadBesideAFileOfFineTimes(t *testing.T) {
	const fine = 7 * ms // a service time that marks that file's requests
	rough, exact := "time,took_ms\n", "time,took_ms\n"
	for i := range 200 {
		rough += fmt.Sprintf("%d,1\n", 1_700_000_000+i/100)
		exact += fmt.Sprintf("%d.%02d,7\n", 1_700_000_000+i/50, i%50*2)
	}
	for _, to := range []string{"", "3s"} {
		options := trace.Options{Service: trace.Column{Name: "took_ms", Unit: ms}}
		if err := options.To.UnmarshalText([]byte(to)); err != nil {
			t.Fatal(err)
		}
		got, err := readFiles(options, rough, exact)
		if err != nil || got.Grain != time.Second {
			t.Fatal(got, err)
		}
		var last, nextExact time.Duration
		moments := map[time.Duration]bool{}
		for _, a := range recorded(got) {
			switch {
			case a.At < last, a.Service == fine && a.At != nextExact, a.Service != fine && a.At >= 2*time.Second:
				t.Fatalf("%+v is out of place", a)
			case a.Service == fine:
				nextExact += 20 * ms
			default:
				moments[a.At] = true
			}
			last = a.At
		}
		if len(moments) != 200 {
			t.Errorf("200 requests of two seconds come at %d moments", len(moments))
		}
	}
}
