//go:build linux

package cli_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security"
)

// A fleet is two gateways on a cluster or sentinels, under a load in which every
// request goes to both, and earlier ones go again.
type fleet struct {
	*site
	redis    *testenv.RedisGroup
	gateways []served
	stopLoad func()

	mu   sync.Mutex
	sent []*security.SignedRequest
	runs map[string]int // of each request, as the upstream counts them
}

// fleetUser is a gateway's user in Redis. It has its own, so that it can be shut out alone.
func fleetUser(gateway int) string { return fmt.Sprint("gateway", gateway) }

// manualPassword is the one in the manual's ACL.
const manualPassword = "PASSWORD"

func (s *site) startFleet(redis *testenv.RedisGroup) *fleet {
	f := &fleet{site: s, redis: redis, runs: make(map[string]int), gateways: make([]served, 2)}
	service := s.upstream(func(r *http.Request) {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.runs[r.URL.RawQuery]++
	})
	for _, node := range redis.Nodes() {
		f.allow(node)
	}
	f.allowSentinels()
	for i := range f.gateways {
		f.gateways[i] = s.serve("--upstream", service.url, "--redis", f.url(i))
	}
	f.wantNothingDenied()

	ctx, cancel := context.WithCancel(s.Context())
	var load sync.WaitGroup
	f.stopLoad = func() { cancel(); load.Wait() }
	s.Cleanup(f.stopLoad)
	load.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(40 * time.Millisecond) {
			order, earlier := f.order()
			atOnce(3, func(i int) security.Code {
				return f.gateways[i%2].send([]*security.SignedRequest{order, order, earlier}[i])
			})
		}
	})
	return f
}

// allow gives each gateway the manual's ACL on a node.
func (f *fleet) allow(node *testenv.RedisServer) {
	rules := testenv.RedisACL(f.T, testenv.ACLForAGateway)
	if f.redis.Sentinels == nil {
		rules = append(rules, testenv.RedisACL(f.T, testenv.ACLInACluster)...)
	}
	setUsers(node, rules)
}

func (f *fleet) allowSentinels() {
	for _, sentinel := range f.redis.Sentinels {
		setUsers(sentinel, testenv.RedisACL(f.T, testenv.ACLOnASentinel))
	}
}

func setUsers(server *testenv.RedisServer, rules []any) {
	for gateway := range 2 {
		server.Do(append([]any{"ACL", "SETUSER", fleetUser(gateway)}, rules...)...)
	}
}

func (f *fleet) url(gateway int) string {
	if f.redis.Sentinels == nil {
		return fmt.Sprintf("redis+cluster://%s:%s@%s", fleetUser(gateway), manualPassword, f.redis.Primaries[0].Addr)
	}
	return fmt.Sprintf("redis+sentinel://%s:%s@%s/main/2?sentinel_username=%[1]s&sentinel_password=%[2]s",
		fleetUser(gateway), manualPassword, f.redis.Sentinels[0].Addr)
}

func (f *fleet) wantNothingDenied() {
	for _, server := range slices.Concat(f.redis.Nodes(), f.redis.Sentinels) {
		if denied := server.Do("ACL", "LOG"); denied != "" {
			f.Errorf("%s denied: %s", server.Addr, denied)
		}
	}
}

// order signs a new request, and picks an earlier one. Every other one is dated as far ahead as is allowed.
func (f *fleet) order() (order, earlier *security.SignedRequest) {
	f.mu.Lock()
	defer f.mu.Unlock()
	n := len(f.sent)
	f.sent = append(f.sent, f.sign(http.MethodPost, fmt.Sprint("/order?", n), nil, time.Duration(n%2)*security.MaxAhead))
	return f.sent[n], f.sent[rand.IntN(n+1)]
}

func (f *fleet) ran() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.runs)
}

// awaitRuns waits for so many more requests to run that every shard has had some.
func (f *fleet) awaitRuns() {
	f.Helper()
	enough := f.ran() + 40
	f.eventually("the load served", func() bool { return f.ran() >= enough })
}

func (s served) healthy() bool {
	return s.send(s.sign(http.MethodGet, "/.trustbench/health", nil, 0)) == ran
}

// round sends new requests, and returns how many of them ran.
func (f *fleet) round(gateway served, n int) int {
	return atOnce(n, func(int) security.Code {
		order, _ := f.order()
		return gateway.send(order)
	})[string(ran)]
}

func (f *fleet) awaitService(gateway served) {
	f.Helper()
	f.eventually("health return", gateway.healthy)
	f.eventually("full service", func() bool { return f.round(gateway, 15) == 15 })
}

// wantOneShardOut wants the others to serve, while health says that not all is well.
func (f *fleet) wantOneShardOut() {
	f.Helper()
	for _, gateway := range f.gateways {
		f.eventually("health fail", func() bool { return !gateway.healthy() })
		f.eventually("about two thirds served", func() bool {
			served := f.round(gateway, 30)
			return 15 <= served && served <= 25
		})
	}
}

func (f *fleet) cutOffFirstGateway(from []*testenv.RedisServer) {
	for _, server := range from {
		server.Do("ACL", "DELUSER", fleetUser(0))
	}
}

// wantFirstGatewayOut finishes a case in which only the second gateway can know the new primary.
func (f *fleet) wantFirstGatewayOut(deposed *testenv.RedisServer) {
	f.Helper()
	first, second := f.gateways[0], f.gateways[1]
	deposed.Do("SET", "{b}", "still a primary") // the slot of b is in the first shard
	successor := f.redis.Replicas[0]
	successor.Await("cmdstat_evalsha", "INFO", "commandstats") // so a gateway has come to it
	f.awaitService(second)
	f.awaitRuns()
	f.replayAll()
	if first.healthy() {
		f.Error("the gateway that is cut off is healthy")
	}
	f.wantCleanLogs()
}

// finish waits until both gateways serve everything again, and then judges.
func (f *fleet) finish() {
	f.Helper()
	for _, gateway := range f.gateways {
		f.awaitService(gateway)
	}
	f.replayAll()
	f.wantCleanLogs()
}

// replayAll ends the load, sends every request to both gateways again, and wants none to have run twice.
func (f *fleet) replayAll() {
	f.Helper()
	f.stopLoad()
	atOnce(len(f.gateways), func(i int) security.Code {
		for _, order := range f.sent {
			_ = f.gateways[i].send(order)
		}
		return ""
	})
	f.mu.Lock()
	defer f.mu.Unlock()
	twice := 0
	for _, runs := range f.runs {
		if runs > 1 {
			twice++
		}
	}
	f.Logf("of %d requests, %d ran", len(f.sent), len(f.runs))
	if twice > 0 {
		f.Errorf("%d requests ran twice", twice)
	}
}

func (f *fleet) wantCleanLogs() {
	for _, gateway := range f.gateways {
		gateway.kill()
		for line := range strings.Lines(gateway.log()) {
			whole := strings.HasSuffix(line, "\n") // the kill may have cut the last one
			if whole && !json.Valid([]byte(line)) || strings.Contains(line, manualPassword) {
				f.Errorf("the log has %s", line)
			}
		}
	}
}
