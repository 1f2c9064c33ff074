//go:build linux

package main

import (
	"bytes"
	"io"
	"log"
	"net"
	"net/http"
	"strings"
	"time"
)

// gatewayRows puts five proxies before one upstream, and loads them in turn.
// All get the same signed requests, though only ours looks at the signature.
func gatewayRows(b *bench) {
	r := b.newRig()
	upstream := b.startServer([]string{r.guards, "-keys", r.keyFile}, false)
	defer upstream.stop()
	ours := b.startGateway(r, upstream, "--window", "50s") // on a busy machine a round outlasts the default
	defer ours.stop()
	watched := b.startGateway(r, upstream, "--window", "50s", "--metrics", "0")
	defer watched.stop()
	released := b.startServer([]string{
		b.released(), "serve", "--keys", r.keyFile, "--listen", "127.0.0.1:0",
		"--upstream", upstream.url, "--window", "50s",
	}, false)
	defer released.stop()
	bare := b.startServer([]string{r.guards, "-keys", r.keyFile, "-upstream", upstream.url}, false)
	defer bare.stop()
	haproxy := b.startHAProxy(upstream)
	defer haproxy.stop()

	ours.mustGuard(r.signer)
	watched.mustGuard(r.signer)
	for range b.runs {
		for _, s := range []*server{ours, watched, released, bare, haproxy} {
			s.load(r.signer, 200)
		}
	}
	ratio := times(middle(ours.cpu), middle(bare.cpu))
	row{
		job: "`serve --upstream`, guard and queue, requests a CPU second", ours: ours.rate(), memory: ours.peakMemory(),
		peer:  "a tuned, bare `httputil.ReverseProxy` " + bare.rate(),
		ratio: ratio, target: "0.75×", met: ratio >= 0.75,
	}.print()
	row{
		job: "The same against a proxy in C", ours: ours.rate(),
		peer: "HAProxy, with no signatures, " + haproxy.rate(), ratio: times(middle(ours.cpu), middle(haproxy.cpu)),
	}.print()
	ratio = times(middle(watched.cpu), middle(ours.cpu))
	row{
		job: "The same with `--metrics`, scraped in each round", ours: watched.rate(), memory: watched.peakMemory(),
		peer: "without " + ours.rate(), ratio: ratio, target: "0.95×", met: ratio >= 0.95,
	}.print()
	ratio = times(middle(watched.cpu), middle(released.cpu))
	row{
		job: "The same against release 0.1, which has no metrics or tenants", ours: watched.rate(),
		peer: "`" + release + "` " + released.rate(), ratio: ratio, target: "0.95×", met: ratio >= 0.95,
	}.print()
}

func (b *bench) startGateway(r rig, upstream *server, flags ...string) *server {
	args := []string{b.program(), "serve", "--keys", r.keyFile, "--listen", "127.0.0.1:0", "--upstream", upstream.url}
	return b.startServer(append(args, flags...), false)
}

func (b *bench) startHAProxy(upstream *server) *server {
	address := freeAddress().String()
	// Debian keeps it off an ordinary user's path.
	process := b.command([]string{"haproxy", "-db", "-f", b.peer("haproxy.cfg")})
	process.Env = append(process.Env, "LISTEN="+address, "UPSTREAM="+strings.TrimPrefix(upstream.url, "http://"))
	start(process)
	conn, err := net.Dial("tcp", address)
	for tries := 1; err != nil && tries < 200; tries++ { // it does not say when it is ready
		time.Sleep(50 * time.Millisecond)
		conn, err = net.Dial("tcp", address)
	}
	check(must(conn, err).Close())
	return &server{url: "http://" + address, process: process}
}

// scrape reads the server's metrics, if it has any.
func (s *server) scrape() {
	if s.metrics == "" {
		return
	}
	response, err := http.Get(s.metrics)
	check(err)
	defer response.Body.Close()
	if text := must(io.ReadAll(response.Body)); !bytes.Contains(text, []byte("trustbench_service_seconds_count")) {
		log.Panicf("%s has timed no request: %.500s", s.metrics, text)
	}
}

// rate is how many requests the server answers in a second of its CPU time.
func (s *server) rate() string { return thousands(int(time.Second / middle(s.cpu))) }
