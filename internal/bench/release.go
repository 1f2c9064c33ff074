//go:build linux

package main

import (
	"os"
	"path/filepath"
)

// release is the commit whose program is the peer where there is no other.
const release = "f3dc639"

// released builds that program unless it has before, and returns its path.
func (b *bench) released() string {
	program := filepath.Join(b.dir, "release", "trustbench")
	if _, err := os.Stat(program); err != nil {
		const script = `mkdir release && git -C "$0" archive "$1" | tar -x -C release &&
			go build -C release -o trustbench .`
		b.once("sh", "-c", script, b.top, release)
	}
	return program
}

// besideRelease runs a command in today's program and the released one by turns, so
// that both meet the same load on the machine. It returns the median run of each.
func (b *bench) besideRelease(args ...string) (ours, before sample) {
	var earlier []sample
	ours = b.median(func() sample {
		earlier = append(earlier, b.once(append([]string{b.released(), "--json"}, args...)...))
		return b.once(b.ours(args...)...)
	})
	return ours, medianOf(earlier)
}
