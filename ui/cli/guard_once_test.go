//go:build linux

package cli_test

import (
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security"
)

func TestGuardRunsARequestAtMostOnce(t *testing.T) {
	onSites(t, map[string]func(*site){
		"1000 copies to two servers": copiesRunOnce,
		"honest load":                honestLoad,
		"server restart on memory":   restartOnMemory,
		"server restart on Redis":    restartOnRedis,
		"Redis restart":              redisRestart,
		"Redis flush":                redisFlush,
		"Redis failover":             redisFailover,
		"Redis outage":               redisOutage,
		"Redis full":                 redisFull,
	})
}

// pair starts two servers on one Redis.
func (s *site) pair(url string) []served {
	return []served{s.serve("--redis", url), s.serve("--redis", url)}
}

// admin returns a connection for causing faults in a Redis.
func (s *site) admin(server *testenv.RedisServer) *redis.Client {
	client := redis.NewClient(&redis.Options{Addr: server.Addr, ReadTimeout: patience})
	s.Cleanup(func() { _ = client.Close() })
	return client
}

func (s *site) tell(server *testenv.RedisServer, command ...any) {
	s.Helper()
	s.must(s.admin(server).Do(s.Context(), command...).Err())
}

// spend runs a new transfer and returns it, for replaying.
func (s served) spend() (transfer *security.SignedRequest) {
	s.Helper()
	if got := s.insist(func() *security.SignedRequest { transfer = s.transfer(); return transfer }); got != ran {
		s.Fatalf("an honest transfer got %s", string(got))
	}
	return transfer
}

// wantRecovery replays a transfer to each server until it is back in service,
// and once more. Then a new transfer must run there, and only that one.
func (s *site) wantRecovery(spent *security.SignedRequest, servers ...served) {
	s.Helper()
	for _, server := range servers {
		s.eventually("service resume", func() bool {
			resumed := server.send(s.sign(http.MethodGet, "/ping", nil, 0)) == ran
			if got := server.send(spent); got != security.CodeReplay && got != security.CodeStoreUnavailable {
				s.Fatalf("a replay got %s", string(got))
			}
			return resumed
		})
		server.spend()
	}
}

func copiesRunOnce(s *site) {
	servers, transfer := s.pair(testenv.Redis(s.T).URL), s.transfer()
	got := atOnce(1000, func(i int) security.Code {
		return servers[i%2].insist(func() *security.SignedRequest { return transfer })
	})
	s.wantTally(got, tally{"ran": 1, "replay": 999})
	s.wantSavings(1, servers...)
}

// The transfers are alike in all but their nonces, and many share a second.
func honestLoad(s *site) {
	const clients, each = 30, 30
	servers := append(s.pair(testenv.Redis(s.T).URL), s.serve())
	got := atOnce(clients, func(i int) security.Code {
		for range each {
			if outcome := servers[i%3].insist(s.transfer); outcome != ran {
				return outcome
			}
		}
		return ran
	})
	s.wantTally(got, tally{"ran": clients})
	s.wantSavings(clients*each, servers...)
}

func restartOnMemory(s *site) { restartServer(s, security.CodeStoreUnavailable) }

func restartOnRedis(s *site) {
	restartServer(s, security.CodeReplay, "--redis", testenv.Redis(s.T).URL)
}

func restartServer(s *site, want security.Code, args ...string) {
	before := s.serve(args...)
	spent := before.spend()
	before.kill()
	after := s.serve(args...)
	after.want(spent, want)
	after.spend()
	s.wantSavings(1, after) // the bank starts afresh
}

// The snapshot brings back the store's marker, but not the nonce.
func redisRestart(s *site) {
	store := testenv.Redis(s.T)
	servers := s.pair(store.URL)
	s.tell(store, "SAVE")
	spent := servers[0].spend()
	store.Stop()
	got := atOnce(100, func(i int) security.Code { return servers[i%2].send(s.transfer()) })
	s.wantTally(got, tally{"store-unavailable": 100})
	store.Start()
	s.wantRecovery(spent, servers...)
	s.wantSavings(3, servers...)
}

func redisFlush(s *site) {
	store := testenv.Redis(s.T)
	servers := s.pair(store.URL)
	spent := servers[0].spend()
	s.tell(store, "FLUSHALL")
	s.wantRecovery(spent, servers...)
	s.wantSavings(3, servers...)
}

// The replica is cut off before the nonce is claimed, and then takes over.
func redisFailover(s *site) {
	primary := testenv.Redis(s.T, "--repl-diskless-sync-delay", "0")
	host, port, _ := net.SplitHostPort(primary.Addr)
	replica := testenv.Redis(s.T, "--replicaof", host, port)
	watch := s.admin(replica)
	s.eventually("the replica join", func() bool {
		return strings.Contains(watch.Info(s.Context(), "replication").Val(), "master_link_status:up")
	})
	link := newRelay(s.T, primary.Addr)
	servers := s.pair(link.url)
	s.eventually("the marker replicated", func() bool { return watch.DBSize(s.Context()).Val() > 0 })
	s.tell(replica, "CONFIG", "SET", "masterauth", "wrong", "masteruser", "nobody")
	s.tell(primary, "CLIENT", "KILL", "TYPE", "replica")

	spent := servers[0].spend()
	primary.Stop()
	if keys := watch.DBSize(s.Context()).Val(); keys != 1 {
		s.Fatalf("the replica has %d keys, want the marker alone", keys)
	}
	link.point(replica.Addr)
	servers[1].want(spent, security.CodeStoreUnavailable)
	s.tell(replica, "REPLICAOF", "NO", "ONE")
	s.wantRecovery(spent, servers...)
	s.wantSavings(3, servers...)
}

// Redis keeps its memory and its connections, but answers nothing.
func redisOutage(s *site) {
	link := newRelay(s.T, testenv.Redis(s.T).Addr)
	servers := s.pair(link.url)
	spent := servers[0].spend()
	got := link.stalled(func() tally {
		return atOnce(100, func(i int) security.Code {
			if i < 50 {
				return servers[i%2].send(spent)
			}
			return servers[i%2].send(s.transfer())
		})
	})
	s.wantTally(got, tally{"store-unavailable": 100})
	s.wantRecovery(spent, servers...)
	s.wantSavings(3, servers...)
}

func redisFull(s *site) {
	store := testenv.Redis(s.T)
	server := s.serve("--redis", store.URL)
	spent := server.spend()
	s.tell(store, "CONFIG", "SET", "maxmemory", "1")
	s.wantTally(atOnce(200, func(int) security.Code { return server.send(s.transfer()) }), tally{"store-unavailable": 200})
	server.want(spent, security.CodeStoreUnavailable)
	s.tell(store, "CONFIG", "SET", "maxmemory", "0")
	server.want(spent, security.CodeReplay)
	server.spend()
	s.wantSavings(2, server)
	server.wantPeakBelow(128)
}

// A relay is the network between the servers and Redis. It can stall, and lead
// to another Redis as a provider's address does after a failover.
type relay struct {
	url string

	mu     sync.RWMutex // held for writing while no bytes pass
	target string
}

func newRelay(t *testing.T, target string) *relay {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	r := &relay{url: "redis://" + listener.Addr().String(), target: target}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go r.connect(conn)
		}
	}()
	return r
}

func (r *relay) connect(near net.Conn) {
	defer near.Close()
	r.mu.RLock()
	far, err := net.Dial("tcp", r.target)
	r.mu.RUnlock()
	if err == nil {
		go r.carry(near, far)
		r.carry(far, near)
	}
}

func (r *relay) carry(to, from net.Conn) {
	defer to.Close()
	buffer := make([]byte, 32<<10)
	for n, err := from.Read(buffer); err == nil; n, err = from.Read(buffer) {
		r.mu.RLock()
		_, _ = to.Write(buffer[:n]) // the other direction notices a break
		r.mu.RUnlock()
	}
}

func (r *relay) point(target string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.target = target
}

// stalled holds back all bytes during the attempts, and delivers them late.
func (r *relay) stalled(attempts func() tally) tally {
	r.mu.Lock()
	defer r.mu.Unlock()
	return attempts()
}
