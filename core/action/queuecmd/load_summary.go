package queuecmd

import (
	"fmt"
	"slices"
	"time"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/stage"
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

// TraceSummary is what a trace held, and how fast it was played.
type TraceSummary struct {
	TraceFacts
	Speed float64 `json:"speed"`

	grain time.Duration // of its stamps
	doubt string        // why its own service times may be too short, if they are used
}

// summarize describes a load by its service time. origin says where that came from.
func summarize(meanService time.Duration, origin string) LoadSummary {
	var s LoadSummary
	s.Service.Mean = scheduling.Milliseconds(meanService)
	s.notes = []string{fmt.Sprintf("The mean service time is %s ms, %s.", stage.ThreeDigits(s.Service.Mean), origin)}
	return s
}

// basis returns the phrases that say what a result rests on: the load's, and then the given ones.
func (s LoadSummary) basis(more ...string) []string {
	service := "mean service time " + stage.ThreeDigits(s.Service.Mean) + " ms"
	return slices.Concat([]string{s.size}, s.clients, []string{service}, more)
}

// qualified returns a result's view with the doubts about its trace, if it has one.
func (s LoadSummary) qualified(v view.View) view.View {
	if s.TraceSummary == nil {
		return v
	}
	if s.doubt != "" {
		v = doubted(v, s.doubt)
		v.Remedies = append(v.Remedies, view.Remedy{
			Goal: "be sure", Flag: "log them all, and finely, or give --service,",
			Control: "log them all, and finely, or set Service time,",
		})
	}
	return s.withGaps(v)
}

// withCoarseStamps doubts a result that rests on a wait, in milliseconds, which is shorter than the trace's stamps.
// Requests that came together are spread over their stamp, and that hides such a wait.
func (s LoadSummary) withCoarseStamps(v view.View, wait float64, harm string) view.View {
	if s.TraceSummary == nil || scheduling.Milliseconds(s.grain)/s.Speed <= wait {
		return v
	}
	const finer = "log finer times, such as nginx's $msec,"
	v.Remedies = append(v.Remedies, view.Remedy{Goal: "be sure", Flag: finer, Control: finer})
	return doubted(v, "Times logged to "+view.Span(s.grain)+" may hide bursts that "+harm+".")
}

// withTrace adds what was found in a trace.
func (s LoadSummary) withTrace(t *trace.Trace, names []string, speed float64) LoadSummary {
	s.TraceSummary = &TraceSummary{TraceFacts: factsOf(t, names), Speed: speed, grain: t.Grain}
	s.size = sizeOf(t)
	if speed != 1 {
		s.size += fmt.Sprintf(", played at %g times their speed", speed)
	}
	s.notes = append(s.notes, "The trace is "+formatWords(t.Format)+", and has "+s.size+".")
	s.notes = slices.Concat(s.notes, s.gapNotes(), s.leftOutNotes(), stampNotes(t))
	return s
}
