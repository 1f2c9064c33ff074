//go:build linux

package main

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"
)

// requestsASecond keeps one worker nine tenths busy at 10 ms a request.
const requestsASecond = 90

func traceRows(b *bench) {
	for _, lines := range []int{1_000_000, 10_000_000} {
		b.replay("a log", b.writeTrace("access.log", lines, logLine), lines, "--service", "exp:10ms")
		b.replay("a shuffled table", b.writeTrace("shuffled.csv", lines, shuffledRow), lines, "--service-column", "latency_ms")
	}
	const lines = 1_000_000
	b.replay("a gzipped log", b.writeTrace("access.log.gz", lines, logLine), lines, "--service", "exp:10ms")
	path := b.writeTrace("access.log", lines, logLine)
	b.jsonRows(lines)
	b.manyRules(lines)
	for _, question := range [][]string{{"compare"}, {"plan", "--goal", "p99=20ms", "--speed", "20"}} {
		s := b.once(b.ours(append(append([]string{"queue"}, question...), path, "--service", "exp:10ms")...)...)
		row{job: "`queue " + question[0] + "`, 5 seeds on a log of " + thousands(lines) + " lines", ours: short(s.wall), memory: s.memory}.print()
	}
}

func (b *bench) replay(what, path string, lines int, flags ...string) {
	s := b.once(b.ours(append([]string{"queue", "replay", path}, flags...)...)...)
	if arrived, _, _ := answer[queueRun](s).totals(); int(arrived) != lines {
		log.Panicf("%s: %v of %d requests arrived", path, arrived, lines)
	}
	row{job: "`queue replay`, " + what + " of " + thousands(lines) + " lines", ours: short(s.wall), memory: s.memory}.print()
}

// A lineWriter writes line i of so many.
type lineWriter func(w io.Writer, random *rand.Rand, i, lines int)

// writeTrace returns the path of a new trace, which is gzipped if its name says so.
func (b *bench) writeTrace(name string, lines int, write lineWriter) string {
	file := must(os.Create(filepath.Join(b.dir, name)))
	defer func() { check(file.Close()) }()
	w, random := bufio.NewWriter(file), rand.New(rand.NewPCG(7, 7))
	if filepath.Ext(name) == ".gz" {
		zipped := gzip.NewWriter(file)
		defer func() { check(zipped.Close()) }()
		w.Reset(zipped)
	}
	for i := range lines {
		write(w, random, i, lines)
	}
	check(w.Flush())
	return file.Name()
}

func traceStart() time.Time { return time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC) }

func logLine(w io.Writer, random *rand.Rand, i, _ int) {
	at := traceStart().Add(time.Duration(i/requestsASecond-random.IntN(3)) * time.Second) // a little out of order, as real logs are
	fmt.Fprintf(w, "198.18.%d.%d - - [%s] \"GET /shelf/%d/item HTTP/1.1\" 200 %d \"-\" \"bench\"\n",
		random.IntN(256), random.IntN(256), at.Format("02/Jan/2006:15:04:05 -0700"), random.IntN(2000), random.IntN(1e4))
}

// shuffledRow is the worst case for memory: every row has a time and a service time of its own.
func shuffledRow(w io.Writer, random *rand.Rand, i, lines int) {
	if i == 0 {
		fmt.Fprintln(w, "timestamp,path,latency_ms")
	}
	at := traceStart().Add(time.Duration(random.Int64N(int64(lines) * int64(time.Second) / requestsASecond)))
	fmt.Fprintf(w, "%s,/shelf/%d/item,%.2f\n", at.Format(time.RFC3339Nano), random.IntN(2000), 10*random.ExpFloat64())
}
