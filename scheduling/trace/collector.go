package trace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/trustbench/trustbench/scheduling/rules"
)

// A collector builds a trace from the lines of any format.
type collector struct {
	ctx        context.Context
	options    Options
	trace      *Trace
	line       int // the one being read
	dating     dating
	classifier *classifier
	columns    string // what a table's are, for a message
}

// An entry is what a line says about time.
type entry struct {
	stamp   stamp
	written string // the stamp, for a message
	service time.Duration
	ended   bool          // whether the stamp is the request's end, and not its start
	total   time.Duration // how long before that end it started
}

func (c *collector) add(e entry, described *request) error {
	r := record{at: e.stamp.at}
	if c.options.Service.wanted() {
		r.micros = toMicros(e.service)
	}
	if a := rules.ParseAddress(described.client); a.IsValid() {
		r.tenant = c.trace.tenants.at(a)
	}
	if e.ended {
		r.at -= e.total
		c.trace.Stamp = End
	}
	if c.classifier != nil {
		r.class = int32(c.classifier.classify(described))
	}
	c.trace.Grain = min(c.trace.Grain, e.stamp.grain)
	if err := c.dating.add(r, e.stamp, c.line, e.written); err != nil {
		return refusal{err}
	}
	return nil
}

// skip counts the current line as unreadable if err is not nil, and returns
// only an error that ends the reading.
func (c *collector) skip(err error) error {
	// One block of a file can hold thousands of lines, and one of gzip millions.
	if stopped := c.ctx.Err(); stopped != nil || err == nil {
		return stopped
	}
	located := &LineError{Line: c.line, Err: err}
	if errors.As(err, new(refusal)) {
		return located
	}
	c.trace.Skipped++
	c.trace.FirstSkipped = cmp.Or(c.trace.FirstSkipped, located)
	return nil
}

func (c *collector) finish() (*Trace, error) {
	t := c.trace
	var err error
	switch t.runs, err = c.dating.runs(); {
	case err != nil:
		return nil, err
	case len(t.runs) == 0 && t.Skipped > 0:
		return nil, fmt.Errorf("no line can be read; %w", t.FirstSkipped)
	case len(t.runs) == 0:
		return nil, errors.New("there are no requests in it")
	}
	t.setRuns(t.runs)
	if err := t.cut(c.options.From, c.options.To); err != nil {
		return nil, err
	}
	if c.classifier != nil && c.options.AllowMissing {
		t.Missing = c.classifier.coverage.Missing()
	} else if c.classifier != nil {
		if err := c.classifier.coverage.Err(); err != nil && c.columns != "" {
			return nil, fmt.Errorf("%w; it is read as a table, and %s", err, c.columns)
		} else if err != nil {
			return nil, err
		}
	}
	return t, nil
}
