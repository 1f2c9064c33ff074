package drill

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/security/paper"
	"github.com/trustbench/trustbench/security/redisstore"
)

// Banks runs drills against demo banks. Each drill gets a fresh bank on
// loopback, with a key and a clock of its own.
type Banks struct {
	Protocol demo.Protocol
	// Redis is the URL of a Redis to keep the nonces in, which is reached
	// through Dial; empty for memory. Only keys of the drills' own are touched.
	Redis string
	Dial  redisstore.DialFunc
}

// Run runs the drills, and calls begin before each.
func (r Banks) Run(ctx context.Context, drills []Drill, begin func(Drill)) (_ []Outcome, err error) {
	run := r.inMemory
	switch {
	case r.Redis != "" && (r.Protocol.Name == demo.Paper || r.Protocol.Webhook != nil):
		run = r.withChecksumsInRedis
	case r.Redis != "" && r.Protocol.Name == demo.Standard:
		var store *redisstore.Scratch
		if store, err = redisstore.OpenScratch(ctx, r.Redis, r.Dial); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, store.Close()) }()
		run = func(ctx context.Context, d Drill) (Outcome, error) { return r.withNoncesInRedis(ctx, d, store) }
	}
	outcomes := make([]Outcome, len(drills))
	for _, i := range runningOrder(drills) {
		begin(drills[i])
		if outcomes[i], err = run(ctx, drills[i]); err != nil {
			return nil, fmt.Errorf("drill %s under %s: %w", drills[i].Name, r.Protocol.Name.Short(), err)
		}
	}
	return outcomes, nil
}

// runningOrder puts the restart last. Redis's clock cannot be moved, so a drill
// after it would have to wait until the store is back in service.
func runningOrder(drills []Drill) []int {
	var first, last []int
	for i, d := range drills {
		if d.Name == CacheRestart {
			last = append(last, i)
		} else {
			first = append(first, i)
		}
	}
	return slices.Concat(first, last)
}

func (r Banks) inMemory(ctx context.Context, d Drill) (Outcome, error) {
	c := newClock(time.Now())
	return r.runOne(ctx, d, c, newMemory(c))
}

func (r Banks) withChecksumsInRedis(ctx context.Context, d Drill) (Outcome, error) {
	c := newClock(time.Now())
	cache, err := paper.OpenRedis(ctx, r.Redis, r.Dial, c.now)
	if err != nil {
		return Outcome{}, err
	}
	defer cache.Close()
	outcome, err := r.runOne(ctx, d, c, memory{checksums: cache, ids: demo.NewIDs(cache), forget: cache.Flush})
	c.ahead.Store(0) // or the cache would not delete the keys that only the drill's clock has ended
	return outcome, cmp.Or(err, cache.Flush(ctx))
}

// withNoncesInRedis starts the drill's clock by Redis's, which also judges each
// request's date. Moving the drill's clock then moves only the servers'.
func (r Banks) withNoncesInRedis(ctx context.Context, d Drill, store *redisstore.Scratch) (Outcome, error) {
	if err := store.Ready(ctx, window); err != nil {
		return Outcome{}, err
	}
	start, err := store.Now(ctx)
	if err != nil {
		return Outcome{}, err
	}
	return r.runOne(ctx, d, newClock(start), memory{nonces: store, forget: store.Flush})
}

func (r Banks) runOne(ctx context.Context, d Drill, c *clock, m memory) (_ Outcome, err error) {
	b, err := newBankRun(ctx, r.Protocol, c, m)
	if err != nil {
		return Outcome{}, err
	}
	defer func() { err = errors.Join(err, b.close()) }()
	if d.Name == ClockAhead && b.window == 0 {
		return Outcome{
			Name: d.Name, Title: d.Title, Scheme: r.Protocol.Name.Short(), Verdict: NotApplicable, Blocked: true,
			Detail: "It was not tried.", Why: "The scheme has no date, so no clock matters.",
		}, nil
	}
	detail, err := d.onBank(b, ctx)
	if err != nil {
		return Outcome{}, err
	}
	return b.judge(d, detail)
}
