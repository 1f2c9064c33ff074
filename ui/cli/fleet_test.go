//go:build linux

package cli_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/testenv"
)

// The faults make Redis lose or split nonces of requests that have run. Were
// their copies to be granted, the upstream would count them.
func TestAFleetRunsARequestAtMostOnce(t *testing.T) {
	onSites(t, map[string]func(*site){
		"cluster failover":          clusterFailover,
		"cluster restart":           clusterRestart,
		"cluster reshard":           clusterReshard,
		"cluster, deposed primary":  clusterDeposedPrimary,
		"sentinel failover":         sentinelFailover,
		"sentinel, deposed primary": sentinelDeposedPrimary,
		"commands on a cluster":     func(s *site) { commandsOn(s, testenv.RedisCluster(s.T, 3, 0)) },
		"commands on sentinels":     func(s *site) { commandsOn(s, testenv.RedisSentinels(s.T)) },
	})
}

// cutOffReplica leaves a replica with the markers, and without the nonces to come.
func cutOffReplica(primary, replica *testenv.RedisServer) {
	primary.Do("SET", "replicated", 1)
	replica.Await("replicated", "--scan")
	replica.Do("CONFIG", "SET", "masterauth", "wrong")
	primary.Do("CLIENT", "KILL", "TYPE", "replica")
}

func clusterFailover(s *site) {
	cluster := testenv.RedisCluster(s.T, 3, 3)
	f := s.startFleet(cluster)
	cutOffReplica(cluster.Primaries[0], cluster.Replicas[0])
	f.awaitRuns()
	cluster.Primaries[0].Stop()
	f.wantOneShardOut()

	survivors := cluster.Nodes()[1:]
	for _, node := range survivors {
		node.Do("CONFIG", "SET", "cluster-node-timeout", 2000)
	}
	cluster.Replicas[0].Await("role:master", "INFO", "replication")
	for _, node := range survivors {
		node.Do("CONFIG", "SET", "cluster-node-timeout", 120000)
	}
	f.finish()
}

// The snapshot brings back the markers, but not the later nonces.
func clusterRestart(s *site) {
	cluster := testenv.RedisCluster(s.T, 3, 3)
	f := s.startFleet(cluster)
	primary := cluster.Primaries[1]
	primary.Do("SAVE")
	f.awaitRuns()
	primary.Stop()
	f.wantOneShardOut()
	primary.Start()
	f.allow(primary)
	f.finish()
}

func clusterReshard(s *site) {
	cluster := testenv.RedisCluster(s.T, 3, 3)
	f := s.startFleet(cluster)
	first, second, third := cluster.Primaries[0], cluster.Primaries[1], cluster.Primaries[2]
	f.awaitRuns()

	// A migration is called off when a slot's nonces have moved, and its marker has not.
	nonce := strings.Fields(third.Do("--scan", "--pattern", "*:nonce:*"))[0]
	slot := third.Do("CLUSTER", "KEYSLOT", nonce)
	first.Do("CLUSTER", "SETSLOT", slot, "IMPORTING", third.Do("CLUSTER", "MYID"))
	third.Do("CLUSTER", "SETSLOT", slot, "MIGRATING", first.Do("CLUSTER", "MYID"))
	third.Do("MIGRATE", "127.0.0.1", first.Port(), nonce, 0, 60000, "AUTH", testenv.RedisPassword)
	for _, gateway := range f.gateways {
		s.eventually("a gateway meet the migration", func() bool { return !gateway.healthy() })
	}
	f.awaitRuns()
	third.Do("CLUSTER", "SETSLOT", slot, "STABLE")
	first.Do("CLUSTER", "SETSLOT", slot, "STABLE")

	// Then slots with nonces in them move away and back.
	for _, move := range [][2]*testenv.RedisServer{{first, second}, {second, first}} {
		first.Await("All nodes agree", "--cluster", "check", first.Addr)
		first.Do("--cluster", "reshard", first.Addr, "--cluster-slots", 256, "--cluster-yes",
			"--cluster-from", move[0].Do("CLUSTER", "MYID"), "--cluster-to", move[1].Do("CLUSTER", "MYID"))
	}
	f.finish()
}

// A primary is replaced and never told. The first gateway can reach only that one.
func clusterDeposedPrimary(s *site) {
	cluster := testenv.RedisCluster(s.T, 3, 3)
	f := s.startFleet(cluster)
	deposed, successor, others := cluster.Primaries[0], cluster.Replicas[0], cluster.Nodes()[1:]
	deposedID := deposed.Do("CLUSTER", "MYID")
	f.awaitRuns()
	f.cutOffFirstGateway(others)
	// From Redis 7.2 on, a node passes on whom it has forgotten, so the others must stop listening first.
	for _, node := range slices.Concat(cluster.Primaries[1:], cluster.Replicas[1:]) {
		_, _ = node.Try("CLUSTER", "FORGET", deposedID) // it may have been told already
	}
	deposed.Do("CLUSTER", "FORGET", successor.Do("CLUSTER", "MYID"))
	successor.Do("CLUSTER", "FAILOVER", "TAKEOVER")
	_, _ = successor.Try("CLUSTER", "FORGET", deposedID)
	f.wantFirstGatewayOut(deposed)
}

func sentinelFailover(s *site) {
	group := testenv.RedisSentinels(s.T)
	f := s.startFleet(group)
	cutOffReplica(group.Primaries[0], group.Replicas[0])
	f.awaitRuns()
	group.Primaries[0].Stop()
	// Sentinels promote no replica that has been cut off for ten times this long, so it must not be short.
	for _, sentinel := range group.Sentinels {
		sentinel.Do("SENTINEL", "SET", "main", "down-after-milliseconds", 4000)
	}
	group.Replicas[0].Await("role:master", "INFO", "replication")
	group.Sentinels[0].Await(group.Replicas[0].Port(), "SENTINEL", "GET-MASTER-ADDR-BY-NAME", "main")
	group.Sentinels[0].Stop() // the URL's only address
	f.finish()
}

// The sentinels cannot demote the old primary. The first gateway cannot reach them.
func sentinelDeposedPrimary(s *site) {
	group := testenv.RedisSentinels(s.T)
	f := s.startFleet(group)
	deposed := group.Primaries[0]
	deposed.Do("ACL", "SETUSER", "default", "-slaveof", "-replicaof")
	f.awaitRuns()
	f.cutOffFirstGateway(group.Sentinels)
	s.eventually("the replica promoted", func() bool {
		promoted := strings.Contains(group.Replicas[0].Do("INFO", "replication"), "role:master")
		if !promoted {
			_, _ = group.Sentinels[0].Try("SENTINEL", "FAILOVER", "main") // which fails while one is under way
		}
		return promoted
	})
	group.Sentinels[0].Await(group.Replicas[0].Port(), "SENTINEL", "GET-MASTER-ADDR-BY-NAME", "main")
	f.wantFirstGatewayOut(deposed)
}

// commandsOn runs the other commands that take a URL, with no more rights than the manual gives.
func commandsOn(s *site, group *testenv.RedisGroup) {
	f := &fleet{site: s, redis: group}
	for _, node := range group.Nodes() {
		f.allow(node)
		setUsers(node, testenv.RedisACL(s.T, testenv.ACLForTheRest))
	}
	f.allowSentinels()
	for _, command := range []string{
		"http size --memory 1GB --rate 1", "http demo", "http drill --only replay", "http drill --scheme paper --only replay",
	} {
		var output string
		for range 3 { // on a loaded machine even a sound Redis can time out
			cmd := s.process("trustbench", append(strings.Fields(command), "--redis", f.url(0))...)
			if cmd.Run() == nil {
				output = ""
				break
			}
			output = fmt.Sprint(cmd.ProcessState, cmd.Stdout, cmd.Stderr)
		}
		if output != "" {
			s.Errorf("%s: %s", command, output)
		}
	}
	f.wantNothingDenied()
}
