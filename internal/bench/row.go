//go:build linux

package main

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"
)

// row is one line of the table.
type row struct {
	job    string
	ours   string
	memory int64 // peak bytes; 0 where it was not measured
	peer   string
	ratio  float64 // how many times better than the peer; 0 where none was run
	target string  // empty for a row that only informs
	met    bool
}

func (r row) print() {
	memory, ratio, met := "", "", ""
	if r.memory > 0 {
		memory = fmt.Sprintf("%d MB", r.memory/1e6)
	}
	if r.ratio > 0 {
		ratio = fmt.Sprintf("%.2f×", r.ratio)
	}
	if r.target != "" {
		if met = "**no**"; r.met {
			met = "yes"
		}
	}
	fmt.Printf("| %s | %s | %s | %s | %s | %s | %s |\n", r.job, r.ours, memory, r.peer, ratio, r.target, met)
}

// short writes a duration to three figures.
func short(d time.Duration) string {
	switch {
	case d >= time.Second:
		return fmt.Sprintf("%.3g s", d.Seconds())
	case d >= time.Millisecond:
		return fmt.Sprintf("%.3g ms", d.Seconds()*1e3)
	}
	return fmt.Sprintf("%.3g µs", d.Seconds()*1e6)
}

// times says how many times faster ours is than theirs.
func times(ours, theirs time.Duration) float64 { return float64(theirs) / float64(ours) }

func thousands(n int) string { return humanize.Comma(int64(n)) }
