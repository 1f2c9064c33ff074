package format

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/internal/table"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
)

// readTable reads delimited text that lists either links or positions.
func (o Options) readTable(text io.Reader, b *topology.Builder) (int, error) {
	return lineOf(o.readRows(text, b))
}

func lineOf(err error) (int, error) {
	if at, ok := errors.AsType[*table.Error](err); ok {
		return at.Line, at.Err
	}
	return 0, err
}

func (o Options) readRows(text io.Reader, b *topology.Builder) error {
	rows, err := table.NewReaderFunc(text, isHeader)
	if err != nil {
		return err
	}
	rowReader, err := o.chooseRows(rows, b)
	if err != nil {
		return err
	}
	var empty []int // the named columns that have had no value so far
	for i, name := range rows.Header() {
		if name != "" {
			empty = append(empty, i)
		}
	}
	err = eachRow(rows, func(row []string) error {
		if len(empty) > 0 {
			empty = slices.DeleteFunc(empty, func(i int) bool { return i < len(row) && row[i] != "" })
		}
		return rowReader.add(row)
	})
	if err != nil {
		return err
	}
	if rows.Width() == 0 {
		return errors.New("there are no rows")
	}
	if len(empty) > 0 && len(rows.Sample()) > 0 {
		b.Cleanup.PassedOver |= feature.EmptyColumns
	}
	if rows.Skipped().Comments > 0 {
		b.Cleanup.PassedOver |= feature.Comments
	}
	if rows.Skipped().Titles > 0 {
		b.Cleanup.PassedOver |= feature.Titles
	}
	countSkipped(&b.Cleanup, rows)
	return rowReader.finish()
}

func eachRow(rows *table.Reader, visit func(row []string) error) error {
	for rows.Next() {
		if err := visit(rows.Row()); err != nil {
			return &table.Error{Line: rows.Line(), Err: err}
		}
	}
	return rows.Err()
}

// rowReader reads the rows of a table as links or as nodes.
type rowReader interface {
	add(row []string) error
	finish() error
}

func (o Options) chooseRows(rows *table.Reader, b *topology.Builder) (rowReader, error) {
	header, sample, positions := rows.Header(), rows.Sample(), o.Positions
	if source, target := endColumns(header); source >= 0 {
		return o.namedLinkRows(rows, b, source, target), nil
	}
	if namesNodes(header) {
		return newNodeRows(rows, b, header), nil
	}
	if isMatrix(header, sample) {
		return nil, errors.New("this looks like a matrix; list the links, one a row, under the header Source,Target")
	}
	if header.Column("source", "target") >= 0 || header.Column("type", "weight") == 1 {
		return nil, errUnnamedEnds
	}
	if err := checkNotEvents(header, sample); err != nil {
		return nil, err
	}
	if rows.Width() == 3 && !positions {
		var err error
		if positions, err = listsPositions(sample); err != nil {
			return nil, err
		}
	}
	if rows.Width() == 3 && positions {
		return newNodeRows(rows, b, table.Header{"id", "x", "y"}), nil
	}
	return o.unnamedLinkRows(rows, b)
}

func isMatrix(header table.Header, sample [][]string) bool {
	if header != nil {
		return header[0] == "" || len(sample) > 1 && sample[0][0] == header[1] && len(header) > 2 && sample[1][0] == header[2]
	}
	notSquare := func(row []string) bool {
		return len(row) < len(sample) || strings.Trim(strings.Join(row, ""), "01.") != ""
	}
	return len(sample) > 2 && !slices.ContainsFunc(sample, notSquare)
}

// ErrUnnamedColumns refuses a table that can be read as positions only if [Options] say so.
var ErrUnnamedColumns = errors.New("the columns could be id, x and y, or source, target and weight; add a header that names them, or give a radius")

// listsPositions tells rows of id, x and y from rows of source, target and weight.
func listsPositions(sample [][]string) (bool, error) {
	ids := map[string]bool{}
	var repeated, unlikeIDs, unlikeLinks bool
	for _, row := range sample {
		if !table.IsNumber(row[1]) || !table.IsNumber(row[2]) {
			return unlikeIDs, nil
		}
		unlikeIDs = unlikeIDs || isWhole(row[0]) && !isWhole(row[1])
		unlikeLinks = unlikeLinks || row[0] == row[1] || row[2] == "0"
		repeated, ids[row[0]] = repeated || ids[row[0]], true
	}
	if unlikeIDs || repeated {
		return unlikeIDs, nil
	}
	// No id comes twice. Links like that form a tree, in which only the root is never a source.
	strangers := map[string]bool{}
	for _, row := range sample {
		if !ids[row[1]] {
			strangers[row[1]] = true
		}
	}
	if len(strangers) <= 1 && !unlikeLinks {
		return false, nil
	}
	return false, ErrUnnamedColumns
}

func isWhole(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// cellAttr returns a cell as an attribute. A number with zeros in front is a
// code, and stays text.
func cellAttr(rows *table.Reader, name, cell string) topology.Attr {
	a := topology.Attr{Name: name, Value: strings.Clone(cell)}
	switch digits := strings.TrimPrefix(cell, "-"); {
	case !table.IsNumber(cell), strings.HasPrefix(cell, "+"), len(digits) > 1 && digits[0] == '0' && isWhole(digits[1:2]):
	case isWhole(digits):
		a.Kind = topology.Integer
	default:
		if v, err := rows.Number(cell); err == nil {
			return realAttr(name, v)
		}
	}
	return a
}

// columnNames names every column, by its number where the header does not.
func columnNames(header table.Header, width int) []string {
	names := make([]string, width)
	for i := range names {
		if names[i] = "column" + strconv.Itoa(i+1); i < len(header) && header[i] != "" {
			names[i] = strings.Clone(header[i])
		}
	}
	return names
}

func emptyCell(what string) error { return fmt.Errorf("the row has no %s", what) }

// countSkipped adds the lines that the reader of a table passed over.
func countSkipped(c *topology.Cleanup, rows *table.Reader) {
	skipped := rows.Skipped()
	c.Titles += skipped.Titles
	c.IdleLines += skipped.Comments + skipped.Empty
}

// skipTitle records that a row was taken for a title or a stray header.
func skipTitle(b *topology.Builder) {
	b.Cleanup.Titles++
	b.Cleanup.PassedOver |= feature.Titles
}
