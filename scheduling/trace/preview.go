package trace

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/trustbench/trustbench/internal/table"
)

const (
	previewRows   = 20
	previewFields = 200
)

// ReadPreview returns the first lines of a trace, for choosing its [Columns].
func ReadPreview(r io.Reader) (Preview, error) {
	_, top, err := openText(r)
	if err != nil {
		return Preview{}, err
	}
	h, err := newHead(top, Columns{})
	if err != nil && !errors.As(err, new(columnFault)) {
		return Preview{}, err
	}
	if p := h.preview(); len(p.Rows) > 0 {
		return p, nil
	}
	return Preview{}, errors.New("it has no lines that can be cut into fields")
}

// A columnFault becomes a [ColumnsError]. try has the columns that it knows better than a guess.
type columnFault struct {
	error
	try Columns
}

func (f columnFault) Unwrap() error { return f.error }

// explain gives a fault in the columns a preview and the columns to try, which
// keep those of the user's that are there.
func (h *head) explain(err error, given Columns) error {
	fault, found := errors.AsType[columnFault](err)
	if !found {
		return err
	}
	p := h.preview()
	try := p.Likely
	for _, better := range []Columns{p.present(given), fault.try} {
		if better.Time.wanted() || better.End.wanted() {
			try.Time, try.End = Column{}, Column{}
		}
		for i, role := range better.Roles() {
			if role.Column.wanted() {
				*try.Roles()[i].Column = *role.Column
			}
		}
	}
	if !try.Time.wanted() && !try.End.wanted() && fault.try == (Columns{}) {
		try = Columns{}
	}
	return &ColumnsError{Err: err, Try: try, Preview: p}
}

// present returns those of the columns that are among the fields, and hold what they should.
func (p Preview) present(c Columns) Columns {
	for _, role := range c.Roles() {
		value, err := p.value(*role.Column), error(nil)
		switch role.Column {
		case &c.Time, &c.End:
			_, err = newTimes([]Column{*role.Column}, parseNumber).parse(unbracket(value))
		case &c.Service, &c.Total:
			_, err = sumOfTries(Column{Unit: time.Nanosecond}, value, parseNumber)
		}
		if value == "" || err != nil {
			*role.Column = Column{}
		}
	}
	return c
}

// value returns the first that a column has.
func (p Preview) value(c Column) string {
	for i, f := range p.Fields {
		if c.Number == i+1 || c.Name != "" && sameName(f.Name, c.Name) {
			for _, row := range p.Rows {
				if row[i] != "" && row[i] != "-" {
					return row[i]
				}
			}
		}
	}
	return ""
}

func (h *head) preview() Preview {
	var p Preview
	f := h.format
	switch h.syntax {
	case jsonSyntax:
		p = previewObjects(h.objects)
	case tableSyntax:
		rows, err := openTable(strings.NewReader(h.text), Columns{})
		if err != nil {
			return p
		}
		p, f = previewTable(rows), rows.format(Column{})
	default:
		p = h.previewLines()
	}
	p.Likely = p.likely(f)
	return p
}

func memberNames(objects []members) (names []string) {
	for _, object := range objects {
		for _, name := range object.names {
			if len(names) < previewFields && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func previewObjects(objects []members) Preview {
	p := Preview{Fields: named(memberNames(objects)...)}
	for _, object := range objects[:min(len(objects), previewRows)] {
		var row []string
		for _, f := range p.Fields {
			row = append(row, object.get(f.Name))
		}
		p.Rows = append(p.Rows, row)
	}
	return p
}

func previewTable(rows tableRows) Preview {
	var p Preview
	for i := range min(rows.Width(), previewFields) {
		c := Column{Number: i + 1}
		// A name that would not be read back as itself is left for its number.
		if header := rows.Header(); header != nil && isWritable(header[i]) && namedColumn(header, header[i]) == i {
			c = Column{Name: header[i]}
		}
		p.Fields = append(p.Fields, c)
	}
	sample := rows.Sample()
	for _, row := range sample[:min(len(sample), previewRows)] {
		p.Rows = append(p.Rows, row[:len(p.Fields)])
	}
	return p
}

func isWritable(name string) bool {
	c, err := ParseColumns("time=" + name)
	return err == nil && c == Columns{Time: Column{Name: name}}
}

// previewLines shows the fields of a text log by their numbers.
func (h *head) previewLines() Preview {
	var p Preview
	line, values, width := h.newCutter(), []field(nil), 0
	for n := 1; n <= previewFields; n++ {
		if value := line.find(Column{Number: n}); value != nil {
			p.Fields, values = append(p.Fields, Column{Number: n}), append(values, value)
		}
	}
	for _, text := range h.lines {
		if len(p.Rows) == previewRows || line.cut(text) != nil {
			continue
		}
		row := make([]string, len(values))
		for i, value := range values {
			if row[i] = value(); row[i] != "" {
				width = max(width, i+1)
			}
		}
		p.Rows = append(p.Rows, row)
	}
	p.Fields = p.Fields[:width]
	for i := range p.Rows {
		p.Rows[i] = p.Rows[i][:width]
	}
	return p
}

// lastParts returns the names without the objects that they are within.
func lastParts(names []string) table.Header {
	var header table.Header
	for _, name := range names {
		header = append(header, name[strings.LastIndexByte(name, '.')+1:])
	}
	return header
}

// usualMembers is [usualColumns] for the members of JSON lines.
func usualMembers(names []string) format {
	f := usualColumns(lastParts(names))
	f.date = nil
	for _, columns := range f.roles() {
		for i, c := range *columns {
			(*columns)[i] = Column{Name: names[c.Number-1]}
		}
	}
	return f
}

// likely returns the format's columns that the preview has, and guesses at a time
// and a service time if those are not among them.
func (p Preview) likely(f format) (c Columns) {
	for i, columns := range f.roles() {
		for _, column := range slices.Backward(*columns) {
			if p.value(column) != "" {
				if column.Number > 0 {
					column = p.Fields[column.Number-1]
				}
				*c.Roles()[i].Column = column
			}
		}
	}
	if f.name != CSV && f.name != JSON && len(p.Fields) > 0 && p.Fields[0].Name == "" {
		return Columns{} // the format knows more than numbers can say
	}
	var names []string
	for _, field := range p.Fields {
		names = append(names, field.Name)
	}
	header := lastParts(names)
	if c.Time.wanted() {
		c.End = Column{}
	} else if !c.End.wanted() && len(p.Rows) > 0 {
		at := timeColumn(header)
		if at < 0 {
			at = unnamedTime(p.Rows[0])
		}
		if at >= 0 {
			c.Time = p.Fields[at]
		}
	}
	if !c.Service.wanted() {
		c.Service, c.Total = c.Total, Column{}
	}
	at := bareNames(header).Column("service", "servicetime", "upstreamresponsetime", "duration", "latency", "elapsed",
		"took", "timetaken", "responsetime", "requesttime")
	if at >= 0 && !c.Service.wanted() && table.IsNumber(p.value(p.Fields[at])) {
		c.Service = withLikelyUnit(p.Fields[at], p.value(p.Fields[at]))
	}
	// A logger stamps a line as it writes it, and one that says how long a request took is written after it.
	logged := f.name == JSON && bareNames(table.Header{c.Time.Name}).Column("time", "timestamp", "ts") == 0
	if (logged || namesEnd(c.Time.Name)) && c.Service.wanted() {
		c.Time, c.End = Column{}, c.Time
	}
	return c
}

// withLikelyUnit takes a number under 10 with a fraction for seconds, and any other for milliseconds.
func withLikelyUnit(c Column, value string) Column {
	_, inName := cutUnit(c.Name)
	if c.Unit = cmp.Or(inName, time.Millisecond); inName == 0 && strings.IndexAny(value, ".,") == 1 {
		c.Unit = time.Second
	}
	return c
}
