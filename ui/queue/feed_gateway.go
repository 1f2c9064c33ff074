package queue

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/trustbench/trustbench/core/gateway/metrics"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling/live"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/scheduling/stage"
)

// A gatewayFeed also knows what became of requests before the queue, and after it.
type gatewayFeed struct {
	*countsFeed

	mu     sync.Mutex
	last   *metrics.Snapshot
	recent []gatewayCounts // one for each reading in the time that the charts show
}

type gatewayCounts struct{ arrived, dropped, served, failed, refused int }

func newGatewayFeed(scrape func(context.Context) (*metrics.Snapshot, error)) *gatewayFeed {
	f := new(gatewayFeed)
	f.countsFeed = newCountsFeed(func(ctx context.Context) (live.Snapshot, error) {
		scraped, err := scrape(ctx)
		if err != nil {
			return live.Snapshot{}, err
		}
		f.note(scraped)
		return scraped.Live(), nil
	})
	return f
}

func (f *gatewayFeed) note(s *metrics.Snapshot) {
	now := gatewayCounts{failed: s.Failed, refused: s.Refused}
	for _, class := range s.Classes {
		now.arrived += class.Counts.Arrived
		now.dropped += class.Counts.Dropped()
		now.served += class.Counts.Served
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.last != nil && !f.last.Started.Equal(s.Started) {
		f.recent = nil
	}
	f.last, f.recent = s, append(f.recent[max(len(f.recent)-sim.TimelineLength, 0):], now)
}

func (f *gatewayFeed) view(key stage.Key) view.View {
	v := f.countsFeed.view(key)
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.last == nil || f.failure != nil {
		return v
	}
	v.Basis = append(v.Basis, "since "+f.last.Started.Local().Format("2 Jan 15:04"), "percentiles are estimates")
	if f.last.Refused > 0 {
		v.Basis = append(v.Basis, view.Figure(f.last.Refused)+" more refused before the queue")
	}
	if trouble := f.trouble(v.Verdict == view.Good); trouble != "" {
		v.Verdict, v.Sentence = max(v.Verdict, view.Open), trouble+" "+v.Sentence
	}
	return v
}

// trouble says what the queue's counts hide. They may go back for months, so it looks at the latest requests too.
func (f *gatewayFeed) trouble(seemsGood bool) string {
	first, now := f.recent[0], f.recent[len(f.recent)-1]
	arrived, dropped := now.arrived-first.arrived, now.dropped-first.dropped
	served, failed := now.served-first.served, now.failed-first.failed
	switch expiry := f.last.CertificateExpires; {
	case !f.last.StoreUp:
		return "Its nonce store is unavailable, so it refuses requests before the queue."
	case !expiry.IsZero() && expiry.Before(time.Now()):
		return "Its certificate has expired, so clients cannot connect."
	case arrived == 0 && now.refused > first.refused:
		return "Of late it has refused every request before the queue."
	case failed > 0 && 100*failed > served:
		return fmt.Sprintf("Its service failed %s of the latest %s.", view.Figure(failed), view.Figure(max(served, failed)))
	case 100*now.failed > now.served:
		return fmt.Sprintf("Its service failed %s of those served.", view.Figure(now.failed))
	case seemsGood && dropped > 0 && 100*dropped > arrived:
		return fmt.Sprintf("It dropped %s of the latest %s.", view.Figure(dropped), view.Figure(max(arrived, dropped)))
	}
	return ""
}
