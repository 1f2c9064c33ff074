package testenv

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// RedisPassword is the default user's, on every server of a [RedisGroup].
const RedisPassword = "admin-canary"

// A RedisGroup is a real cluster, or a primary with its replica and sentinels.
type RedisGroup struct {
	URL       string // for the default user, with one address
	Primaries []*RedisServer
	Replicas  []*RedisServer // in the order of their primaries
	Sentinels []*RedisServer
}

// Nodes returns the primaries and the replicas.
func (g *RedisGroup) Nodes() []*RedisServer { return slices.Concat(g.Primaries, g.Replicas) }

func groupMember(t testing.TB, args ...string) *RedisServer {
	t.Helper()
	return Redis(t, append([]string{
		"--requirepass", RedisPassword, "--masterauth", RedisPassword,
		"--repl-diskless-sync-delay", "0", "--repl-ping-replica-period", "1",
	}, args...)...)
}

// RedisCluster starts a cluster whose primaries share the slots equally, in order,
// and of which the first few have a replica. No replica takes over by itself until
// the test lowers cluster-node-timeout, so a loaded machine causes no failover.
func RedisCluster(t testing.TB, primaries, replicas int, args ...string) *RedisGroup {
	t.Helper()
	const slots = 1 << 14
	var nodes []*RedisServer
	for i := range primaries + replicas {
		bus := FreePort(t)
		node := groupMember(t, append([]string{
			"--cluster-enabled", "yes", "--cluster-port", bus, "--cluster-node-timeout", "120000",
			"--cluster-require-full-coverage", "no", "--cluster-replica-validity-factor", "0",
			"--cluster-allow-replica-migration", "no",
		}, args...)...)
		node.Do("CLUSTER", "SET-CONFIG-EPOCH", i+1)
		if i < primaries {
			node.Do("CLUSTER", "ADDSLOTSRANGE", i*slots/primaries, (i+1)*slots/primaries-1)
		}
		for _, other := range nodes {
			other.Do("CLUSTER", "MEET", "127.0.0.1", node.Port(), bus)
		}
		nodes = append(nodes, node)
	}
	g := &RedisGroup{
		URL:       fmt.Sprintf("redis+cluster://:%s@%s", RedisPassword, nodes[0].Addr),
		Primaries: nodes[:primaries], Replicas: nodes[primaries:],
	}
	for i, replica := range g.Replicas {
		replica.Await("OK", "CLUSTER", "REPLICATE", g.Primaries[i].Do("CLUSTER", "MYID"))
	}
	for i, replica := range g.Replicas {
		replica.Await("master_link_status:up", "INFO", "replication")
		primaryID := g.Primaries[i].Do("CLUSTER", "MYID")
		for _, node := range nodes {
			node.Await("slave "+primaryID, "CLUSTER", "NODES")
		}
	}
	for _, node := range nodes {
		node.Await("cluster_state:ok\r\ncluster_slots_assigned:16384", "CLUSTER", "INFO")
	}
	return g
}

// RedisSentinels starts a primary named "main", a replica and three sentinels. They
// fail over by themselves only once the test lowers down-after-milliseconds.
func RedisSentinels(t testing.TB) *RedisGroup {
	t.Helper()
	primary := groupMember(t)
	replica := groupMember(t, "--replicaof", "127.0.0.1", primary.Port())
	replica.Await("master_link_status:up", "INFO", "replication")
	g := &RedisGroup{Primaries: []*RedisServer{primary}, Replicas: []*RedisServer{replica}}
	for range 3 {
		g.Sentinels = append(g.Sentinels, RedisSentinel(t, primary.Port()))
	}
	for _, sentinel := range g.Sentinels {
		sentinel.Await("num-slaves\n1\nnum-other-sentinels\n2", "SENTINEL", "MASTER", "main")
		sentinel.Await("master-link-status\nok", "SENTINEL", "REPLICAS", "main")
	}
	g.URL = fmt.Sprintf("redis+sentinel://:%s@%s/main?sentinel_password=%[1]s", RedisPassword, g.Sentinels[0].Addr)
	return g
}

// RedisSentinel starts one sentinel, with the extra arguments, for the primary at a port.
func RedisSentinel(t testing.TB, port string, args ...string) *RedisServer {
	t.Helper()
	config := filepath.Join(t.TempDir(), "sentinel.conf") // which a sentinel must be able to rewrite
	lines := []string{
		"sentinel monitor main 127.0.0.1 " + port + " 2", "sentinel auth-pass main " + RedisPassword,
		"sentinel down-after-milliseconds main 120000", "sentinel failover-timeout main 5000", "",
	}
	if err := os.WriteFile(config, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	return startRedis(t, append([]string{config, "--sentinel", "--requirepass", RedisPassword}, args...))
}

// The comments above the manual's ACLs.
const (
	ACLForAGateway = "For a gateway"
	ACLInACluster  = "In a cluster, also"
	ACLOnASentinel = "On each sentinel"
	ACLForTheRest  = "For the tab, the drills, sizing and the paper's scheme, also"
)

// RedisACL returns the rules of the ACL SETUSER command that the manual gives after a comment.
func RedisACL(t testing.TB, comment string) []any {
	t.Helper()
	manual, err := os.ReadFile(filepath.Join(checkout, "docs", "guard.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(manual), "# "+comment+"\n")
	line, _, _ := strings.Cut(rest, "\n")
	rules, found := strings.CutPrefix(line, "ACL SETUSER trustbench ")
	if !found {
		t.Fatalf("the manual has no ACL under %q", comment)
	}
	var words []any
	for word := range strings.FieldsSeq(rules) {
		words = append(words, word)
	}
	return words
}
