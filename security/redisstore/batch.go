package redisstore

import (
	"context"
	_ "embed" // for the script
	"errors"
	"fmt"
	"time"

	"github.com/trustbench/trustbench/security"
)

const (
	maxBatch  = 512     // claims in one script, which holds up all of Redis
	maxQueued = 1 << 14 // claims waiting for a batch
	timeout   = 2 * time.Second
	// heartbeat is how often an empty batch runs, so that lost memory is noticed,
	// and waited out, even while no requests come.
	heartbeat = time.Second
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
)

// A pending claim waits for its batch.
type pending struct {
	security.Claim
	verdict chan error // has room for the verdict, in case the claimant has left
}

// serve runs one batch at a time. The claims that arrive meanwhile make the
// next, so a lone claim waits for nothing and a busy server pays for one round
// trip in many requests.
func (s *Store) serve(ctx context.Context) {
	defer close(s.done)
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-beat.C:
			s.settle(ctx, nil)
		case first := <-s.queue:
			s.settle(ctx, s.take([]*pending{first}, maxBatch))
		}
	}
}

// take adds waiting claims to a batch, up to limit.
func (s *Store) take(batch []*pending, limit int) []*pending {
	for len(batch) < limit && len(s.queue) > 0 {
		batch = append(batch, <-s.queue)
	}
	return batch
}

func (s *Store) settle(ctx context.Context, batch []*pending) {
	_, verdicts, err := s.run(ctx, batch)
	if err != nil {
		// Those in the queue would each wait out a timeout of their own.
		for _, p := range s.take(batch, len(batch)+maxQueued) {
			p.verdict <- unavailable(err)
		}
		return
	}
	for i, p := range batch {
		p.verdict <- refusal(verdicts[i])
	}
}

// run runs the script. It also returns how long it will be until the store
// vouches for new requests.
func (s *Store) run(ctx context.Context, batch []*pending) (wait time.Duration, verdicts []int64, err error) {
	keys := append(make([]string, 0, 1+len(batch)), s.space+markerKey)
	args := make([]any, 3, 3+2*len(batch))
	var window time.Duration
	for _, p := range batch {
		keys = append(keys, s.space+nonceKey(p.Claim))
		args = append(args, p.Created.UnixMilli(), p.Deadline().UnixMilli())
		window = max(window, p.Window)
	}
	args[0], args[1], args[2] = s.widen(window).Milliseconds(), security.MaxAhead.Milliseconds(), security.NonceGrace.Milliseconds()

	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	reply, err := s.script.Run(ctx, s.client, keys, args...).Int64Slice()
	if err != nil {
		return 0, nil, err
	}
	if len(reply) != len(keys) {
		return 0, nil, fmt.Errorf("the script gave %d answers for %d keys", len(reply), len(keys))
	}
	return time.Duration(reply[0]) * time.Millisecond, reply[1:], nil
}

func refusal(verdict int64) error {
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
		return unavailable(errors.New("the store's memory starts after the request was created"))
	}
	return unavailable(fmt.Errorf("the script gave verdict %d", verdict))
}
