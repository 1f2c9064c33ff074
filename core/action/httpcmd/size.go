package httpcmd

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/security/paper"
)

// The limits of [Size.Rate] keep every figure of a [WindowBounds] finite.
const (
	MinRate = 0.001
	MaxRate = 1e9
)

// Size is the paper's calculator: the bounds that transit time and memory put on the window.
type Size struct {
	Memory ByteSize `required:"" placeholder:"SIZE" help:"The cache's memory, such as 32GiB or 500MB."`
	Rate   float64  `required:"" placeholder:"N" help:"Requests a second."`
	Bytes  *int64   `placeholder:"N" help:"The bytes of a key. By default what --redis measures, or else the paper's 128."`
	Redis  string   `secret:"" placeholder:"URL" help:"Measure a key in this Redis, leaving nothing behind."`
}

// WindowBounds is the result of [Size].
type WindowBounds struct {
	Memory        uint64  `json:"memory_bytes"`
	Rate          float64 `json:"requests_per_second"`
	KeyBytes      int64   `json:"bytes_per_key"`
	MeasuredBytes int64   `json:"measured_bytes_per_key,omitempty"` // by MEMORY USAGE

	// These three are those of [paper.Bounds].
	Longest     float64 `json:"longest_window_s"`
	Shortest    float64 `json:"shortest_window_s"`
	Recommended float64 `json:"recommended_window_s"`

	RecommendedMemory float64 `json:"recommended_memory_bytes"`
}

// Title implements [action.Action].
func (s *Size) Title() string { return "The window for a cache of " + s.Memory.String() }

// Run implements [action.Of].
func (s *Size) Run(ctx context.Context, env *action.Env) (*WindowBounds, error) {
	switch {
	case s.Memory == 0:
		return nil, errors.New("the memory must be above 0")
	case !(s.Rate >= MinRate && s.Rate <= MaxRate):
		return nil, fmt.Errorf("the rate must be from %v to %s requests a second", MinRate, humanize.Commaf(MaxRate))
	case s.Bytes != nil && *s.Bytes < 1:
		return nil, errors.New("the bytes of a key must be above 0")
	}
	bounds := &WindowBounds{Memory: uint64(s.Memory), Rate: s.Rate, KeyBytes: paper.KeyBytes}
	if s.Redis != "" {
		measured, err := measureKey(ctx, env, s.Redis)
		if err != nil {
			return nil, err
		}
		bounds.KeyBytes, bounds.MeasuredBytes = measured, measured
	}
	if s.Bytes != nil {
		bounds.KeyBytes = *s.Bytes
	}
	found := bounds.sizing().Bounds()
	bounds.Shortest, bounds.Longest, bounds.Recommended = found.Shortest, found.Longest, found.Recommended
	bounds.RecommendedMemory = math.Round(bounds.sizing().MemoryFor(found.Recommended))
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

func (b *WindowBounds) sizing() paper.Sizing {
	return paper.Sizing{Memory: float64(b.Memory), KeyBytes: float64(b.KeyBytes), Rate: b.Rate}
}

// View implements [action.Result].
func (b *WindowBounds) View() view.View {
	shortest, longest := inSeconds(b.Shortest), inSeconds(b.Longest)
	v := view.View{
		Verdict: view.Good,
		Sentence: fmt.Sprintf("The window may be from %s to %s; choose %s, whose keys take %s.",
			shortest, longest, inSeconds(b.Recommended), humanize.IBytes(uint64(b.RecommendedMemory))),
		Basis: []string{
			"a cache of " + ByteSize(b.Memory).String(), view.Count(b.KeyBytes, "byte") + " a key",
			humanize.Commaf(b.Rate) + " requests a second",
		},
		Charts: []chart.Chart{b.chart()},
	}
	if b.Recommended == 0 {
		v.Verdict, v.Failed = view.Bad, true
		v.Sentence = fmt.Sprintf("No window fits: the memory is full after %s, but a request needs %s to arrive.",
			longest, shortest)
	}
	if b.MeasuredBytes > 0 {
		v.Notes = append(v.Notes, fmt.Sprintf(
			"Redis gives a key %d bytes by MEMORY USAGE, "+
				"which leaves out its record of the key's expiry.", b.MeasuredBytes))
	}
	exact := func(value float64) view.Cell { return view.Number(value, humanize.Commaf(value)) }
	v.Tables = []view.Table{view.Facts("Working",
		view.Fact{Name: "Memory (bytes)", Value: exact(float64(b.Memory))},
		view.Fact{Name: "Bytes a key", Value: view.Int(b.KeyBytes)},
		view.Fact{Name: "Requests a second", Value: exact(b.Rate)},
		view.Fact{Name: "Lower bound: time in transit (s)", Value: exact(b.Shortest)},
		view.Fact{Name: "Upper bound: memory / (bytes × requests) (s)", Value: exact(b.Longest)},
	)}
	return v
}

// chart shows the keys' memory growing with the window until it meets the cache's.
func (b *WindowBounds) chart() chart.Chart {
	memory, end := float64(b.Memory)/humanize.MiByte, 1.25*max(b.Longest, b.Shortest)
	return chart.Chart{
		Title: "The memory that a window takes",
		X:     chart.Axis{Label: "Window (s)"}, Y: chart.Axis{Label: "Memory (MiB)"},
		Series: []chart.Series{
			{Name: "taken by keys", Points: []chart.Point{
				{}, {X: end, Y: b.sizing().MemoryFor(end) / humanize.MiByte},
			}},
			{Name: "in the cache", Style: chart.Dashed, Points: []chart.Point{{Y: memory}, {X: end, Y: memory}}},
		},
	}
}

func inSeconds(seconds float64) string { return humanize.Commaf(seconds) + " s" }
