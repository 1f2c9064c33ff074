package redisstore

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security"
)

// The keys on a standalone Redis, which servers of all versions must share.
const markerKey = "trustbench:marker"

func plainKey(c security.Claim) string { return `trustbench:nonce:"` + c.KeyID + `"` + c.Nonce }

// A fixture is a ready store on its own Redis, with a second connection to that
// Redis for causing faults.
type fixture struct {
	*Store
	server *testenv.RedisServer
	admin  *redis.Client
	do     func(command ...any)
	lossy  atomic.Bool // the next reply to a claim is lost
}

func newFixture(t *testing.T) *fixture {
	r := &fixture{server: testenv.Redis(t, "--repl-diskless-sync-delay", "0")}
	admin := redis.NewClient(&redis.Options{Addr: r.server.Addr})
	r.admin = admin
	r.do = func(command ...any) { check(t, admin.Do(t.Context(), command...).Err()) }
	var err error
	r.Store, err = Open(t.Context(), r.server.URL, func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		return &lossyConn{Conn: conn, armed: &r.lossy}, err
	})
	check(t, err)
	t.Cleanup(func() { _ = errors.Join(r.Close(), admin.Close()) })
	check(t, r.Ready(t.Context(), window))
	return r
}

type lossyConn struct {
	net.Conn
	armed *atomic.Bool
	lose  bool
}

func (c *lossyConn) Write(p []byte) (int, error) {
	c.lose = strings.Contains(string(p), noncePrefix) && c.armed.Swap(false)
	return c.Conn.Write(p)
}

func (c *lossyConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	if c.lose {
		return 0, io.EOF
	}
	return n, err
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never saw %s", what)
		}
	}
}

func TestFaults(t *testing.T) {
	together(t, map[string]func(*testing.T){
		"restart from a snapshot": restartFromSnapshot,
		"failover and back":       failoverAndBack,
		"eviction":                eviction,
		"full":                    full,
		"lost reply":              lostReply,
		"idle flush":              idleFlush,
	})
}

func restartFromSnapshot(t *testing.T) {
	r, c := newFixture(t), ahead("n")
	r.do("SAVE")
	expect(t, r, c, nil)
	r.server.Stop()
	expect(t, r, fresh("during the outage"), security.CodeStoreUnavailable)
	r.server.Start()
	expectRecovery(t, r, c)
}

// The primary comes back with the marker but without the nonce, in the same process.
func failoverAndBack(t *testing.T) {
	r, standby := newFixture(t), testenv.Redis(t, "--repl-diskless-sync-delay", "0")
	other := redis.NewClient(&redis.Options{Addr: standby.Addr})
	defer other.Close()
	marker := r.admin.Dump(t.Context(), markerKey).Val()
	check(t, other.Restore(t.Context(), markerKey, 0, marker).Err())
	c := ahead("n")
	expect(t, r, c, nil)

	host, port, _ := net.SplitHostPort(standby.Addr)
	r.do("REPLICAOF", host, port)
	expect(t, r, fresh("on a replica"), security.CodeStoreUnavailable)
	eventually(t, "the nonce vanish", func() bool {
		n, err := r.admin.Exists(t.Context(), plainKey(c), markerKey).Result()
		return err == nil && n == 1
	})
	r.do("REPLICAOF", "NO", "ONE")
	expectRecovery(t, r, c)
}

func eviction(t *testing.T) {
	r, c := newFixture(t), ahead("n")
	expect(t, r, c, nil)
	history := r.admin.InfoMap(t.Context(), "replication").Item("Replication", "master_replid") + " 0"
	if r.server.Do("EXISTS", plainKey(c)) != "1" || r.server.Do("HGET", markerKey, "history") != history {
		t.Errorf("Redis holds %q, with the marker %q", r.server.Do("KEYS", "*"), r.server.Do("HGETALL", markerKey))
	}
	r.do("CONFIG", "SET", "maxmemory-policy", "volatile-ttl", "maxmemory", "1")
	eventually(t, "an eviction", func() bool { return r.admin.Exists(t.Context(), plainKey(c)).Val() == 0 })
	r.do("CONFIG", "SET", "maxmemory", "0")
	expectRecovery(t, r, c)
}

func full(t *testing.T) {
	r, c := newFixture(t), fresh("n")
	expect(t, r, c, nil)
	r.do("CONFIG", "SET", "maxmemory", "1")
	expect(t, r, fresh("no room"), security.CodeStoreUnavailable)
	r.do("CONFIG", "SET", "maxmemory", "0")
	expect(t, r, c, security.CodeReplay)
	expect(t, r, fresh("no room"), nil)
}

// A retry would find its own nonce and call an honest request a replay.
func lostReply(t *testing.T) {
	r, c := newFixture(t), fresh("n")
	r.lossy.Store(true)
	expect(t, r, c, security.CodeStoreUnavailable)
	expect(t, r, c, security.CodeReplay)
}

func idleFlush(t *testing.T) {
	r := newFixture(t)
	r.do("FLUSHALL")
	eventually(t, "a new marker", func() bool { return r.admin.Exists(t.Context(), markerKey).Val() == 1 })
}

func TestOpenRefusesARedisThatCannotKeepThePromise(t *testing.T) {
	for want, args := range map[string][]string{
		"noeviction": {"--maxmemory", "100mb", "--maxmemory-policy", "allkeys-lru"},
		"scripts":    {"--user", "default", "on", "nopass", "~*", "+@all", "-@scripting"},
	} {
		_, err := Open(t.Context(), testenv.Redis(t, args...).URL, new(net.Dialer).DialContext)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a word on %s", err, want)
		}
	}
}

func TestOpenKeepsThePasswordOutOfErrors(t *testing.T) {
	refuse := func(context.Context, string, string) (net.Conn, error) { return nil, errors.New("not dialing") }
	for _, url := range []string{"redis://:hunter2@127.0.0.1:port", "redis://:hunter2@127.0.0.1:1"} {
		if _, err := Open(t.Context(), url, refuse); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v", err)
		}
	}
}

func TestRedissNeverSpeaksInTheClear(t *testing.T) {
	client, server := net.Pipe()
	first := make(chan byte, 1)
	go func() {
		var b [1]byte
		_, _ = server.Read(b[:])
		first <- b[0]
		server.Close()
	}()
	_, err := Open(t.Context(), "rediss://:hunter2@127.0.0.1:1",
		func(context.Context, string, string) (net.Conn, error) { return client, nil })
	const tlsHandshake = 22
	if b := <-first; err == nil || b != tlsHandshake {
		t.Errorf("the first byte was %q, and Open gave %v", b, err)
	}
}

func TestAClosedStoreRefuses(t *testing.T) {
	store := open(t, testenv.Redis(t).URL)
	check(t, store.Close())
	expect(t, store, fresh("n"), security.CodeStoreUnavailable)
}
