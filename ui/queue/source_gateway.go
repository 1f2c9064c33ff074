package queue

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/gateway/metrics"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling/live"
	"github.com/trustbench/trustbench/scheduling/stage"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
)

// gatewaySource is a trustbench serve that runs elsewhere, watched at its metrics address.
type gatewaySource struct {
	remoteSource
	desk    *desk.Desk
	address string
}

func newGatewaySource(d *desk.Desk) *gatewaySource {
	s := &gatewaySource{desk: d}
	s.sourceSettings = newSourceSettings(d.Prefs, "gateway", "Running gateway", 0)
	address := form.Entry(s.form, "Metrics at", &s.address, form.Text().Like("127.0.0.1:9464")).Remembered()
	address.Hint("The address given to serve --metrics. The gateway is only read, and never changed from here.")
	address.Check(func() error {
		if strings.ContainsAny(s.address, "@?") { // it would be kept among the preferences
			return errors.New("give an address with no password or query")
		}
		return nil
	})
	s.layOut([]fyne.CanvasObject{frame.Section("Gateway", address.Row)}, nil)
	s.more.Content.Hide()
	return s
}

func (s *gatewaySource) missing() string {
	return view.When(strings.TrimSpace(s.address) == "", "Give the metrics address of a running gateway, and press Run.")
}

func (s *gatewaySource) start() (feed, error) {
	f, address := new(gatewayFeed), s.address
	// Without connections that are kept, the feed has nothing to close.
	client := &http.Client{Transport: &http.Transport{DialContext: s.desk.Env.Sockets.Dial, DisableKeepAlives: true}}
	f.countsFeed = newCountsFeed(func(ctx context.Context) (live.Snapshot, error) {
		scraped, err := metrics.Scrape(ctx, client, address)
		if err != nil {
			return live.Snapshot{}, err
		}
		f.last.Store(scraped)
		return scraped.Live(), nil
	})
	return f, nil
}

// A gatewayFeed also knows of the requests that never reach the queue.
type gatewayFeed struct {
	*countsFeed
	last atomic.Pointer[metrics.Snapshot]
}

func (f *gatewayFeed) view(key stage.Key) view.View {
	v, last := f.countsFeed.view(key), f.last.Load()
	if last == nil || f.failure != nil {
		return v
	}
	v.Basis = append(v.Basis, "since "+last.Started.Local().Format("2 Jan 15:04"), "percentiles are estimates")
	if last.Refused > 0 {
		v.Basis = append(v.Basis, view.Figure(last.Refused)+" more refused before the queue")
	}
	if served := f.counts().Total().Served; 100*last.Failed > served {
		v.Verdict = max(v.Verdict, view.Open)
		v.Sentence += " Its service gave no reply to " + view.Figure(last.Failed) + " of those served."
	}
	if arrived, dropped := f.lately(); v.Verdict == view.Good && 100*dropped > arrived {
		v.Verdict = view.Open // the counts may go back for months
		v.Sentence += fmt.Sprintf(" Of the latest %s, it dropped %s.", view.Figure(arrived), view.Figure(dropped))
	}
	if !last.StoreUp {
		v.Verdict = max(v.Verdict, view.Open)
		v.Sentence = "Its nonce store is unavailable, so it refuses requests before the queue. " + v.Sentence
	}
	return v
}
