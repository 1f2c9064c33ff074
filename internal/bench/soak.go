//go:build linux

package main

import (
	"bytes"
	"fmt"
	"log"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/trustbench/trustbench/security"
)

// The soak offers 1,000 requests a second to 8 workers that need 10 ms for each,
// so a fifth or more must be dropped.
const (
	soakMinutes   = 10
	soakClients   = 200
	soakPace      = 200 * time.Millisecond // between two requests of one client
	soakReconnect = 50                     // requests on one connection
)

// A soak is steady, signed overload of one gateway.
type soak struct {
	gateway         *server
	signer          security.Signer
	end             time.Time
	served, dropped atomic.Int64
}

// soakRows compares the gateway's memory in the last minute with that in the
// second, by when nonces expire as fast as they come. A leak of 8 bytes a
// request would add about 4 MB between the two.
func soakRows(b *bench) {
	r := b.newRig()
	upstream := b.startServer([]string{r.guards, "-keys", r.keyFile, "-delay", "10ms"}, false)
	defer upstream.stop()
	gateway := b.startGateway(r, upstream, "--workers", "8", "--capacity", "50", "--timeout", "100ms")
	defer gateway.stop()
	gateway.mustGuard(r.signer)

	begin := time.Now()
	s := &soak{gateway: gateway, signer: r.signer, end: begin.Add(soakMinutes * time.Minute)}
	var clients sync.WaitGroup
	for i := range soakClients {
		clients.Go(func() { s.visit(soakPace * time.Duration(i) / soakClients) })
	}
	var resident [soakMinutes]float64
	for i := range resident {
		resident[i] = gateway.meanResident(begin.Add(time.Duration(i+1) * time.Minute))
		log.Printf("soak: minute %d, %.1f MB, %d served, %d dropped",
			i+1, resident[i]/1e6, s.served.Load(), s.dropped.Load())
	}
	clients.Wait()

	served, dropped := int(s.served.Load()), int(s.dropped.Load())
	early, late := resident[1], resident[soakMinutes-1]
	row{
		job: fmt.Sprintf("`serve --upstream`, resident memory over ten minutes: %s requests served, %s dropped",
			thousands(served), thousands(dropped)),
		ours:   fmt.Sprintf("%.1f MB in minute 2; %.1f MB in minute 10", early/1e6, late/1e6),
		memory: gateway.peakMemory(), target: "grows by under 5%", met: late < 1.05*early && served > 0 && dropped > 0,
	}.print()
}

// visit is one client. It reconnects often, so that a leak for each connection shows too.
func (s *soak) visit(after time.Duration) {
	time.Sleep(after)
	pace := time.NewTicker(soakPace)
	defer pace.Stop()
	for time.Now().Before(s.end) {
		c := s.gateway.connect()
		for n := 0; n < soakReconnect && (<-pace.C).Before(s.end); n++ {
			s.count(c.ask(s.gateway.ping(s.signer)))
		}
		check(c.Close())
	}
}

func (s *soak) count(status int, body []byte) {
	switch {
	case status == http.StatusOK:
		s.served.Add(1)
	case status == http.StatusServiceUnavailable && bytes.Contains(body, []byte(security.CodeOverloaded)):
		s.dropped.Add(1)
	default:
		log.Panicf("the gateway answered %d: %s", status, body)
	}
}

// meanResident samples every second, which evens out the collector's cycle.
func (s *server) meanResident(until time.Time) float64 {
	var sum, samples float64
	for ; time.Now().Before(until); time.Sleep(time.Second) {
		sum += float64(s.memory("VmRSS"))
		samples++
	}
	return sum / samples
}
