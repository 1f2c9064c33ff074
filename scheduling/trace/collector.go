package trace

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/trustbench/trustbench/scheduling/rules"
)

// A collector keeps the requests that one goroutine has read, from any files.
type collector struct {
	options *Options
	classes int

	tally            // of the file being read
	traffic *traffic // likewise; nil if there is no other file to set it beside
	line    int      // the one being read
	entry   entry    // room for its times
	latest  stamp    // of the last request

	dating   dating
	grain    time.Duration // of the file being read
	ended    bool
	tenants  tenantNames
	coverage *rules.Coverage
	unfilled []unfilled
}

// A tally counts lines by what came of them.
type tally struct {
	requests, skipped, other, refused, lost int
	firstSkipped                            *LineError
}

// merge adds the lines of another part of the same file.
func (t *tally) merge(more tally) {
	t.requests, t.skipped, t.other = t.requests+more.requests, t.skipped+more.skipped, t.other+more.other
	t.refused, t.lost = t.refused+more.refused, t.lost+more.lost
	if t.firstSkipped == nil || more.firstSkipped != nil && more.firstSkipped.Line < t.firstSkipped.Line {
		t.firstSkipped = more.firstSkipped
	}
}

// An unfilled is one of the user's columns, in which no request has had a value yet.
type unfilled struct {
	Column
	value field
}

func newCollector(options *Options, classes int) *collector {
	c := &collector{
		options: options, classes: classes, tenants: tenantNames{},
		coverage: options.Rules.NewCoverage(),
	}
	for _, role := range options.Columns.Roles() {
		// A service time is known by being read, since a name such as %D stands for a field that has none.
		if role.Column.wanted() && role.Column != &options.Columns.Service {
			c.unfilled = append(c.unfilled, unfilled{Column: *role.Column})
		}
	}
	return c
}

// watch looks for the unfilled columns in the lines of a new file.
func (c *collector) watch(line fields) {
	for i, u := range c.unfilled {
		c.unfilled[i].value = firstFilled(line, []Column{u.Column})
	}
}

func (c *collector) add(e *entry, o origin) error {
	r := record{at: e.stamp.at, class: o.class, tenant: o.tenant}
	if e.timed {
		r.micros = toMicros(e.service)
	}
	if e.ended {
		r.at, c.ended = r.at-e.total, true
	}
	if c.traffic != nil {
		c.traffic.add(e, r.at, o)
	}
	c.requests, c.grain, c.latest = c.requests+1, min(c.grain, e.stamp.grain), e.stamp
	if err := c.dating.add(r, e.stamp, c.line, e.written); err != nil {
		return refusal{err}
	}
	return nil
}

// noteFilled takes the current line for a request.
func (c *collector) noteFilled() {
	if len(c.unfilled) > 0 {
		c.unfilled = slices.DeleteFunc(c.unfilled, func(u unfilled) bool { return u.value() != "" })
	}
}

// skip counts the current line as unreadable, and returns only an error that ends the reading.
func (c *collector) skip(err error) *LineError {
	located := &LineError{Line: c.line, Err: err}
	if errors.As(err, new(refusal)) {
		return located
	}
	c.skipped++
	c.firstSkipped = cmp.Or(c.firstSkipped, located)
	return nil
}
