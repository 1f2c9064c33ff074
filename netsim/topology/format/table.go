package format

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/internal/table"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
)

// readTable reads delimited text that lists links or positions, or is an adjacency matrix.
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
	rows, err := table.NewReaderFunc(text, o.Columns.isHeader)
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

// isHeader accepts the names that mean something here. But x,y is a link unless
// some row below it could be a position, however badly spelt.
func isHeader(h table.Header, below [][]string) bool {
	if namesEnds(h) || headsMatrix(h, below) {
		return true
	}
	if x, y := h.Column("x"), h.Column("y"); min(x, y) >= 0 && (max(x, y) == 1 || idColumn(h) < 0) {
		numeric := func(cell string) bool { return strings.IndexAny(cell, "0123456789+-−.") == 0 }
		return slices.ContainsFunc(below, func(row []string) bool {
			return len(row) > max(x, y) && numeric(row[x]) && numeric(row[y])
		})
	}
	return namesNodes(h)
}

func every[T any](all []T, test func(T) bool) bool {
	return !slices.ContainsFunc(all, func(one T) bool { return !test(one) })
}

// chooseRows takes what is certain of a table, and otherwise returns a [*ColumnsError].
func (o Options) chooseRows(rows *table.Reader, b *topology.Builder) (rowReader, error) {
	header, sample := rows.Header(), rows.Sample()
	switch source, target := endColumns(header); {
	case o.Columns != Columns{} && rows.Width() > 0:
		return o.chosenRows(rows, b)
	case source >= 0:
		return o.newLinkRows(rows, b, source, target), nil
	case headsMatrix(header, sample):
		return newMatrixRows(rows, b, true)
	case namesNodes(header):
		return newNodeRows(rows, b, header), nil
	case header == nil && isNumberedMatrix(sample):
		rows.SetHasHeader(true)
		return newMatrixRows(rows, b, false)
	case isBareMatrix(sample):
		return newMatrixRows(rows, b, false)
	case len(header) > 2:
		return nil, unknownHeader(rows)
	}
	rows.SetHasHeader(false) // two words may yet prove to be a link
	if err := checkNotLog(sample); err != nil {
		return nil, doubt(rows, err)
	}
	if resemblesMatrix(sample) {
		return nil, doubt(rows, errSquare)
	}
	if header == nil && len(sample) > 0 && len(sample[0]) > 2 && sample[0][0] == "" { // the corner above an index
		rows.SetHasHeader(true)
		return nil, unknownHeader(rows)
	}
	if rows.Width() == 3 {
		positions, err := listsPositions(sample)
		if positions || o.Positions {
			return newNodeRows(rows, b, table.Header{"id", "x", "y"}), nil
		}
		if err != nil {
			return nil, doubt(rows, err)
		}
	}
	return o.newLinkRows(rows, b, 0, 1), nil
}

func unknownHeader(rows *table.Reader) error {
	header := quoteRow(rows.Header())
	return doubt(rows, fmt.Errorf("the header %s does not say which columns are a link's ends", header))
}

// chosenRows reads the columns that the user chose.
func (o Options) chosenRows(rows *table.Reader, b *topology.Builder) (rowReader, error) {
	places, err := o.Columns.places(rows)
	if err != nil {
		return nil, err
	}
	b.Cleanup.Recast |= feature.Layout
	if o.Columns.Source != "" {
		return o.newLinkRows(rows, b, places[0], places[1]), nil
	}
	header := make(table.Header, rows.Width())
	for i, name := range rows.Header() {
		// A column that was not chosen must not pass for one that was.
		if (table.Header{name}).Column(append(positionFields(), "id")...) < 0 {
			header[i] = name
		}
	}
	for k, r := range o.Columns.chosen() {
		header[places[k]] = r.name
	}
	return newNodeRows(rows, b, header), nil
}

// checkNotLog refuses a table with no header in which one of the first two columns holds times, or nothing.
func checkNotLog(sample [][]string) error {
	if len(sample) == 0 || len(sample[0]) < 2 {
		return nil
	}
	noID := regexp.MustCompile(`^(\d{4}-\d\d-\d\d($|\D)|\d\d?:\d\d:\d\d(\.\d+)?$|-$)`)
	for column := range 2 {
		if every(sample, func(row []string) bool { return noID.MatchString(row[column]) }) {
			return fmt.Errorf("column %d holds %.40q and the like, so this looks like a log",
				column+1, sample[0][column])
		}
	}
	return nil
}

// ErrUnnamedColumns is the cause of a [*ColumnsError] for a table that can be read as positions if [Options] say so.
var ErrUnnamedColumns = errors.New("the columns could be id, x and y, or source, target and weight")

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
	case !table.IsNumber(cell), strings.HasPrefix(cell, "+"),
		len(digits) > 1 && digits[0] == '0' && isWhole(digits[1:2]):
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
