package trace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/trustbench/trustbench/internal/table"
)

// timeColumn returns the place of the column that says when a request was made, or -1.
func timeColumn(header table.Header) int {
	return bareNames(header).Column("arrivaltime", "arrival", "arrivedat", "arrived", "timestamp", "datetime",
		"date/time", "starttime", "startedat", "timelocal", "timeiso8601", "time", "timeutc", "timestamputc",
		"eventtime", "createdat", "ts", "start", "when", "unixtime", "epoch", "offset", "endtime", "endedat",
		"finishedat", "completedat", "date", "at", "t")
}

func namesStart(name string) bool {
	bare := bareNames(table.Header{name})
	return bare.Column("arrivaltime", "arrival", "arrivedat", "arrived", "starttime", "startedat", "start") == 0
}

func namesEnd(name string) bool {
	return bareNames(table.Header{name}).Column("endtime", "endedat", "end", "finishedat", "completedat") == 0
}

// bareNames returns a header without its units.
func bareNames(header table.Header) table.Header {
	bare := make(table.Header, len(header))
	for i, name := range header {
		bare[i], _ = cutUnit(strings.TrimPrefix(name, "@"))
	}
	return bare
}

// usualColumns returns those of a header's columns whose names say what a request was.
func usualColumns(header table.Header) format {
	column := func(names ...string) []Column { return columnAt(header, header.Column(names...)) }
	return format{
		client:      column("client", "clientip", "clientaddress", "remoteaddr", "remoteip", "cip", "sourceip", "ip"),
		method:      column("method", "httpmethod", "requestmethod", "csmethod"),
		path:        column("path", "url", "uri", "requesturi", "target", "csuristem", "endpoint"),
		destination: column("destination", "serveraddr", "sip"),
		port:        column("port", "serverport", "sport"),
		date:        column("date", "day"),
	}
}

// columnAt returns the column at a place, with its name if it has one, or none for -1.
func columnAt(header table.Header, place int) []Column {
	switch {
	case place < 0:
		return nil
	case header == nil:
		return []Column{{Number: place + 1}}
	}
	return []Column{{Name: header[place], Number: place + 1}}
}

// tableRows is the fields of a table.
type tableRows struct{ *table.Reader }

func openTable(text io.Reader, c Columns) (tableRows, error) {
	given := cmp.Or(c.Time, c.End).Name
	rows, err := table.NewReader(text, func(h table.Header) bool {
		// A title such as "Date:, 2024-02-01" is no header.
		isDate := func(name string) bool { _, err := parseDate(name); return err == nil }
		return (timeColumn(h) >= 0 || given != "" && namedColumn(h, given) >= 0) && !slices.ContainsFunc(h, isDate)
	})
	return tableRows{rows}, err
}

// place returns the place of a column, or -1.
func (t tableRows) place(c Column) int {
	switch {
	case c.Number > t.Width():
		return -1
	case c.Number > 0:
		return c.Number - 1
	}
	return namedColumn(t.Header(), c.Name)
}

// namedColumn finds a column by the name that a user gave.
func namedColumn(header table.Header, name string) int {
	if i := slices.IndexFunc(header, func(written string) bool { return strings.EqualFold(written, name) }); i >= 0 {
		return i
	}
	return header.Find(name)
}

func (t tableRows) find(c Column) field {
	place := t.place(c)
	if place < 0 {
		return nil
	}
	return func() string { return t.Row()[place] }
}

// resolve gives the user's columns their places and full names, which may hold their units.
func (t tableRows) resolve(c Columns) (Columns, error) {
	for _, role := range c.Roles() {
		if !role.Column.wanted() {
			continue
		}
		found := columnAt(t.Header(), t.place(*role.Column))
		if found == nil {
			what := strings.Replace(role.Name, "service", "service time", 1)
			return c, columnFault{error: fmt.Errorf("the table has no column %.40q for the %s; %s",
				role.Column.label(), what, listColumns(t.Header()))}
		}
		role.Column.Name, role.Column.Number = found[0].Name, found[0].Number
	}
	return c, nil
}

// format finds the columns that the user has not named. It has no time if none is found.
func (t tableRows) format(service Column) format {
	header, first := t.Header(), []string(nil)
	if sample := t.Sample(); len(sample) > 0 {
		first = sample[0]
	}
	f, at := usualColumns(header), timeColumn(header)
	if at < 0 {
		at = unnamedTime(first)
	} else if f.date != nil && first != nil && isClock(first[f.date[0].Number-1]) && !isClock(first[at]) {
		at = f.date[0].Number - 1 // the column named "time" is then the time taken
	}
	if header == nil && at > 0 { // between spaces, a date and its clock are two cells
		if _, err := parseDate(first[at-1]); err == nil {
			f.date = columnAt(nil, at-1)
		}
	}
	f.name, f.start = CSV, columnAt(header, at)
	if header == nil || at < 0 || !service.wanted() || namesStart(header[at]) {
		return f
	}
	name := strings.ToLower(service.Name)
	if namesEnd(header[at]) || name == nginxTotal || name == nginxUpstream {
		f.start, f.end = nil, f.start
	}
	if total := slices.Index(header, nginxTotal); name == nginxUpstream && total >= 0 && total != at {
		f.total = timed(time.Second, nginxTotal)
	}
	return f
}

func listColumns(header table.Header) string {
	if header == nil {
		return "it has no header"
	}
	return fmt.Sprintf("its columns are %.200q", strings.Join(header, ", "))
}

// unnamedTime finds the time in a row. One in brackets is a server's own, which
// may come after the coarser one of syslog.
func unnamedTime(row []string) int {
	bracketed := func(cell string) bool { return unbracket(cell) != cell && isClock(unbracket(cell)) }
	if i := slices.IndexFunc(row, bracketed); i >= 0 {
		return i
	}
	return slices.IndexFunc(row, func(cell string) bool { return isClock(cell) || isUnixTime(cell) })
}

func isClock(cell string) bool {
	_, err := calendar{}.parse(cell)
	return err == nil
}

// isUnixTime reports whether cell is a count that reaches past the year 2001.
func isUnixTime(cell string) bool {
	s, _ := parseCount(cell, 0)
	return s.at > year2001
}

// read adds the table's rows to a collector.
func (t tableRows) read(ctx context.Context, to *collector) error {
	columns, err := t.resolve(to.options.Columns)
	if err != nil {
		return err
	}
	f := t.format(columns.Service)
	if f.start == nil && f.end == nil && !columns.Time.wanted() && !columns.End.wanted() {
		return columnFault{error: fmt.Errorf(
			`not a log in a known format, nor a table with a column named "time" or "timestamp"; %s`,
			listColumns(t.Header()))}
	}
	m := newMapping(to, f.overlaid(columns), t, t.Number)
	for ctx.Err() == nil {
		more := t.Next()
		if to.line = t.Line(); more {
			err = m.add()
		} else if err = errors.Unwrap(t.Err()); !t.Resume() {
			return t.Err()
		}
		if err != nil {
			if fatal := to.skip(err); fatal != nil {
				return fatal
			}
		}
	}
	return ctx.Err()
}

// A loneColumn is the fields of a table that has only times. It is not cut as a
// table, since a time may have commas and spaces in it.
type loneColumn struct {
	name  string
	value string
	begun bool // whether the name has been passed
}

// loneHeader finds the name of a time column that has no other beside it.
func loneHeader(head []string) string {
	for _, text := range head[:min(len(head), 20)] {
		if name := loneCell(text); !strings.ContainsAny(name, ",;\t") && timeColumn(table.Header{name}) == 0 {
			return name
		}
	}
	return ""
}

func loneCell(line string) string { return unquote(strings.TrimRight(strings.TrimSpace(line), ",;")) }

func (l *loneColumn) cut(line string) error {
	l.value = loneCell(line)
	if l.begun = l.begun || l.value == l.name; !l.begun || l.value == "" || l.value == l.name || l.value[0] == '#' {
		return errNoRow
	}
	return nil
}

func (l *loneColumn) find(c Column) field {
	if c.Number == 1 || namedColumn(table.Header{l.name}, c.Name) == 0 {
		return func() string { return l.value }
	}
	return nil
}
