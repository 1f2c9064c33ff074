package trace

import (
	"cmp"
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
	return bareNames(header).Column("arrivaltime", "arrival", "arrivedat", "arrived", "timestamp", "datetime", "date/time",
		"starttime", "startedat", "timelocal", "timeiso8601", "time", "timeutc", "timestamputc", "eventtime", "createdat", "ts",
		"start", "when", "unixtime", "epoch", "offset", "endtime", "endedat", "finishedat", "completedat",
		"date", "at", "t")
}

// bareNames returns a header without its units.
func bareNames(header table.Header) table.Header {
	bare := make(table.Header, len(header))
	for i, name := range header {
		bare[i], _ = cutUnit(strings.TrimPrefix(name, "@"))
	}
	return bare
}

// readTimes reads a table of one column, whose name is on the given line.
func (c *collector) readTimes(text io.Reader, name string, line int) error {
	c.trace.Format = CSV
	if c.options.Service.wanted() {
		return errors.New("there are only times, and no column for the service time")
	}
	times, described := newTimes(name), request{column: func(string) string { return "" }}
	return c.eachLine(text, func(text string) error {
		if text = loneCell(text); c.line <= line || text == "" || text == name || text[0] == '#' {
			return nil
		}
		s, err := times.parse(text)
		if err != nil {
			return err
		}
		return c.add(entry{stamp: s, written: text}, &described)
	})
}

func loneCell(line string) string { return unquote(strings.TrimRight(strings.TrimSpace(line), ",;")) }

// columns holds the places of a table's columns, with -1 for one that it lacks.
type columns struct {
	date, time, service                       int
	total                                     int // what a request took, if its time is its end
	client, method, target, destination, port int
}

func findColumns(rows *table.Reader, service ServiceColumn) (columns, error) {
	header, first := rows.Header(), []string(nil)
	if sample := rows.Sample(); len(sample) > 0 {
		first = sample[0]
	}
	at := columns{
		date: header.Column("date", "day"), time: timeColumn(header), service: service.Number - 1,
		client:      header.Column("client", "clientip", "clientaddress", "remoteaddr", "cip", "sourceip", "ip"),
		method:      header.Column("method", "httpmethod", "requestmethod", "csmethod"),
		target:      header.Column("path", "url", "uri", "requesturi", "target", "csuristem", "endpoint"),
		destination: header.Column("destination", "serveraddr", "sip"),
		port:        header.Column("port", "serverport", "sport"),
	}
	if at.time < 0 {
		at.time = unnamedTime(first)
	} else if at.date >= 0 && first != nil && isClock(first[at.date]) && !isClock(first[at.time]) {
		at.time = at.date // the column named "time" is then the time taken
	}
	if service.Name != "" {
		at.service = namedColumn(header, service.Name)
	}
	names := listColumns(header)
	switch {
	case at.time < 0:
		return at, fmt.Errorf(`not an access log in common or combined format, `+
			`nor a table with a column named "time" or "timestamp"; %s`, names)
	case service.wanted() && (at.service < 0 || at.service >= rows.Width()):
		return at, fmt.Errorf("the table has no column %.40q for the service time; %s", service.label(), names)
	case header == nil && at.time > 0: // between spaces, a date and its clock are two cells
		if _, err := parseDate(first[at.time-1]); err == nil {
			at.date = at.time - 1
		}
	}
	return at, nil
}

func listColumns(header table.Header) string {
	if header == nil {
		return "it has no header"
	}
	return fmt.Sprintf("its columns are %.200q", strings.Join(header, ", "))
}

// unnamedTime finds the time in a row. One in brackets is a server's own, which
// HAProxy puts after the coarser one of syslog.
func unnamedTime(row []string) int {
	if i := slices.IndexFunc(row, func(cell string) bool { return unbracket(cell) != cell && isClock(unbracket(cell)) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(row, func(cell string) bool { return isClock(cell) || isUnixTime(cell) })
}

func unbracket(cell string) string {
	if len(cell) > 2 && cell[0] == '[' && cell[len(cell)-1] == ']' {
		return cell[1 : len(cell)-1]
	}
	return cell
}

func isClock(cell string) bool {
	_, err := calendar{}.parse(cell)
	return err == nil
}

// isUnixTime reports whether cell is a count that reaches past the year 2001.
func isUnixTime(cell string) bool {
	s, _ := parseCount(cell, 0)
	return s.at > 1e9*time.Second
}

// namedColumn finds a column by the name that a user gave.
func namedColumn(header table.Header, name string) int {
	if i := slices.IndexFunc(header, func(written string) bool { return strings.EqualFold(written, name) }); i >= 0 {
		return i
	}
	return header.Column(strings.ToLower(strings.NewReplacer(" ", "", "_", "", "-", "", ".", "").Replace(name)))
}

func cell(rows *table.Reader, column int) string {
	if column < 0 {
		return ""
	}
	return rows.Row()[column]
}

// columnsByName returns a look-up of cells by name for the current row.
func columnsByName(rows *table.Reader) func(string) string {
	places := map[string]int{}
	return func(name string) string {
		place, known := places[name]
		if !known {
			place = namedColumn(rows.Header(), name)
			places[name] = place
		}
		return cell(rows, place)
	}
}

// readTable reads a table with a time column. ended says that its writer is known to stamp the ends of requests.
func (c *collector) readTable(text io.Reader, ended bool) error {
	rows, err := table.NewReader(text, func(h table.Header) bool {
		// A title such as "Date:, 2024-02-01" is no header.
		return timeColumn(h) >= 0 && !slices.ContainsFunc(h, func(name string) bool { _, err := parseDate(name); return err == nil })
	})
	if err != nil {
		return err
	}
	at, err := findColumns(rows, c.options.Service)
	if err != nil {
		return err
	}
	at.total = totalColumn(rows.Header(), at, ended)
	c.trace.Format, c.columns = CSV, listColumns(rows.Header())
	read := c.rowReader(rows, at)
	for {
		if rows.Next() {
			err = read()
		} else if err = errors.Unwrap(rows.Err()); !rows.Resume() {
			return rows.Err()
		}
		c.line = rows.Line()
		if err = c.skip(err); err != nil {
			return err
		}
	}
}

// rowReader returns a function that adds the current row to the trace.
func (c *collector) rowReader(rows *table.Reader, at columns) func() error {
	times, service := newTimes(""), c.options.Service
	total := ServiceColumn{Name: nginxTotal, Unit: time.Second}
	if header := rows.Header(); header != nil {
		times = newTimes(header[at.time])
		if service.wanted() {
			_, unit := cutUnit(header[at.service])
			service.Unit = cmp.Or(service.Unit, unit, serverUnit(service.Name))
		}
	}
	described := request{column: columnsByName(rows)}
	return func() (err error) {
		c.line = rows.Line()
		e := entry{written: unbracket(cell(rows, at.time))}
		if date, clock := cutClock(e.written); date == "" && clock != "" && at.date >= 0 && at.date != at.time {
			e.written = cmp.Or(cell(rows, at.date), "?") + " " + clock
		}
		if e.stamp, err = times.parse(e.written); err != nil {
			return err
		}
		if service.wanted() {
			if e.service, err = service.parse(cell(rows, at.service), rows.Number); err != nil {
				return err
			}
		}
		e.ended, e.total = at.total >= 0, e.service
		if e.ended && at.total != at.service {
			if e.total, err = total.parse(cell(rows, at.total), rows.Number); err != nil {
				return err
			}
		}
		described.client, described.destination, described.port = cell(rows, at.client), cell(rows, at.destination), cell(rows, at.port)
		described.method, described.target = cell(rows, at.method), cell(rows, at.target)
		return c.add(e, &described)
	}
}
