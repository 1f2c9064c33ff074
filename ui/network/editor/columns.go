package editor

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/netsim/topology/format"
	"github.com/trustbench/trustbench/ui/widgets"
)

// tableReading is one thing that the rows of a table can be, and how to say so.
type tableReading struct {
	widgets.Reading
	columns func(numbers []string) format.Columns
}

// tableReadings returns those that a table is wide enough for, the likeliest first.
func tableReadings(doubt *format.ColumnsError) []tableReading {
	all := []tableReading{
		{
			widgets.Reading{Name: "A link", Roles: widgets.Roles("Source", "Target"), Likely: likelyEnds(doubt.Rows)},
			func(n []string) format.Columns { return format.Columns{Source: n[0], Target: n[1]} },
		}, {
			widgets.Reading{Name: "A node at x and y", Roles: widgets.Roles("Id", "X", "Y")},
			func(n []string) format.Columns { return format.Columns{ID: n[0], X: n[1], Y: n[2]} },
		}, {
			widgets.Reading{Name: "A node on a map", Roles: widgets.Roles("Id", "Latitude", "Longitude")},
			func(n []string) format.Columns { return format.Columns{ID: n[0], Latitude: n[1], Longitude: n[2]} },
		},
	}
	if errors.Is(doubt, format.ErrUnnamedColumns) {
		all[0], all[1] = all[1], all[0]
	}
	return slices.DeleteFunc(all, func(r tableReading) bool { return len(r.Roles) > len(doubt.Rows[0]) })
}

// likelyEnds returns the two columns that share most values, as the ends of links do, or nil if none share any.
func likelyEnds(rows [][]string) (ends []int) {
	const mostColumns = 50
	width, most := min(len(rows[0]), mostColumns), 0
	for b := range width {
		for a := range b {
			shared := map[string]bool{}
			for _, row := range rows {
				if row[a] != "" && slices.ContainsFunc(rows, func(other []string) bool { return other[b] == row[a] }) {
					shared[row[a]] = true
				}
			}
			if len(shared) > most {
				ends, most = []int{a, b}, len(shared)
			}
		}
	}
	return ends
}

// askColumns previews a table whose columns are in doubt, and opens it as the user says.
func (o *Opener) askColumns(info netcmd.Info, doubt *format.ColumnsError) {
	readings := tableReadings(doubt)
	question := widgets.ColumnQuestion{
		Title: "Choose the columns", Why: fmt.Sprintf("In %s, %v.", filepath.Base(info.File), doubt),
		Rows: doubt.Rows, HasHeader: doubt.HasHeader,
	}
	for _, r := range readings {
		question.Readings = append(question.Readings, r.Reading)
	}
	widgets.PickColumns(o.desk.Window, question, func(answer widgets.ColumnAnswer) {
		var numbers []string
		for _, column := range answer.Columns {
			numbers = append(numbers, strconv.Itoa(column+1))
		}
		info.Columns = readings[answer.Reading].columns(numbers)
		info.Columns.FirstRow = format.DataRow
		if answer.HasHeader {
			info.Columns.FirstRow = format.HeaderRow
		}
		o.open(info)
	})
}
