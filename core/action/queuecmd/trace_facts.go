package queuecmd

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling/trace"
)

// TraceFacts say how a trace was read, and what was left out of it.
type TraceFacts struct {
	Format       trace.Format `json:"format"`
	Stamp        trace.Stamp  `json:"stamp"` // what its times were read as
	Requests     int          `json:"requests"`
	SkippedLines int          `json:"skipped_lines"`
	FirstSkipped string       `json:"first_skipped,omitempty"` // its number, and what is wrong with it
	FirstTime    time.Time    `json:"first_time"`              // of arrival
	LastTime     time.Time    `json:"last_time"`
	SpanSeconds  float64      `json:"span_seconds"` // as recorded, whatever the speed

	OtherLines int `json:"other_lines,omitempty"`      // about something other than a request
	LostLines  int `json:"lost_lines,omitempty"`       // that serve could not write
	Refused    int `json:"refused_requests,omitempty"` // by serve's guard, before the queue
	Outside    int `json:"outside_requests,omitempty"` // of From and To
}

func factsOf(t *trace.Trace, names []string) TraceFacts {
	f := TraceFacts{
		Format: t.Format, Stamp: t.Stamp, Requests: t.Len(), SkippedLines: t.Skipped,
		FirstTime: t.Start(), LastTime: t.Start().Add(t.Span()), SpanSeconds: float64(t.Span()) / float64(time.Second),
		OtherLines: t.Other, LostLines: t.Lost, Refused: t.Refused, Outside: t.Outside,
	}
	if t.Skipped > 0 {
		f.FirstSkipped = view.When(len(names) > 1, "in "+t.FirstSkippedFile+", ") + t.FirstSkipped.Error()
	}
	return f
}

// withGaps says in a view's sentence that the trace may lack requests, if so. Its verdict is then not good.
func (f TraceFacts) withGaps(v view.View) view.View {
	if lacking := f.SkippedLines + f.LostLines; lacking > 0 {
		return doubted(v, view.Count(lacking, "line")+" could not be read.")
	}
	return v
}

// gapNotes tell of requests that the trace may lack, though they were wanted.
func (f TraceFacts) gapNotes() (notes []string) {
	if f.SkippedLines > 0 {
		notes = append(notes, view.Count(f.SkippedLines, "line")+" could not be read, first "+f.FirstSkipped+".")
	}
	if f.LostLines > 0 {
		notes = append(notes, "The server could not write "+view.Count(f.LostLines, "line")+" of its log.")
	}
	return notes
}

// leftOutNotes tell of what the files hold beside the trace.
func (f TraceFacts) leftOutNotes() (notes []string) {
	note := func(count int, noun, which string) {
		if count > 0 {
			notes = append(notes, "Left out: "+view.Count(count, noun)+" "+which+".")
		}
	}
	note(f.Outside, "request", "outside the times given")
	note(f.Refused, "request", "that the guard kept from the queue")
	note(f.OtherLines, "line", "about something other than a request")
	return notes
}

func untimedNote(t *trace.Trace) string {
	return fmt.Sprintf("No service time is recorded for %s, so each takes the mean of its class.",
		view.Count(t.Untimed, "request"))
}

// sizeOf says how many requests a trace has, over how long.
func sizeOf(t *trace.Trace) string {
	grain := max(t.Grain, time.Millisecond)
	for _, unit := range []time.Duration{time.Second, time.Minute, time.Hour} {
		if t.Span() >= 10*unit {
			grain = max(grain, unit)
		}
	}
	return view.Count(t.Len(), "request") + " over " + view.Span(max(t.Span().Round(grain), grain))
}

// formatWords completes "The trace is …".
func formatWords(format trace.Format) string {
	words := map[trace.Format]string{
		trace.Common: "an access log in common format", trace.Combined: "an access log in combined format",
		trace.CSV: "a table", trace.JSON: "a log of JSON lines", trace.Serve: "a log of Trustbench's serve",
		trace.Nginx: "an nginx log", trace.Caddy: "a Caddy log", trace.Traefik: "a Traefik log",
		trace.Envoy: "an Envoy log", trace.HAProxy: "an HAProxy log", trace.IIS: "an IIS log",
		trace.PostgreSQL: "a PostgreSQL log", trace.ALB: "an AWS Application Load Balancer's log",
		trace.ELB: "an AWS Classic Load Balancer's log",
	}
	var parts []string
	for part := range strings.SplitSeq(string(format), "+") {
		parts = append(parts, cmp.Or(words[trace.Format(part)], "a log in the format "+part))
	}
	return strings.Join(parts, " and ")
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
