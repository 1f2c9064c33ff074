package format

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/internal/table"
)

// Columns says what the columns of a table hold: Source and Target for a list of links, or ID with
// X and Y, or with Longitude and Latitude, for a list of nodes. Each is a name in the header, or a number from 1.
// The zero Columns leaves it to the table to say.
//
// As text it is like source=A,target=B or id=1,lon=2,lat=3,header=no.
type Columns struct {
	Source, Target      string
	ID                  string
	X, Y                string
	Longitude, Latitude string
	FirstRow            FirstRow
}

// FirstRow says whether a table begins with a header.
type FirstRow uint8

// What a first row can be.
const (
	UnknownRow FirstRow = iota
	HeaderRow
	DataRow
)

// ErrNoColumns refuses [Columns] for a network that is not in a table.
var ErrNoColumns = errors.New("only a table, such as a .csv file, has columns to choose")

// ColumnsError refuses a table whose columns are in doubt. [Columns] can settle it.
type ColumnsError struct {
	Cause error
	// Rows are the top of the table, below any title, to choose the columns by.
	Rows [][]string
	// HasHeader says that the first of them looks like a header.
	HasHeader bool
}

func (e *ColumnsError) Error() string { return e.Cause.Error() }
func (e *ColumnsError) Unwrap() error { return e.Cause }

// doubt returns a [*ColumnsError] for a table.
func doubt(rows *table.Reader, cause error) *ColumnsError {
	e := &ColumnsError{Cause: cause, Rows: rows.Sample(), HasHeader: rows.Header() != nil}
	if e.HasHeader {
		e.Rows = slices.Insert(e.Rows, 0, []string(rows.Header()))
	}
	return e
}

// role is something that a column can hold.
type role struct {
	name   string
	column *string
}

func (c *Columns) roles() []role {
	return []role{
		{"source", &c.Source}, {"target", &c.Target},
		{"id", &c.ID}, {"x", &c.X}, {"y", &c.Y}, {"lon", &c.Longitude}, {"lat", &c.Latitude},
	}
}

// chosen returns the roles that have a column.
func (c Columns) chosen() []role {
	return slices.DeleteFunc(c.roles(), func(r role) bool { return *r.column == "" })
}

// MarshalText implements [encoding.TextMarshaler].
func (c Columns) MarshalText() ([]byte, error) {
	var pairs []string
	for _, r := range c.chosen() {
		pairs = append(pairs, r.name+"="+*r.column)
	}
	switch c.FirstRow {
	case HeaderRow:
		pairs = append(pairs, "header=yes")
	case DataRow:
		pairs = append(pairs, "header=no")
	}
	return []byte(strings.Join(pairs, ",")), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *Columns) UnmarshalText(text []byte) error {
	var pairs []string
	for piece := range strings.SplitSeq(string(text), ",") {
		if last := len(pairs) - 1; last >= 0 && !strings.Contains(piece, "=") {
			pairs[last] += "," + piece // a name may hold a comma
		} else {
			pairs = append(pairs, piece)
		}
	}
	var read Columns
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		if err := read.set(strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(value)); err != nil {
			return err
		}
	}
	if err := read.check(); err != nil {
		return err
	}
	*c = read
	return nil
}

var errRoles = errors.New("give source and target, as in source=A,target=B; or id with x and y, or with lon and lat")

func (c *Columns) set(name, value string) error {
	if name == "header" {
		c.FirstRow = map[string]FirstRow{"yes": HeaderRow, "no": DataRow}[strings.ToLower(value)]
		if c.FirstRow == UnknownRow {
			return fmt.Errorf("header is yes or no, not %.40q", value)
		}
		return nil
	}
	roles := c.roles()
	switch i := slices.IndexFunc(roles, func(r role) bool { return r.name == name }); {
	case i < 0 || value == "":
		return errRoles
	case *roles[i].column != "":
		return fmt.Errorf("%s is given twice", name)
	default:
		*roles[i].column = value
		return nil
	}
}

func (c Columns) check() error {
	var names []string
	for _, r := range c.chosen() {
		names = append(names, r.name)
	}
	is := func(complete ...string) bool { return slices.Equal(names, complete) }
	switch {
	case c != Columns{} && !is("source", "target") && !is("id", "x", "y") && !is("id", "lon", "lat"):
		return errRoles
	case c.FirstRow == DataRow && len(c.names()) > 0:
		return errors.New("with header=no, give the columns by number")
	}
	return nil
}

// names returns the chosen columns that are not numbers.
func (c Columns) names() (names []string) {
	for _, r := range c.chosen() {
		if !isWhole(*r.column) {
			names = append(names, *r.column)
		}
	}
	return names
}

// isHeader accepts a row that has the chosen names, if there are any.
func (c Columns) isHeader(h table.Header, below [][]string) bool {
	if names := c.names(); len(names) > 0 {
		return every(names, func(name string) bool { return h.Find(name) >= 0 })
	}
	return isHeader(h, below)
}

// places settles a table's header, and returns the place of each chosen column, in the order of their roles.
func (c Columns) places(rows *table.Reader) (places []int, err error) {
	if c.FirstRow == DataRow {
		rows.SetHasHeader(false)
	} else if c.FirstRow == HeaderRow || len(c.names()) > 0 {
		rows.SetHasHeader(true)
	}
	for _, r := range c.chosen() {
		place := rows.Header().Find(*r.column)
		if isWhole(*r.column) {
			number, _ := strconv.Atoi(*r.column) // one that is too large is refused below
			if place = number - 1; place < 0 || place >= rows.Width() {
				return nil, fmt.Errorf("there is no column %.20s; they are numbered from 1 to %d",
					*r.column, rows.Width())
			}
		}
		switch {
		case place < 0:
			return nil, fmt.Errorf("no column is called %.40q; the first row is %s", *r.column, quoteRow(rows.Header()))
		case slices.Contains(places, place):
			return nil, fmt.Errorf("column %d is chosen twice", place+1)
		}
		places = append(places, place)
	}
	return places, nil
}

func quoteRow(row []string) string { return fmt.Sprintf("%.120q", strings.Join(row, ", ")) }
