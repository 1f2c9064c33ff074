package drill

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/security/redisstore"
)

// Range is where demo banks are attacked. Each drill gets a fresh bank on
// loopback, with secrets and a clock of its own.
type Range struct {
	Scheme string
	// Redis is the URL of a Redis to keep the nonces in, which is reached
	// through Dial; empty for memory. Only keys of the drills' own are touched.
	Redis string
	Dial  redisstore.DialFunc
}

// Run runs the drills, and calls begin before each.
func (r Range) Run(ctx context.Context, drills []Drill, begin func(Drill)) (_ []Outcome, err error) {
	var shared *redisCache
	if r.Redis != "" {
		if shared, err = openRedis(ctx, r.Redis, r.Dial); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, shared.close()) }()
	}
	outcomes := make([]Outcome, len(drills))
	for _, i := range runningOrder(drills) {
		begin(drills[i])
		if outcomes[i], err = r.run(ctx, drills[i], shared); err != nil {
			return nil, fmt.Errorf("drill %s under %s: %w", drills[i].Name, r.Scheme, err)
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

func (r Range) run(ctx context.Context, d Drill, shared *redisCache) (_ Outcome, err error) {
	b, err := newBout(ctx, r.Scheme, shared)
	if err != nil {
		return Outcome{}, err
	}
	defer func() { err = errors.Join(err, b.close()) }()
	story, err := d.onBank(b, ctx)
	if err != nil {
		return Outcome{}, err
	}
	return b.judge(d, story)
}
