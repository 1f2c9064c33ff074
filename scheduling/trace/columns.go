package trace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Column names one field of a trace's lines.
type Column struct {
	// Name is a table's column, the key of a log's key=value field, or a JSON
	// member, as in request.uri for one within another.
	Name   string
	Number int           // or its place, from 1; in a log, [...] and "..." are one field each
	Unit   time.Duration // what 1 stands for; 0 if the name or the values say
}

// ParseColumn reads NAME, NAME:UNIT or N:UNIT. A unit is s, ms, us or ns,
// or a time such as 20ms for a column that counts tokens or rows.
//
// In a log, the names request_time (nginx), %D and %T (Apache) stand for the
// number that follows the standard fields. They also say what the stamps are:
// nginx writes the time at which a request ends, and Apache that at which it starts.
func ParseColumn(text string) (Column, error) {
	name, unit, hasUnit := strings.Cut(text, ":")
	c := Column{Name: strings.TrimPrefix(strings.TrimSpace(name), "$")}
	if hasUnit {
		per, _ := time.ParseDuration(unit)
		if unit == "days" {
			per = day
		}
		if c.Unit = cmp.Or(unitNamed(unit), per); c.Unit <= 0 {
			return c, fmt.Errorf("%.40q is not a unit; use s, ms, us or ns", unit)
		}
	}
	if n, err := strconv.Atoi(c.Name); err == nil {
		c.Name, c.Number = "", n
	}
	if !c.wanted() {
		return c, errors.New("give a column's name, or its number from 1, as in latency:ms or 10:s")
	}
	return c, nil
}

// String returns what [ParseColumn] reads. The zero Column has no text.
func (c Column) String() string {
	if !c.wanted() {
		return ""
	}
	text := c.label()
	if strings.HasPrefix(text, "$") { // of which reading drops one
		text = "$" + text
	}
	if c.Unit == 0 {
		return text
	}
	for _, name := range []string{"s", "ms", "us", "ns"} {
		if unitNamed(name) == c.Unit {
			return text + ":" + name
		}
	}
	if c.Unit == day {
		return text + ":days"
	}
	return text + ":" + c.Unit.String()
}

// MarshalText implements [encoding.TextMarshaler].
func (c Column) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *Column) UnmarshalText(text []byte) (err error) {
	*c = Column{}
	if len(text) > 0 {
		*c, err = ParseColumn(string(text))
	}
	return err
}

func (c Column) wanted() bool { return c.Name != "" || c.Number > 0 }

func (c Column) label() string { return cmp.Or(c.Name, strconv.Itoa(c.Number)) }

// Columns say which field holds what. Those left at zero are found as usual.
type Columns struct {
	Time    Column // when the request arrived
	End     Column // when it was complete; with Time, their difference is the total
	Service Column // how long it held a worker
	Total   Column // how long before End it arrived, if that is not Service

	Path, Method, Client, Key Column
	Forwarded                 Column // the X-Forwarded-For header
	Host, Destination, Port   Column
}

// A Role is one of the things that [Columns] can name.
type Role struct {
	Name   string // as [ParseColumns] reads it
	Column *Column
}

// Roles returns the fields of c with their names, the most needed first.
func (c *Columns) Roles() []Role {
	return []Role{
		{"time", &c.Time}, {"end", &c.End}, {"path", &c.Path}, {"service", &c.Service}, {"total", &c.Total},
		{"client", &c.Client}, {"key", &c.Key}, {"method", &c.Method}, {"forwarded", &c.Forwarded},
		{"host", &c.Host}, {"destination", &c.Destination}, {"port", &c.Port},
	}
}

// ParseColumns reads a list such as time=ts,path=request.uri,service=duration:s.
// Each column is written as for [ParseColumn].
func ParseColumns(text string) (Columns, error) {
	var c Columns
	roles := c.Roles()
	for pair := range strings.SplitSeq(text, ",") {
		name, column, _ := strings.Cut(pair, "=")
		name = strings.ToLower(strings.TrimSpace(name))
		i := slices.IndexFunc(roles, func(r Role) bool { return r.Name == name })
		switch {
		case i < 0:
			var names []string
			for _, role := range roles {
				names = append(names, role.Name)
			}
			return c, fmt.Errorf("%.40q is not ROLE=COLUMN; the roles are %s", pair, strings.Join(names, ", "))
		case roles[i].Column.wanted():
			return c, fmt.Errorf("%s is given twice", name)
		}
		var err error
		if *roles[i].Column, err = ParseColumn(column); err != nil {
			return c, fmt.Errorf("%s: %w", name, err)
		}
	}
	return c, nil
}

// String returns what [ParseColumns] reads. The zero Columns have no text.
func (c Columns) String() string {
	var pairs []string
	for _, role := range c.Roles() {
		if role.Column.wanted() {
			pairs = append(pairs, role.Name+"="+role.Column.String())
		}
	}
	return strings.Join(pairs, ",")
}

// MarshalText implements [encoding.TextMarshaler].
func (c Columns) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *Columns) UnmarshalText(text []byte) (err error) {
	*c = Columns{}
	if len(text) > 0 {
		*c, err = ParseColumns(string(text))
	}
	return err
}

// A ColumnsError is a fault that other [Columns] may put right: the format is
// unknown, a column is not there, or the lines can be read in two ways.
type ColumnsError struct {
	Err     error   // the cause
	Try     Columns // the likeliest; zero if there is nothing to suggest
	Preview Preview // the top of the file
}

func (e *ColumnsError) Error() string { return e.Err.Error() }
func (e *ColumnsError) Unwrap() error { return e.Err }

// A Preview is the first lines of a trace, cut into fields.
type Preview struct {
	Fields []Column   // by name, or by number if they have none
	Rows   [][]string // each has a value for each field
	Likely Columns    // what the fields seem to hold
}
