package redisclient

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
)

// A view is what one cluster node or sentinel said about who is primary.
type view struct {
	asked  time.Time // just before the question was sent, so the view held at some time after it
	id     string    // of the node or sentinel, which may be reached at several addresses
	voters []string  // the ids of the cluster's primaries, or of the sentinels
	peers  []string  // the addresses of all whom it knows
	ranges []slotRange
}

// A slotRange is a run of slots with one primary. A sentinel's view has one, for all slots.
type slotRange struct {
	first, last int
	id, addr    string
}

func (v *view) owner(slot int) slotRange {
	for _, r := range v.ranges {
		if r.first <= slot && slot <= r.last {
			return r
		}
	}
	return slotRange{}
}

func askNode(ctx context.Context, node *redis.Client) (*view, error) {
	v := &view{asked: time.Now()}
	pipe := node.Pipeline()
	id, slots := pipe.ClusterMyID(ctx), pipe.ClusterSlots(ctx)
	if _, err := pipe.Exec(ctx); err != nil {
		return nil, err
	}
	v.id = id.Val()
	ownHost, _, _ := net.SplitHostPort(node.Options().Addr)
	for _, run := range slots.Val() {
		for i, member := range run.Nodes { // the primary, then its replicas
			host, port, _ := net.SplitHostPort(member.Addr)
			addr := net.JoinHostPort(cmp.Or(host, ownHost), port) // no host means the one that was asked
			v.peers = append(v.peers, addr)
			if i == 0 {
				v.voters = append(v.voters, member.ID)
				v.ranges = append(v.ranges, slotRange{first: run.Start, last: run.End, id: member.ID, addr: addr})
			}
		}
	}
	slices.Sort(v.voters)
	v.voters = slices.Compact(v.voters)
	return v, nil
}

func askSentinel(ctx context.Context, sentinel *redis.Client, name string) (*view, error) {
	v := &view{asked: time.Now()}
	id := redis.NewStringCmd(ctx, "sentinel", "myid")
	primary := redis.NewStringSliceCmd(ctx, "sentinel", "get-master-addr-by-name", name)
	others := redis.NewMapStringStringSliceCmd(ctx, "sentinel", "sentinels", name)
	pipe := sentinel.Pipeline()
	if err := pipe.BatchProcess(ctx, id, primary, others); err != nil {
		return nil, err
	}
	_, err := pipe.Exec(ctx)
	if errors.Is(err, redis.Nil) || err == nil && len(primary.Val()) != 2 {
		return nil, fmt.Errorf("it watches no primary named %q", name)
	}
	if err != nil {
		return nil, err
	}
	addr := net.JoinHostPort(primary.Val()[0], primary.Val()[1])
	v.id, v.voters = id.Val(), []string{id.Val()}
	v.ranges = []slotRange{{last: Slots - 1, id: addr, addr: addr}}
	for _, other := range others.Val() {
		v.voters = append(v.voters, other["runid"])
		v.peers = append(v.peers, net.JoinHostPort(other["ip"], other["port"]))
	}
	return v, nil
}
