package gateway_test

import (
	"cmp"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/rules"
	"github.com/trustbench/trustbench/security"
)

func TestAFloodingKeyLosesItsOwnPlacesAndTurns(t *testing.T) {
	keys := new(security.KeySet)
	flood, err := security.NewSecretKey("teller", []byte(secret))
	must(t, cmp.Or(err, keys.Add(flood)))
	quiet, err := keys.Generate("quiet", security.HMACSHA256)
	must(t, err)
	held, ran := make(chan struct{}), make(chan string, 20)
	f := newFront(t, newService(t, func(_ http.ResponseWriter, r *http.Request) {
		<-held
		ran <- r.Header.Get(gateway.IdentityHeader)
	}), func(c *gateway.Config) {
		c.Guard, err = security.NewGuard(security.Config{Keys: keys, Store: c.Store})
	})
	must(t, err)
	f.configure(scheduling.Adaptive, 4, time.Hour)
	f.arrive("/")
	f.arrive("/")
	var sender sync.WaitGroup
	defer sender.Wait()
	sender.Go(func() {
		r, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, f.URL(), nil)
		if response, err := security.NewClient(quiet).Do(r); err == nil {
			response.Body.Close()
		}
	})
	eventually(t, "the quiet key waits", func() bool { return f.counts().Left == 2 })
	for range 10 { // which would push it out of a queue that knew only classes
		f.arrive("/")
	}
	close(held)
	if order := []string{<-ran, <-ran, <-ran}; !slices.Contains(order, "quiet") {
		t.Errorf("the first to run were %q", order)
	}
}

func TestAReserveOfTheRulesKeepsAWorker(t *testing.T) {
	f, _ := newWatchedFront(t)
	reserving, err := rules.Parse("[[content]]\nname = 'pay'\npath = '/pay'\nlevel = 0\nreserve = 1\n")
	must(t, err)
	if err := f.queue.SetRules(reserving); err == nil || f.queue.Rules() == reserving {
		t.Fatalf("rules that reserve the only worker were taken: %v", err)
	}
	config := f.queue.Scheduler().Config()
	config.Policy, config.Workers, config.Capacity = scheduling.FIFO, 2, 1
	must(t, f.queue.Configure(config, reserving))
	f.arrive("/hold")
	f.arrive("/hold")
	if waiting := f.counts().Left; waiting != 1 {
		t.Errorf("%d wait, so one has taken the reserved worker", waiting)
	}
	read(t, f.get("/pay")).want(t, http.StatusOK, "") // though the queue is full
}
