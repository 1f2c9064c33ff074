package queue

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/gateway/metrics"
	"github.com/trustbench/trustbench/core/view"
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
	address := s.address
	// Without connections that are kept, the feed has nothing to close.
	client := &http.Client{Transport: &http.Transport{DialContext: s.desk.Env.Sockets.Dial, DisableKeepAlives: true}}
	return newGatewayFeed(func(ctx context.Context) (*metrics.Snapshot, error) {
		return metrics.Scrape(ctx, client, address)
	}), nil
}
