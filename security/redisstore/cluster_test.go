package redisstore

import (
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security"
)

// A cluster is a ready store on three primaries. Its first partition starts on the first of them.
type cluster struct {
	*Store
	*testenv.RedisGroup
	t *testing.T
}

func newCluster(t *testing.T) *cluster {
	group := testenv.RedisCluster(t, 3, 0)
	c := &cluster{Store: open(t, group.URL), RedisGroup: group, t: t}
	c.awaitReady()
	return c
}

func (c *cluster) awaitReady() {
	c.t.Helper()
	eventually(c.t, "the store ready", func() bool { return c.Ready(c.t.Context(), time.Hour) == nil })
}

// claimIn returns a new claim for a partition, whose window outlasts the test.
func (c *cluster) claimIn(p *partition) security.Claim {
	for n := time.Now().UnixNano(); ; n++ {
		if claim := fresh(strconv.FormatInt(n, 10)); c.partitionOf(claim) == p {
			claim.Window = time.Hour
			return claim
		}
	}
}

// spend returns a claim that a partition has granted.
func (c *cluster) spend(p *partition) (claim security.Claim) {
	c.t.Helper()
	eventually(c.t, "a claim granted", func() bool {
		claim = c.claimIn(p)
		return c.Claim(c.t.Context(), claim) == nil
	})
	return claim
}

func (c *cluster) beginMove(slot int, from, to *testenv.RedisServer) {
	to.Do("CLUSTER", "SETSLOT", slot, "IMPORTING", from.Do("CLUSTER", "MYID"))
	from.Do("CLUSTER", "SETSLOT", slot, "MIGRATING", to.Do("CLUSTER", "MYID"))
}

func (c *cluster) move(slot int, from, to *testenv.RedisServer) {
	c.beginMove(slot, from, to)
	for key := range strings.FieldsSeq(from.Do("CLUSTER", "GETKEYSINSLOT", slot, 1000)) {
		from.Do("MIGRATE", "127.0.0.1", to.Port(), key, 0, 60000, "AUTH", testenv.RedisPassword)
	}
	id := to.Do("CLUSTER", "MYID")
	to.Do("CLUSTER", "SETSLOT", slot, "NODE", id)
	for _, node := range c.Primaries {
		node.Await("OK", "CLUSTER", "SETSLOT", slot, "NODE", id)
	}
	for _, node := range c.Primaries {
		node.Await("cluster_current_epoch:"+epochOf(to)+"\r", "CLUSTER", "INFO")
	}
}

func epochOf(node *testenv.RedisServer) string {
	_, rest, _ := strings.Cut(node.Do("CLUSTER", "INFO"), "cluster_my_epoch:")
	return strings.Fields(rest)[0]
}

func TestCluster(t *testing.T) {
	together(t, map[string]func(*testing.T){
		"spread, then a shard down": spreadThenShardDown,
		"a slot away and back":      slotAwayAndBack,
		"a wider window":            widerWindowInCluster,
		"scratch":                   scratchInCluster,
	})
}

func spreadThenShardDown(t *testing.T) {
	c := newCluster(t)
	var spent []security.Claim
	for _, p := range c.partitions {
		spent = append(spent, c.spend(p))
	}
	for _, node := range c.Primaries {
		if n := strings.Count(node.Do("KEYS", "*:marker"), "marker"); n < 20 || n > 23 {
			t.Errorf("%s has %d of the 64 partitions", node.Addr, n)
		}
	}
	entries, err := c.Entries(t.Context(), 1000)
	for _, claim := range spent {
		if !slices.ContainsFunc(entries, func(e security.Entry) bool { return e.KeyID == "app" && e.Nonce == claim.Nonce }) {
			t.Fatalf("%s is not among %v (%v)", claim.Nonce, entries, err)
		}
	}

	c.Primaries[0].Stop() // which is also the URL's only address
	eventually(t, "its confirmation lapse", func() bool {
		_, err := c.client.Primary(c.partitions[0].slot)
		return err != nil
	})
	if err := c.Ready(t.Context(), window); !errors.Is(err, ErrShard) {
		t.Errorf("with a shard down, Ready gave %v", err)
	}
	for i, p := range c.partitions {
		want := error(security.CodeReplay)
		if p.slot < 1<<14/3 {
			want = ErrShard
		} else {
			c.spend(p)
		}
		eventually(t, fmt.Sprint(want), func() bool { return errors.Is(c.Claim(t.Context(), spent[i]), want) })
	}
}

// No store sees the slot leave. It comes back with its old marker, but a nonce short.
func slotAwayAndBack(t *testing.T) {
	c := newCluster(t)
	p, home, away := c.partitions[0], c.Primaries[0], c.Primaries[1]
	spent := c.spend(p)
	check(t, c.Close())
	c.move(p.slot, home, away)
	away.Do("DEL", p.nonceKey(spent))
	c.move(p.slot, away, home)

	c.Store = open(t, c.URL)
	expect(t, c, spent, ErrShard)
	c.spend(c.partitions[0])
	expect(t, c, spent, ErrShard)
}

// Each partition has its own window, and only a server that widens it starts a new memory.
func widerWindowInCluster(t *testing.T) {
	c := newCluster(t)
	p := c.partitions[len(c.partitions)-1]
	spent := c.spend(p)
	narrow := open(t, c.URL)
	spent.Window = time.Minute
	eventually(t, "a replay", func() bool { return errors.Is(narrow.Claim(t.Context(), spent), security.CodeReplay) })
	spent.Window = 2 * time.Hour
	expect(t, narrow, spent, ErrShard)
}

func scratchInCluster(t *testing.T) {
	group := testenv.RedisCluster(t, 3, 0)
	for _, node := range group.Primaries {
		for _, part := range []string{testenv.ACLForAGateway, testenv.ACLInACluster, testenv.ACLForTheRest} {
			node.Do(append([]any{"ACL", "SETUSER", "app"}, testenv.RedisACL(t, part)...)...)
		}
	}
	url := "redis+cluster://app:PASSWORD@" + group.Primaries[0].Addr
	scratch, err := OpenScratch(t.Context(), url, new(net.Dialer).DialContext)
	check(t, err)
	var spent security.Claim
	eventually(t, "a claim granted", func() bool {
		spent = fresh(time.Now().String())
		return scratch.Claim(t.Context(), spent) == nil
	})
	if entries, err := scratch.Entries(t.Context(), 10); len(entries) == 0 {
		t.Errorf("listed nothing (%v)", err)
	}
	check(t, scratch.Flush(t.Context()))
	expect(t, scratch, spent, ErrShard)
	check(t, scratch.Close())
	for _, node := range group.Primaries {
		if keys := node.Do("KEYS", "*"); keys != "" {
			t.Errorf("%s still holds %s", node.Addr, keys)
		}
	}
}

// Servers of all versions must find a nonce under the same key.
func TestTheKeysInAClusterStayAsTheyAre(t *testing.T) {
	var store Store
	for _, tag := range hashTags() {
		store.partitions = append(store.partitions, &partition{prefix: keyPrefix + tag})
	}
	claim := fresh("abc") // whose SHA-256 begins with 0xba, which is 58 modulo 64
	got := store.partitionOf(claim)
	if got != store.partitions[58] || got.nonceKey(claim) != `trustbench:{71}:nonce:"app"abc` {
		t.Errorf("the key is %s", got.nonceKey(claim))
	}
}
