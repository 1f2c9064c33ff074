package trace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/trustbench/trustbench/scheduling/rules"
)

// maxCollectors is about as many as one goroutine can feed with blocks.
const maxCollectors = 8

// A reading is the work of [ReadFiles].
type reading struct {
	options    Options
	trace      *Trace
	collectors []*collector
	formats    []string
	edges      []statement // of PostgreSQL's files
	head       *head       // of the last file that had lines
	header     string      // what that file's columns are, if it is a table
	openings   openings    // of the files that had requests
	traffics   traffics    // likewise, if there are several
	several    bool
}

func newReading(options Options, files int) *reading {
	options.Rules = cmp.Or(options.Rules, rules.None())
	options.Columns.Service = cmp.Or(options.Service, options.Columns.Service)
	classes := len(options.Rules.Classes())
	r := &reading{options: options, several: files > 1, trace: &Trace{
		Stamp: Start, tenants: tenantNames{},
		classMeans: make([]time.Duration, classes), keepsService: options.Service.wanted(),
	}}
	for range min(runtime.GOMAXPROCS(0), maxCollectors) {
		r.collectors = append(r.collectors, newCollector(&r.options, classes))
	}
	return r
}

// readFile takes an empty file for one with no requests, as a log is just after its rotation.
func (r *reading) readFile(ctx context.Context, name string, file io.Reader) error {
	text, top, err := openText(file)
	if err != nil {
		return err
	}
	h, err := newHead(top, r.options.Columns)
	if err == nil && len(h.lines) == 0 && len(top) < blockSize {
		return nil
	}
	r.head, r.header = h, ""
	for _, c := range r.collectors {
		c.tally, c.dating.file, c.grain = tally{}, name, time.Minute
		if r.several {
			c.traffic = new(traffic)
		}
	}
	if err == nil {
		err = r.readText(ctx, text)
	}
	lines := r.endFile()
	if err == nil && lines.requests+lines.refused == 0 && lines.skipped > lines.other {
		err = columnFault{error: fmt.Errorf("no line can be read; %w", lines.firstSkipped)}
	}
	if err != nil {
		return h.explain(err, r.options.Columns)
	}
	t := r.trace
	t.Skipped, t.Other = t.Skipped+lines.skipped, t.Other+lines.other
	t.Refused, t.Lost = t.Refused+lines.refused, t.Lost+lines.lost
	if t.FirstSkipped == nil && lines.firstSkipped != nil {
		t.FirstSkipped, t.FirstSkippedFile = lines.firstSkipped, name
	}
	if lines.requests == 0 {
		return nil
	}
	r.formats = append(r.formats, string(h.format.name))
	if err := r.openings.add(name, top); err != nil || !r.several {
		return err
	}
	return r.traffics.add(name, r.collectors)
}

// endFile gives a file's requests the grain that they have in common, and returns the tally of its lines.
func (r *reading) endFile() (lines tally) {
	grain := time.Minute
	for _, c := range r.collectors {
		lines.merge(c.tally)
		grain = min(grain, c.grain)
	}
	for _, c := range r.collectors {
		for i := range c.dating.sorters {
			c.dating.sorters[i].seal(grain)
		}
	}
	return lines
}

func (r *reading) readText(ctx context.Context, text io.Reader) error {
	h, first := r.head, r.collectors[0]
	if h.syntax == tableSyntax {
		rows, err := openTable(text, r.options.Columns)
		if err != nil {
			return err
		}
		r.header = listColumns(rows.Header())
		return rows.read(ctx, first)
	}
	if h.syntax == loneSyntax && r.options.Columns.Service.wanted() {
		return errors.New("there are only times, and no column for the service time")
	}
	readers := []*lineReader{r.newLineReader(first)}
	if c := r.options.Columns; h.format.name == PostgreSQL {
		if cmp.Or(c.Time, c.Service, c.Total).wanted() {
			return errors.New("PostgreSQL's log has its own ends and durations; " +
				"name no column for a start, a service or a total")
		}
		s := newStatements(readers[0].mapping, readers[0].line, &r.edges)
		readers[0].add = s.read
		defer s.finish()
	}
	rest := &blocks{text: text}
	b, err := rest.next()
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	if fault := readers[0].read(b); fault != nil {
		return fault
	}
	// Offsets and times of day are judged by those above them.
	if dated := first.latest.at > year2001; dated && !h.inOrder() {
		for _, c := range r.collectors[1:] {
			readers = append(readers, r.newLineReader(c))
		}
	}
	err = readBlocks(ctx, rest, readers)
	readers[0].finish()
	if h.syntax == logSyntax {
		h.format.name = logFormatOf(readers)
	}
	return err
}

func (r *reading) newLineReader(to *collector) *lineReader {
	line := r.head.newCutter()
	f := r.head.format.overlaid(r.options.Columns)
	reader := &lineReader{line: line, mapping: newMapping(to, f, line, parseNumber)}
	if log, isLog := line.(*logLine); isLog {
		reader.measure = log.measurer(reader.mapping)
	}
	if r.head.cri {
		reader.parts = new(criParts)
	}
	return reader
}

// finish makes the trace of what the collectors have.
func (r *reading) finish() (*Trace, error) {
	t, all := r.trace, r.collectors[0]
	joinEdges(r.edges, all)
	for _, c := range r.collectors {
		if c.ended {
			t.Stamp = End
		}
		maps.Copy(t.tenants, c.tenants)
	}
	runs, err := settleDates(r.collectors)
	if err = cmp.Or(err, r.checkColumns(len(runs) > 0), r.traffics.checkSums()); err != nil {
		return nil, err
	}
	if len(runs) == 0 {
		return nil, r.noRequests()
	}
	slices.Sort(r.formats)
	if r.formats = slices.Compact(r.formats); slices.Contains(r.formats, string(Combined)) {
		r.formats = slices.DeleteFunc(r.formats, func(name string) bool { return name == string(Common) })
	}
	t.Format = Format(strings.Join(r.formats, "+"))
	t.setRuns(runs)
	if service := r.options.Columns.Service; service.wanted() && !t.Timed() {
		return nil, r.unfilled(service)
	}
	if err := cmp.Or(r.checkRules(), t.cut(r.options.From, r.options.To)); err != nil {
		return nil, err
	}
	return t, nil
}

func (r *reading) noRequests() error {
	const none = "there are no requests in it"
	switch {
	case r.trace.Refused > 0:
		return errors.New(none + " that reached the queue")
	case r.head != nil && r.head.format.name == PostgreSQL:
		return errors.New(none + "; PostgreSQL logs them once log_min_duration_statement is set, as to 0")
	case r.head != nil && r.head.format.name == JSON:
		fault := columnFault{error: errors.New(none + ": no line has a value in the columns given, beside its time")}
		return r.head.explain(fault, r.options.Columns)
	}
	return errors.New(none)
}

// checkColumns refuses a column that no request filled, which is most likely misspelt.
func (r *reading) checkColumns(hasRequests bool) error {
	if !hasRequests {
		return nil
	}
	for _, u := range r.collectors[0].unfilled {
		filled := slices.ContainsFunc(r.collectors, func(c *collector) bool {
			return !slices.ContainsFunc(c.unfilled, func(other unfilled) bool { return other.Column == u.Column })
		})
		if !filled {
			return r.unfilled(u.Column)
		}
	}
	if c := r.options.Columns; c.End.wanted() && !c.Time.wanted() && r.trace.Stamp != End {
		fault := columnFault{error: errors.New("an end gives no arrival without the time that the request took")}
		return r.head.explain(fault, c)
	}
	return nil
}

func (r *reading) unfilled(c Column) error {
	fault := columnFault{error: fmt.Errorf("no request has a value in column %.40q", c.label())}
	return r.head.explain(fault, r.options.Columns)
}

// checkRules looks for the fields that rules need, and that no collector has seen.
func (r *reading) checkRules() error {
	needs := r.collectors[0].coverage.Missing()
	for _, c := range r.collectors[1:] {
		theirs := c.coverage.Missing()
		needs = slices.DeleteFunc(needs, func(n rules.Need) bool { return !slices.Contains(theirs, n) })
	}
	switch {
	case len(needs) == 0:
		return nil
	case r.options.AllowMissing:
		r.trace.Missing = needs
		return nil
	case needs[0].Field == "client" && slices.Contains(r.options.Rules.Headers(), forwardedFor):
		return fmt.Errorf("%w; a proxy is no client, so behind one the trace needs %s, or a column named as forwarded",
			&rules.MissingError{Needs: needs}, forwardedFor)
	case r.header != "":
		return fmt.Errorf("%w; it is read as a table, and %s", &rules.MissingError{Needs: needs}, r.header)
	}
	return &rules.MissingError{Needs: needs}
}
