//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/trustbench/trustbench/security"
)

// A rig is what every group with a server needs.
type rig struct {
	guards, keyFile string // the peers' server, and a key set of one
	signer          security.Signer
}

func (b *bench) newRig() rig {
	dir := must(os.MkdirTemp(b.dir, "rig-"))
	r := rig{guards: filepath.Join(dir, "guards"), keyFile: filepath.Join(dir, "keys.json")}
	b.once("go", "build", "-C", b.peer("guards"), "-o", r.guards)
	b.once(b.ours("http", "keygen", "bench", "--alg", "hmac-sha256", "--keys", r.keyFile)...)
	r.signer.Key = must(security.ReadKeySet(bytes.NewReader(must(os.ReadFile(r.keyFile))))).Keys()[0]
	return r
}

func requestRows(b *bench) {
	r := b.newRig()
	guards, keyFile, signer := r.guards, r.keyFile, r.signer
	verification(b, r, keyFile, "HMAC", 5)
	edwards := keyFile + ".ed25519"
	b.once(b.ours("http", "keygen", "bench", "--alg", "ed25519", "--keys", edwards)...)
	verification(b, r, edwards, "Ed25519", 0)
	contenders := [][]string{
		{guards, "-keys", keyFile, "-guard", "trustbench"},
		{guards, "-keys", keyFile, "-guard", "httpsign"},
		{b.program(), "serve", "--keys", keyFile, "--listen", "127.0.0.1:0"},
	}
	bare := b.startServer([]string{guards, "-keys", keyFile}, false)
	defer bare.stop()
	serving(b, "memory", contenders, bare, signer)
	serving(b, "Redis", contenders, bare, signer)
	requestCommandRows(b)
}

// verification has no target if that is 0.
func verification(b *bench, r rig, keyFile, algorithm string, target float64) {
	var ours, theirs []time.Duration
	for range b.runs {
		got := answer[struct{ Ours, Theirs time.Duration }](b.once(r.guards, "-verify", "-keys", keyFile))
		ours, theirs = append(ours, got.Ours), append(theirs, got.Theirs)
	}
	ratio := times(middle(ours), middle(theirs))
	verified := row{
		job: "Verify one " + algorithm + " signature, with the body's digest", ours: short(middle(ours)) + " CPU",
		peer: "httpsign " + short(middle(theirs)) + " CPU", ratio: ratio, met: ratio >= target,
	}
	if target > 0 {
		verified.target = fmt.Sprintf("%g×", target)
	}
	verified.print()
}

// serving loads the servers in turn, so that a busy spell on the machine falls
// on all of them alike.
func serving(b *bench, store string, contenders [][]string, bare *server, signer security.Signer) {
	var servers []*server
	for _, args := range contenders {
		s := b.startServer(args, store == "Redis")
		defer s.stop()
		s.mustGuard(signer)
		servers = append(servers, s)
	}
	bare.cpu = nil
	for range b.runs {
		for _, s := range append(servers, bare) {
			s.load(signer, 400)
		}
	}
	guard, peer, serve := servers[0], servers[1], servers[2]
	ratio := times(middle(guard.cpu), middle(peer.cpu))
	row{
		job:  "Guarded `/ping`, server CPU a request, nonces in " + store,
		ours: guard.cost(), memory: guard.peakMemory(),
		peer:  fmt.Sprintf("httpsign %s; bare `net/http` %s", peer.cost(), bare.cost()),
		ratio: ratio, target: "2×", met: ratio >= 2,
	}.print()
	ratio = times(middle(serve.cpu), middle(peer.cpu))
	row{
		job: "The same through `serve`", ours: serve.cost(), memory: serve.peakMemory(),
		peer: "httpsign " + peer.cost(), ratio: ratio, target: "2×", met: ratio >= 2,
	}.print()
}

func middle(figures []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(figures))[len(figures)/2]
}

// requestStageRows sets a frame of the requests' stage beside one of an empty raster of the same size.
// The large story is the longest that the tab keeps: further copies in a row are only counted.
func requestStageRows(play player, empty time.Duration) {
	for _, c := range []struct {
		name, copies string
		most         float64
	}{{"the paper's scheme", "1", 1.5}, {"a story of 100 requests", "99", 2}} {
		ours := play("requests", c.copies).Frame
		row{
			job: "A frame of the requests' stage, " + c.name, ours: short(ours) + " CPU",
			peer: "an empty raster " + short(empty) + " CPU", ratio: times(ours, empty),
			target: fmt.Sprintf("%v times its time", c.most), met: float64(ours) <= c.most*float64(empty),
		}.print()
	}
}
