//go:build linux

package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/trustbench/trustbench/security"
)

// The server and the rules that both the gateway and the simulator are given. It can serve 100 requests a second.
const (
	overloadSettings = "--workers=4 --capacity=100 --timeout=500ms"
	overloadRules    = "[[content]]\nname = 'payment'\npath = '/pay'\nlevel = 1\n"
	overloadService  = 40 * time.Millisecond
)

// A call is one request of the overload.
type call struct {
	at, service time.Duration
	key, path   string
}

// A stream is one key's requests to one path, at so many a second.
type stream struct {
	key, path string
	rate      float64
}

// overload returns 30 seconds of the streams' requests.
func overload(streams ...stream) (calls []call) {
	random := rand.New(rand.NewPCG(17, 17))
	for _, stream := range streams {
		for at := 0.0; at < 30; at += random.ExpFloat64() / stream.rate {
			service := time.Duration((0.5 + random.Float64()) * float64(overloadService))
			calls = append(calls, call{time.Duration(at * float64(time.Second)), service, stream.key, stream.path})
		}
	}
	slices.SortFunc(calls, func(a, b call) int { return cmp.Compare(a.at, b.at) })
	return calls
}

// fared is what became of the requests of a class or a key.
type fared struct {
	Arrived, Served int
	Wait            struct{ P50 float64 } `json:"wait_ms"`
}

func (f fared) percent() float64 { return 100 * float64(f.Served) / float64(f.Arrived) }

func (f fared) String() string {
	return fmt.Sprintf("%.1f%% served, median wait %.1f ms", f.percent(), f.Wait.P50)
}

// predictionRows sends seeded overloads through the real gateway and through queue replay.
// In each, the key "quiet" sends half its share of what its class can be served.
func predictionRows(b *bench) {
	flood := stream{"flood", "/browse", 200}
	mixed := overload(stream{"shop", "/pay", 40}, flood, stream{"quiet", "/browse", 15})
	quietRow := func(job string, told, live outcome) {
		predicted, seen := told.Tenants["quiet"].percent(), live.Tenants["quiet"].percent()
		row{
			job: job, ours: fmt.Sprintf("%.1f%% served", predicted), peer: fmt.Sprintf("the gateway %.1f%%", seen),
			target: "99%", met: min(predicted, seen) >= 99,
		}.print()
	}
	var simulated, served outcome
	for _, policy := range []string{"fifo", "strict", "paper", "adaptive"} {
		simulated, served = b.bothWays(mixed, policy)
		for _, class := range []string{"payment", "unmatched"} {
			live, told := served.Classes[class], simulated.Classes[class]
			row{
				job: fmt.Sprintf("`queue replay` predicts `serve`: `%s`, %s", policy, class), ours: told.String(),
				peer: "the gateway " + live.String(), target: "3 points; 20% or 5 ms",
				met: math.Abs(told.percent()-live.percent()) <= 3 &&
					math.Abs(told.Wait.P50-live.Wait.P50) <= max(5, live.Wait.P50/5),
			}.print()
		}
	}
	quietRow("The same, a key at half its share beside a flood, under a higher class", simulated, served)
	simulated, served = b.bothWays(overload(flood, stream{"quiet", "/browse", 25}), "adaptive")
	quietRow("A key at half its share beside a flood, with no other class", simulated, served)
}

// An outcome is how each class and each key fared.
type outcome struct{ Classes, Tenants map[string]fared }

func (b *bench) bothWays(calls []call, policy string) (simulated, live outcome) {
	dir := must(os.MkdirTemp(b.dir, "predict-"))
	keyFile, rulesFile := filepath.Join(dir, "keys.json"), filepath.Join(dir, "rules.toml")
	traceFile, trace := filepath.Join(dir, "trace.csv"), []byte("arrival_us,key,path,service_us\n")
	for _, c := range calls {
		trace = fmt.Appendf(trace, "%d,%s,%s,%d\n", c.at.Microseconds(), c.key, c.path, c.service.Microseconds())
	}
	check(cmp.Or(os.WriteFile(traceFile, trace, 0o600), os.WriteFile(rulesFile, []byte(overloadRules), 0o600)))
	for _, key := range []string{"shop", "flood", "quiet"} {
		b.once(b.ours("http", "keygen", key, "--keys", keyFile)...)
	}
	settings := append(strings.Fields(overloadSettings), "--policy", policy, "--rules", rulesFile)
	replay := append([]string{"queue", "replay", traceFile, "--service-column=service_us", "--by-tenant"}, settings...)
	simulated = answer[outcome](b.once(b.ours(replay...)...))

	upstream := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		time.Sleep(must(time.ParseDuration(r.URL.RawQuery)))
	}))
	defer upstream.Close()
	gateway := b.startGateway(rig{keyFile: keyFile}, &server{url: upstream.URL}, settings...)
	return simulated, gateway.endure(calls, must(security.ReadKeySet(bytes.NewReader(must(os.ReadFile(keyFile))))))
}

// endure sends each call at its time, stops the gateway, and reads from its log how each class and key fared.
func (s *server) endure(calls []call, set *security.KeySet) outcome {
	via, began := &http.Transport{MaxIdleConnsPerHost: 256}, time.Now()
	var clients sync.WaitGroup
	for _, c := range calls {
		time.Sleep(c.at - time.Since(began))
		clients.Go(func() {
			key, _ := set.Key(c.key)
			r := must(http.NewRequest(http.MethodGet, s.url+c.path+"?"+c.service.String(), nil))
			response, err := must(security.Signer{Key: key}.Sign(r)).Send(context.Background(), via)
			check(err)
			must(io.Copy(io.Discard, response.Body))
			check(response.Body.Close())
		})
	}
	clients.Wait()
	check(s.process.Process.Signal(os.Interrupt)) // so that it writes the rest of its log
	check(s.process.Wait())

	classes, keys := make(map[string]fared), make(map[string]fared)
	waits := make(map[string][]time.Duration)
	for text := range bytes.Lines(must(os.ReadFile(s.log))) {
		var line struct {
			Class, Key string
			Status     int
			Wait       time.Duration `json:"wait_us"`
		}
		check(json.Unmarshal(text, &line))
		class, key := classes[line.Class], keys[line.Key]
		class.Arrived, key.Arrived = class.Arrived+1, key.Arrived+1
		if line.Status == http.StatusOK {
			class.Served, key.Served = class.Served+1, key.Served+1
			waits[line.Class] = append(waits[line.Class], line.Wait*time.Microsecond)
		}
		classes[line.Class], keys[line.Key] = class, key
	}
	for name, served := range waits {
		class := classes[name]
		class.Wait.P50 = 1000 * middle(served).Seconds()
		classes[name] = class
	}
	return outcome{classes, keys}
}
