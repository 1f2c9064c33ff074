package redisstore

import (
	"context"
	_ "embed" // for the script
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/security/internal/redisclient"
)

const (
	maxBatch  = 512     // claims in one script, which holds up all of Redis
	maxQueued = 1 << 14 // claims waiting for a batch; in a cluster a partition has room for one batch
	// heartbeat is how often an empty batch runs, so that lost memory is noticed,
	// and waited out, even while no requests come.
	heartbeat = time.Second
	// lease is how long after its confirmation a primary may still grant a request
	// that is dated as far ahead as is allowed.
	lease = time.Second
	// maxSkew is how far apart the clocks of the servers that share a store may be.
	maxSkew = time.Second
)

//go:embed claim.lua
var claimScript string

// The script's verdicts.
const (
	granted = iota
	replay
	stale
	early
	forgotten
	unconfirmed
)

// A partition is the nonces that share a marker, and so a start of memory. Each
// runs its own batches, so a shard that hangs holds up no other.
type partition struct {
	store  *Store
	prefix string // of its keys
	slot   int
	queue  chan *pending
	// migrations counts the calls that found the slot migrating, since the last one
	// that started a new memory. A migration that is called off leaves the marker
	// and its history as they were, but some of the nonces on the other node.
	migrations atomic.Int64
}

// A pending claim waits for its batch.
type pending struct {
	security.Claim
	verdict chan error // has room for the verdict, in case the claimant has left
}

// serve runs one batch at a time. The claims that arrive meanwhile make the
// next, so a lone claim waits for nothing and a busy server pays for one round
// trip in many requests.
func (p *partition) serve(ctx context.Context) {
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-beat.C:
			p.settle(ctx, nil)
		case first := <-p.queue:
			p.settle(ctx, p.take([]*pending{first}, maxBatch))
		}
	}
}

// take adds waiting claims to a batch, up to limit.
func (p *partition) take(batch []*pending, limit int) []*pending {
	for len(batch) < limit && len(p.queue) > 0 {
		batch = append(batch, <-p.queue)
	}
	return batch
}

func (p *partition) settle(ctx context.Context, batch []*pending) {
	_, verdicts, err := p.run(ctx, batch)
	if err != nil {
		// Those in the queue would each wait out a timeout of their own.
		for _, claim := range p.take(batch, len(batch)+maxQueued) {
			claim.verdict <- p.unavailable(err)
		}
		return
	}
	for i, claim := range batch {
		claim.verdict <- p.refusal(verdicts[i])
	}
}

// run runs the script. It also returns how long it will be until the partition
// vouches for new requests.
func (p *partition) run(ctx context.Context, batch []*pending) (wait time.Duration, verdicts []int64, err error) {
	primary, err := p.store.client.Primary(p.slot)
	if err != nil {
		return 0, nil, err
	}
	migrations := p.migrations.Load()
	keys, args := p.arguments(batch, primary, migrations > 0)

	ctx, cancel := context.WithTimeout(ctx, redisclient.Timeout)
	defer cancel()
	reply, err := p.store.script.Run(ctx, primary, keys, args...).Int64Slice()
	switch {
	case err != nil && (redis.HasErrorPrefix(err, "TRYAGAIN") || redis.HasErrorPrefix(err, "ASK ")):
		p.migrations.Add(1)
		return 0, nil, errors.New("its slot is migrating")
	case err != nil:
		return 0, nil, err
	case len(reply) != 1+len(batch):
		return 0, nil, fmt.Errorf("the script gave %d answers for %d claims", len(reply), len(batch))
	}
	p.migrations.CompareAndSwap(migrations, 0)
	return time.Duration(reply[0]) * time.Millisecond, reply[1:], nil
}

// arguments returns the script's KEYS and ARGV.
func (p *partition) arguments(batch []*pending, primary redisclient.Primary, forget bool) (keys []string, args []any) {
	var window time.Duration
	for _, claim := range batch {
		window = max(window, claim.Window)
	}
	var clock, latest int64
	if !primary.Confirmed.IsZero() {
		clock, latest = time.Now().UnixMilli(), primary.Confirmed.Add(security.MaxAhead+lease).UnixMilli()
	}
	keys = append(make([]string, 0, 2+len(batch)), p.markerKey())
	args = append(make([]any, 0, 8+2*len(batch)),
		p.store.widen(window).Milliseconds(), security.MaxAhead.Milliseconds(), security.NonceGrace.Milliseconds(),
		clock, latest, (lease + maxSkew).Milliseconds(), p.store.clustered(), forget)
	for _, claim := range batch {
		keys = append(keys, p.nonceKey(claim.Claim))
		args = append(args, claim.Created.UnixMilli(), claim.Deadline().UnixMilli())
	}
	if p.store.clustered() {
		keys = append(keys, p.prefix+"absent") // so that even an empty batch fails while the slot migrates
	}
	return keys, args
}

// ready waits until the partition vouches for a request created now.
func (p *partition) ready(ctx context.Context) error {
	for {
		wait, _, err := p.run(ctx, nil)
		if err != nil {
			return p.unavailable(err)
		}
		if wait <= 0 {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
		}
	}
}

func (p *partition) refusal(verdict int64) error {
	switch verdict {
	case granted:
		return nil
	case replay:
		return security.CodeReplay
	case stale:
		return security.CodeStale
	case early:
		return security.CodeEarly
	case forgotten:
		return p.unavailable(errors.New("the store's memory starts after the request was created"))
	case unconfirmed:
		return p.unavailable(errors.New("no majority has confirmed the primary for as late as the request is dated"))
	}
	return p.unavailable(fmt.Errorf("the script gave verdict %d", verdict))
}

func (p *partition) unavailable(cause error) error {
	if p.store.clustered() {
		cause = fmt.Errorf("%w: %w", ErrShard, cause)
	}
	return fmt.Errorf("%w: %w", security.CodeStoreUnavailable, cause)
}
