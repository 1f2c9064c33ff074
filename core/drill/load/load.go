// Package load keeps a server busy with freshly signed requests and measures
// its answers. Start at [Run].
//
// Each connection sends its next request when the last has been answered, so
// the latencies are those of a fixed number of clients, not of a fixed rate.
package load

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/trustbench/trustbench/security"
)

// The limits of a [Plan].
const (
	MaxConnections = 1000
	MaxDuration    = time.Hour
)

// redialPause keeps a connection from spinning while the server is down.
const redialPause = 50 * time.Millisecond

// Plan says what to send, and how hard.
type Plan struct {
	Connections int
	Duration    time.Duration
	// Sign makes the next request. It is called from many goroutines.
	Sign  func() (*security.SignedRequest, error)
	Dial  func(ctx context.Context, network, address string) (net.Conn, error)
	Roots *x509.CertPool // whom to trust for HTTPS; nil for the system's authorities
}

// Check says what is wrong with the plan's size, if anything.
func (p Plan) Check() error {
	switch {
	case p.Connections < 1 || p.Connections > MaxConnections:
		return fmt.Errorf("the connections must number from 1 to %d", MaxConnections)
	case p.Duration <= 0 || p.Duration > MaxDuration:
		return errors.New("the duration must be above 0 and at most 1 hour")
	}
	return nil
}

// Run sends requests for the plan's duration, and then waits for the answers
// that are still due. It fails if nothing at all was answered.
func Run(ctx context.Context, plan Plan) (*Report, error) {
	if err := plan.Check(); err != nil {
		return nil, err
	}
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	counts, start := newTally(), time.Now()
	var clients sync.WaitGroup
	for range plan.Connections {
		clients.Go(func() {
			if err := plan.drive(ctx, start.Add(plan.Duration), counts); err != nil {
				abort(err)
			}
		})
	}
	clients.Wait()
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	return counts.report(time.Since(start))
}

// drive is one client. It sends at least one request, however near the end is.
func (p Plan) drive(ctx context.Context, end time.Time, counts *tally) error {
	line := &connection{dial: p.Dial, roots: p.Roots}
	defer line.hangUp()
	for ctx.Err() == nil {
		request, err := p.Sign()
		if err != nil {
			return err
		}
		sent := time.Now()
		if status, err := line.exchange(ctx, request); err != nil {
			counts.fail(err)
			time.Sleep(redialPause)
		} else {
			counts.add(status, time.Since(sent))
		}
		if !time.Now().Before(end) {
			break
		}
	}
	return nil
}
