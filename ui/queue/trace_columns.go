package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling/trace"
	"github.com/trustbench/trustbench/ui/widgets"
)

// previewColumns shows the top of the first file, for the user to say what its fields hold.
func (s *traceSource) previewColumns(then func()) {
	if problem := s.missingFile(); problem != "" {
		s.desk.Status(problem)
		return
	}
	var preview trace.Preview
	paths, wanted := s.replay.Traces[:1], s.preparing.Begin()
	s.preparing.Job = s.desk.Work("Reading the top of the trace", func(ctx context.Context, env *action.Env) error {
		file, err := env.Open(ctx, paths[0], "Reading the top of the trace")
		if err != nil {
			return err
		}
		defer file.Close()
		preview, err = trace.ReadPreview(file)
		if err == nil && len(preview.Rows) == 0 {
			err = errors.New("it has no line to show")
		}
		if err != nil {
			return fmt.Errorf("%s: %w", paths[0], err)
		}
		return nil
	}, func(err error) {
		if err == nil && wanted() {
			s.askColumns(preview, s.replay.Columns, "These are the first lines of "+queuecmd.TraceName(paths)+".", then)
		}
	})
}

// askColumns puts a preview to the user, starting from some columns or else the likeliest.
func (s *traceSource) askColumns(preview trace.Preview, start trace.Columns, why string, then func()) {
	choice := newColumnChoice(preview, cmp.Or(start, preview.Likely))
	widgets.PickColumns(s.desk.Window, choice.question(why), func(answer widgets.ColumnAnswer) {
		columns := choice.columns(answer)
		if columns.Service != (trace.Column{}) {
			s.column.Type("")
		}
		s.columns.Type(columns.String())
		then()
	})
}

// A columnChoice turns a trace's columns into the picker's question, and its answer back.
type columnChoice struct {
	preview trace.Preview
	start   trace.Columns // with the stamp in Time, whichever it is
	ended   bool          // the stamp is the request's end
	units   []time.Duration
}

func newColumnChoice(preview trace.Preview, start trace.Columns) *columnChoice {
	c := &columnChoice{preview: preview, start: start}
	if start.Time == (trace.Column{}) && start.End != (trace.Column{}) {
		c.start.Time, c.start.End, c.ended = start.End, trace.Column{}, true
	}
	for _, unit := range []time.Duration{
		0, time.Second, time.Millisecond, time.Microsecond, time.Nanosecond, c.start.Time.Unit, c.start.Service.Unit,
	} {
		if !slices.Contains(c.units, unit) {
			c.units = append(c.units, unit)
		}
	}
	return c
}

// offered returns the columns that the picker has a list for. The rarer ones stay as they were.
func offered(c *trace.Columns) []*trace.Column {
	return []*trace.Column{&c.Time, &c.Service, &c.Path, &c.Method, &c.Client, &c.Key}
}

func (c *columnChoice) question(why string) widgets.ColumnQuestion {
	words := map[time.Duration]string{
		0: "As the name or values say", time.Second: "Seconds", time.Millisecond: "Milliseconds",
		time.Microsecond: "Microseconds", time.Nanosecond: "Nanoseconds",
	}
	var units []string
	for _, unit := range c.units {
		units = append(units, cmp.Or(words[unit], view.Span(unit)+" each"))
	}
	reading := widgets.Reading{Roles: []widgets.Role{
		{Name: "Time", Units: units}, {Name: "Service time", Units: units, Optional: true},
		{Name: "Path", Optional: true}, {Name: "Method", Optional: true},
		{Name: "Client", Optional: true}, {Name: "Key", Optional: true},
	}}
	for i, column := range offered(&c.start) {
		reading.Roles[i].Unit = max(0, slices.Index(c.units, column.Unit))
		reading.Likely = append(reading.Likely, c.place(*column))
	}
	reading.Likely[0] = max(0, reading.Likely[0])

	q := widgets.ColumnQuestion{Title: "Choose the columns", Why: why, Rows: c.preview.Rows, Certain: true}
	for _, ended := range []bool{c.ended, !c.ended} {
		reading.Name = "A request, with the time at which it " + cmp.Or(view.When(ended, "ended"), "arrived")
		q.Readings = append(q.Readings, reading)
	}
	var names []string
	for _, field := range c.preview.Fields {
		names = append(names, field.Name)
		q.HasHeader = q.HasHeader || field.Name != ""
	}
	if q.HasHeader {
		q.Rows = slices.Concat([][]string{names}, q.Rows)
	}
	return q
}

// place returns the index of a column among the preview's fields, or [widgets.NoColumn].
func (c *columnChoice) place(column trace.Column) int {
	for i, field := range c.preview.Fields {
		named := column.Name != "" && strings.EqualFold(field.Name, column.Name)
		if named || column.Number == cmp.Or(field.Number, i+1) {
			return i
		}
	}
	return widgets.NoColumn
}

func (c *columnChoice) columns(answer widgets.ColumnAnswer) trace.Columns {
	chosen := c.start
	for i, column := range offered(&chosen) {
		*column = trace.Column{}
		if field := answer.Columns[i]; field != widgets.NoColumn {
			*column = c.preview.Fields[field]
			if unit := c.units[answer.Units[i]]; unit != 0 && (column == &chosen.Time || column == &chosen.Service) {
				column.Unit = unit
			}
		}
	}
	if c.ended == (answer.Reading == 0) {
		chosen.Time, chosen.End = trace.Column{}, chosen.Time
	}
	return chosen
}
