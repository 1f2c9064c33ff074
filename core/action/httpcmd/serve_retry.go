package httpcmd

import (
	"context"
	"errors"
	"net"
	"time"
)

// A Redis that is busy, or on a machine that is, may miss a call's deadline and
// answer the next.
const (
	startTimeout = 5 * time.Second
	startPause   = 100 * time.Millisecond
)

// keepTrying repeats a step of starting up while it times out, for a few seconds
// from the first time. Any other failure, such as a wrong password, is final.
func keepTrying(ctx context.Context, step func(context.Context) error) error {
	err := step(ctx)
	for giveUp := time.Now().Add(startTimeout); timedOut(err) && time.Now().Before(giveUp); err = step(ctx) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(startPause):
		}
	}
	return err
}

func timedOut(err error) bool {
	cause, ok := errors.AsType[net.Error](err)
	return ok && cause.Timeout()
}
