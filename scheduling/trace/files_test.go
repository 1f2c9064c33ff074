package trace_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/scheduling/trace"
)

func readFiles(options trace.Options, texts ...string) (*trace.Trace, error) {
	var files []trace.File
	for i, text := range texts {
		open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }
		files = append(files, trace.File{Name: fmt.Sprint("file", i), Open: open})
	}
	return trace.ReadFiles(context.Background(), files, options)
}

// busyLog has line i arrive at 10i ms, from one of 1,000 clients, and take i%100+1 ms.
func busyLog(count int) (lines []string) {
	for i := range count {
		took := i%100 + 1
		end := 1767225600_000 + 10*i + took
		lines = append(
			lines,
			fmt.Sprintf(`{"msec":"%d.%03d","remote_addr":"198.18.%d.%d","request":"GET /shelf/%d HTTP/1.1",`+
				`"status":"200","http_user_agent":"Mozilla/5.0 (X11; Linux x86_64)","request_time":"0.%03d"}`+"\n",
				end/1000, end%1000, i%1000/250, i%250, i%7, took),
		)
	}
	return lines
}

func TestFilesInAnyOrderAreOneTrace(t *testing.T) {
	lines := busyLog(12_000) // many blocks, which are read side by side
	options := withRules("content = [{path = '/shelf/3', level = 1}]")
	whole := readWith(t, strings.Join(lines, ""), options)
	want := recorded(whole)
	for i, a := range want {
		client := fmt.Sprintf("198.18.%d.%d", i%1000/250, i%250)
		if a.At != time.Duration(i)*10*ms || a.Service != time.Duration(i%100+1)*ms || (a.Class == 1) != (i%7 == 3) ||
			whole.TenantName(a.Tenant) != client {
			t.Fatalf("arrival %d is %+v", i, a)
		}
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	second := strings.Join(lines[100:9000], "") + "{\r\n" + strings.Join(lines[9000:], "") + "}"
	got, err := readFiles(options, zip(strings.Join(lines[:100], "")), "", strings.ReplaceAll(second, "}\n", "}\r\n"))
	if err != nil || len(want) != len(lines) || !slices.Equal(recorded(got), want) {
		t.Fatal("the arrivals differ", err)
	}
	if got.Skipped != 2 || got.FirstSkipped.Line != 8901 || got.FirstSkippedFile != "file2" {
		t.Errorf("skipped %d, first %v of %s", got.Skipped, got.FirstSkipped, got.FirstSkippedFile)
	}
}

func TestFilesThatDiffer(t *testing.T) {
	if got, err := readFiles(
		trace.Options{},
		sample("nginx.json"),
		sample("caddy.json"),
	); err != nil ||
		got.Format != "caddy+nginx" {
		t.Error(got, err)
	}
	got, err := readFiles(trace.Options{}, "time,n\n12/01/2024 0:00,1", "time,n\n13/01/2024 0:00,1")
	if err != nil || got.Span() != 24*time.Hour {
		t.Error("one file's dates should settle another's:", err)
	}
	if _, err := readFiles(
		trace.Options{},
		logLine,
		"a,b\n1,2",
	); err == nil ||
		!strings.HasPrefix(err.Error(), "file1: ") {
		t.Error(err)
	}
}

func TestFromAndToCutByArrival(t *testing.T) {
	log := strings.Join(busyLog(1000), "")
	cut := func(from, to string) (*trace.Trace, error) {
		var options trace.Options
		if err := errors.Join(
			options.From.UnmarshalText([]byte(from)),
			options.To.UnmarshalText([]byte(to)),
		); err != nil {
			return nil, err
		}
		return trace.Read(strings.NewReader(log), options)
	}
	for bounds, want := range map[[2]string]int{
		{"2s", "3s"}: 100, {"2026-01-01T01:00:02+01:00", "3s"}: 100, {"2s", ""}: 800, {"2s", "2026-01-02"}: 800,
		{"2026-01-01 00:00:02", "2000000h"}: 800,
	} {
		got, err := cut(bounds[0], bounds[1])
		if err != nil || got.Len() != want || got.Outside != 1000-want || got.Start().Second() != 2 ||
			recorded(got)[0].At != 0 {
			t.Errorf("%q: %+v, %v", bounds, got, err)
		}
	}
	for from, want := range map[string]string{
		"1h": "runs for 9.99s, from 2026-01-01T00:00:00Z", "12:00": "not a date", "90": "not a date",
		"1/2/2026": "day or the month",
	} {
		if _, err := cut(from, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", from, err)
		}
	}
}

func TestSummary(t *testing.T) {
	got := must(read("time,key,ms\n0.1,b,1\n1.9,a,2\n2.1,a,3\n2.8,c,4\n4.1,b,100\n4.1,a,5", "ms")).Summarize(2)
	if got.MeanRate != 1.5 || got.PeakRate != 3 || got.PeakAt.UnixMilli() != 1900 || got.P50 != 3*ms ||
		got.P99 != 100*ms ||
		got.Tenants != 3 ||
		!slices.Equal(got.Busiest, []trace.Tenant{{Name: "a", Requests: 3}, {Name: "b", Requests: 2}}) {
		t.Errorf("%+v", got)
	}
}

func BenchmarkReadJSON(b *testing.B) {
	text := strings.Join(busyLog(200_000), "")
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		must(read(text, ""))
	}
}

func TestACopyOfAFileIsRefused(t *testing.T) {
	lines := busyLog(12_000)
	for _, text := range []string{strings.Join(lines, ""), logLine, "time,n\n1,1\n2,1\n"} {
		for _, copied := range []string{text, zip(text), "\ufeff" + text} {
			_, err := readFiles(trace.Options{}, text, "", copied)
			if err == nil || !strings.HasPrefix(err.Error(), "file2: it begins with the same text as file0") {
				t.Errorf("%.30q: %v", copied, err)
			}
		}
	}
	for _, early := range []int{1, 100, 11_000} {
		zipped, grown := zip(strings.Join(lines[:early], "")), strings.Join(lines, "")
		for _, pair := range [][]string{{zipped, grown}, {grown, zipped}} {
			if _, err := readFiles(trace.Options{}, pair...); err == nil {
				t.Errorf("a log was taken beside a copy of its first %d lines", early)
			}
		}
	}
}
