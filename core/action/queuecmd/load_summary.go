package queuecmd

import (
	"fmt"
	"slices"
	"time"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/trace"
)

// LoadSummary is what every result says of the load behind it, so that a wrong
// column or unit shows beside the answer that it spoiled.
type LoadSummary struct {
	Service struct {
		Mean float64 `json:"mean"`
	} `json:"service_ms"`
	*TraceSummary // nil for a made-up load

	size    string   // how many requests, over how long
	notes   []string // all of it in sentences
	clients []string // what they do, if it is more than to wait
}

// TraceSummary is what a trace held.
type TraceSummary struct {
	Format       trace.Format `json:"format"`
	Stamp        trace.Stamp  `json:"stamp"` // what its times were read as
	Requests     int          `json:"requests"`
	SkippedLines int          `json:"skipped_lines"`
	FirstSkipped string       `json:"first_skipped,omitempty"` // its number, and what is wrong with it
	FirstTime    time.Time    `json:"first_time"`              // of arrival
	LastTime     time.Time    `json:"last_time"`
	SpanSeconds  float64      `json:"span_seconds"` // as recorded, whatever the speed
	Speed        float64      `json:"speed"`
}

// summarize describes a load by its service time. origin says where that came from.
func summarize(meanService time.Duration, origin string) LoadSummary {
	var s LoadSummary
	s.Service.Mean = scheduling.Milliseconds(meanService)
	s.notes = []string{fmt.Sprintf("The mean service time is %s ms, %s.", threeDigits(s.Service.Mean), origin)}
	return s
}

// basis returns the phrases that say what a result rests on: the load's, and then the given ones.
func (s LoadSummary) basis(more ...string) []string {
	return slices.Concat([]string{s.size}, s.clients, []string{"mean service time " + threeDigits(s.Service.Mean) + " ms"}, more)
}

// withTrace adds what was found in a trace.
func (s LoadSummary) withTrace(t *trace.Trace, speed float64) LoadSummary {
	s.TraceSummary = &TraceSummary{
		Format: t.Format, Stamp: t.Stamp, Requests: t.Len(), SkippedLines: t.Skipped, Speed: speed,
		FirstTime: t.Start(), LastTime: t.Start().Add(t.Span()), SpanSeconds: float64(t.Span()) / float64(time.Second),
	}
	grain := max(t.Grain, time.Millisecond)
	for _, unit := range []time.Duration{time.Minute, time.Hour} {
		if t.Span() >= 10*unit {
			grain = max(grain, unit)
		}
	}
	rounded := max(t.Span().Round(grain), grain)
	s.size = view.Count(t.Len(), "request") + " over " + view.Span(rounded)
	if speed != 1 {
		s.size += fmt.Sprintf(", played at %g times their speed", speed)
	}
	s.notes = append(s.notes, "The trace has "+s.size+".")
	if t.Skipped > 0 {
		s.FirstSkipped = t.FirstSkipped.Error()
		s.notes = append(s.notes, fmt.Sprintf("%s could not be read, first %s.", view.Count(t.Skipped, "line"), s.FirstSkipped))
	}
	s.notes = append(s.notes, stampNotes(t)...)
	return s
}

func stampNotes(t *trace.Trace) []string {
	meaning := "Its times are read as the starts of requests."
	rounding := "They are whole %ss, so requests that share one are spread over that %[1]s at random."
	if t.Stamp == trace.End {
		meaning = "Its times are read as the ends of requests, so each arrives earlier by the time that it took."
		rounding = "They are whole %ss, so each end is placed within its %[1]s at random."
	}
	if unit := map[time.Duration]string{time.Second: "second", time.Minute: "minute"}[t.Grain]; unit != "" {
		return []string{meaning, fmt.Sprintf(rounding, unit)}
	}
	return []string{meaning}
}
