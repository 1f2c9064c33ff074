package httpcmd

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/security/paper"
)

// The limits keep every figure of a [WindowBounds] finite.
const (
	minRate = 0.001
	maxRate = 1e9
)

// Size is the paper's calculator: the bounds that transit time and memory put on the window.
type Size struct {
	Memory string  `required:"" placeholder:"SIZE" help:"The cache's memory, such as 32GiB or 500MB."`
	Rate   float64 `required:"" placeholder:"N" help:"Requests a second."`
	Bytes  *int64  `placeholder:"N" help:"The bytes of a key. By default what --redis measures, or else the paper's 128."`
	Redis  string  `secret:"" placeholder:"URL" help:"Measure a key in this Redis, leaving nothing behind."`
}

// WindowBounds is the result of [Size].
type WindowBounds struct {
	Memory        uint64  `json:"memory_bytes"`
	Rate          float64 `json:"requests_per_second"`
	KeyBytes      int64   `json:"bytes_per_key"`
	MeasuredBytes int64   `json:"measured_bytes_per_key,omitempty"` // by MEMORY USAGE

	// Longest is in whole seconds, as in the paper, from the recommended window up.
	Longest  float64 `json:"longest_window_s"`
	Shortest float64 `json:"shortest_window_s"`
	// Recommended is the paper's window, or the longest in whole seconds that
	// fits. It is 0 if no window lies between the bounds.
	Recommended       float64 `json:"recommended_window_s"`
	RecommendedMemory float64 `json:"recommended_memory_bytes"`
}

// Title implements [action.Action].
func (*Size) Title() string { return "The size of the window" }

// Run implements [action.Of].
func (s *Size) Run(ctx context.Context, env *action.Env) (*WindowBounds, error) {
	memory, err := humanize.ParseBytes(strings.TrimSpace(s.Memory))
	switch {
	case err != nil || memory == 0 || strings.Contains(s.Memory, ","): // "1,5GiB" would be read as 15
		return nil, errors.New("--memory takes a size above 0 with no comma, such as 32GiB or 1.5GB")
	case !(s.Rate >= minRate && s.Rate <= maxRate):
		return nil, fmt.Errorf("--rate must be from %v to %s requests a second", minRate, humanize.Commaf(maxRate))
	case s.Bytes != nil && *s.Bytes < 1:
		return nil, errors.New("--bytes must be above 0")
	}
	bounds := &WindowBounds{Memory: memory, Rate: s.Rate, KeyBytes: paper.KeyBytes}
	if s.Redis != "" {
		if bounds.MeasuredBytes, err = measureKey(ctx, env, s.Redis); err != nil {
			return nil, err
		}
		bounds.KeyBytes = bounds.MeasuredBytes
	}
	if s.Bytes != nil {
		bounds.KeyBytes = *s.Bytes
	}
	bounds.solve()
	return bounds, nil
}

func measureKey(ctx context.Context, env *action.Env, url string) (int64, error) {
	cache, err := paper.OpenRedis(ctx, url, env.Sockets.Dial, env.Now)
	if err != nil {
		return 0, err
	}
	defer cache.Close()
	return cache.KeyBytes(ctx)
}

func (b *WindowBounds) solve() {
	sizing := paper.Sizing{Memory: float64(b.Memory), KeyBytes: float64(b.KeyBytes), Rate: b.Rate}
	longest := sizing.LongestWindow()
	b.Shortest = paper.TransitTime.Seconds()
	if b.Recommended = paper.RecommendedWindow.Seconds(); longest >= b.Recommended {
		b.Longest = math.Round(longest)
	} else {
		b.Longest = math.Floor(longest*1000) / 1000
		b.Recommended = max(math.Floor(longest), b.Shortest)
	}
	if longest < b.Shortest {
		b.Recommended = 0
	}
	b.RecommendedMemory = math.Round(sizing.MemoryFor(b.Recommended))
}

// View implements [action.Result].
func (b *WindowBounds) View() view.View {
	v := view.View{Sentence: fmt.Sprintf("The window may be from %s to %s; choose %s, whose keys take %s.",
		inSeconds(b.Shortest), inSeconds(b.Longest), inSeconds(b.Recommended), humanize.IBytes(uint64(b.RecommendedMemory)))}
	if b.Recommended == 0 {
		v.Failed = true
		v.Sentence = fmt.Sprintf("No window fits: the memory is full after %s, but a request needs %s to arrive.", inSeconds(b.Longest), inSeconds(b.Shortest))
	}
	if b.MeasuredBytes > 0 {
		v.Notes = append(v.Notes, fmt.Sprintf("Redis gives a key %d bytes by MEMORY USAGE, which leaves out its record of the key's expiry.", b.MeasuredBytes))
	}
	v.Tables = append(v.Tables, view.UntypedFacts("Working",
		view.UntypedFact{Name: "Memory", Value: humanize.IBytes(b.Memory)},
		view.UntypedFact{Name: "Bytes a key", Value: view.Figure(b.KeyBytes)},
		view.UntypedFact{Name: "Requests a second", Value: humanize.Commaf(b.Rate)},
		view.UntypedFact{Name: "Lower bound: time in transit", Value: inSeconds(b.Shortest)},
		view.UntypedFact{Name: "Upper bound: memory / (bytes × requests)", Value: inSeconds(b.Longest)},
	))
	return v
}

func inSeconds(seconds float64) string { return humanize.Commaf(seconds) + " s" }
