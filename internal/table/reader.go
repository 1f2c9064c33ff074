package table

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const anyDelimiter = "\t;, "

var errMisfit = errors.New("quote a cell that holds the delimiter")

// Error says where and why a table could not be read.
type Error struct {
	Line int // counted from 1
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// Skipped counts the lines that held no row.
type Skipped struct {
	Titles   int // text above the table, and repeats of its header
	Comments int // lines that begin with # or %
	Empty    int
}

// Reader streams the rows of a table. It finds the delimiter, which is a comma,
// a semicolon, a tab or spaces, unless a first line such as sep=| names it.
// Cells may be quoted, and lose the padding outside their quotes.
type Reader struct {
	scanner
	layout  layout
	first   int // the line on which the body begins
	skipped Skipped
	err     error
}

// NewReader starts on text, which is UTF-8. The header is the first row that
// isHeader accepts, or failing that a row of words above a column of numbers.
// Any error, here and from [Reader.Err], is an [*Error].
func NewReader(text io.Reader, isHeader func(Header) bool) (*Reader, error) {
	return NewReaderFunc(text, func(h Header, _ [][]string) bool { return isHeader(h) })
}

// HeaderFunc tells a header from a row, given some of the rows below it, which may be of any width.
type HeaderFunc func(h Header, below [][]string) bool

// NewReaderFunc is [NewReader] for a table whose rows may be spelt like a header.
func NewReaderFunc(text io.Reader, isHeader HeaderFunc) (*Reader, error) {
	r := &Reader{scanner: scanner{source: text, block: make([]byte, blockSize)}}
	for r.source != nil && len(r.text) < maxRow && len(sample(&r.scanner, spaces).rows) < sampleRows {
		if err := r.fill(); err != nil {
			return nil, &Error{1, err}
		}
	}
	delimiters, declared := declaredDelimiter(r.text)
	if declared {
		r.text = "#" + r.text[1:] // from here on it is one more comment
	}
	l, err := findLayout(&r.scanner, delimiters, isHeader)
	if err != nil {
		return nil, err
	}
	r.layout, r.delimiter = l, l.delimiter
	switch {
	case l.body > 0:
		r.first = l.rows[l.body-1].line + 1
		if l.header != nil {
			r.skipped.Titles-- // Next passes over the header as it does over a title
		}
	case l.header != nil:
		r.first = l.rows[0].line
	case declared:
		r.first = 2
	}
	return r, nil
}

// declaredDelimiter reads Excel's first line, sep=;. Without one, any delimiter will do.
func declaredDelimiter(text string) (delimiters string, declared bool) {
	line := strings.Trim(text[:endOfLine(text, 0)], `"`)
	name, value, _ := strings.Cut(line, "=")
	if strings.EqualFold(name, "sep") && value != "" && strings.Trim(value[1:], value[:1]+" ") == "" {
		return value[:1], true
	}
	return anyDelimiter, false
}

// Header returns the names of the columns, or nil if the table has none.
func (r *Reader) Header() Header { return r.layout.header }

// SetHasHeader overrules what was found: it makes the first row the header, or the header the first row.
// Names in a comment are then a mere comment. It must be called before [Reader.Next].
func (r *Reader) SetHasHeader(has bool) {
	l := &r.layout
	switch {
	case has == (l.header != nil):
	case has && l.body < len(l.rows) && len(l.rows[l.body].cells) == l.width:
		l.header, r.first = l.rows[l.body].cells, l.rows[l.body].line+1
		l.body++
		r.skipped.Titles--
	case !has && l.body > 0:
		l.body--
		l.header, r.first = nil, l.rows[l.body].line
		r.skipped.Titles++
	case !has:
		l.header = nil
	}
}

// Width returns the number of cells in every row.
func (r *Reader) Width() int { return r.layout.width }

// Sample returns the first of the whole rows that [Reader.Next] will reach, for
// working out what the columns hold.
func (r *Reader) Sample() [][]string {
	return slices.DeleteFunc(r.layout.cellsFrom(r.layout.body), func(row []string) bool { return len(row) != r.Width() })
}

// Next moves to the next row. It returns false at the end, or after an error.
func (r *Reader) Next() bool {
	for r.err == nil {
		err := r.scan()
		switch {
		case errors.Is(err, io.EOF):
			return false
		case err != nil && (r.line >= r.first || !errors.Is(err, errAfterQuote)):
		case r.comment:
			r.skipped.Comments++
			err = r.checkComment()
		case filled(r.cells) == 0:
			r.skipped.Empty++
		case r.line < r.first, slices.Equal(r.cells, r.layout.header):
			r.skipped.Titles++
			err = nil
		default:
			if err = r.fit(); err == nil {
				return true
			}
		}
		if err != nil {
			r.err = &Error{r.line, err}
		}
	}
	return false
}

// Resume reports whether [Reader.Next] stopped at a fault within one row, and if
// so lets it go on with the row after.
func (r *Reader) Resume() bool {
	if errors.Is(r.err, errAfterQuote) || errors.Is(r.err, errNotText) || errors.Is(r.err, errMisfit) {
		r.err = nil
		return true
	}
	return false
}

// checkComment refuses a line such as #go,#rust, which may well be a row.
func (r *Reader) checkComment() error {
	if r.line < r.first || r.spaced || r.delimiter == spaces || len(r.cells) != r.Width() || filled(r.cells) < 2 {
		return nil
	}
	return errors.New("this could be a comment or a row; " +
		"put a space after the mark of a comment, or quote the first cell of a row")
}

// fit gives the row the table's width. Missing cells are empty, except between
// spaces, where there is no telling which are missing.
func (r *Reader) fit() error {
	width := r.Width()
	if r.delimiter == '\t' && len(r.cells) == 1 { // a row typed into a file of tabs
		if typed := strings.Fields(r.cells[0]); len(typed) == width && allNumbers(typed) {
			r.cells = typed
		}
	}
	if n := filled(r.cells); n > width || r.delimiter == spaces && len(r.cells) < width {
		return fmt.Errorf("the table has %d columns, and this row has %d; %w", width, n, errMisfit)
	}
	for len(r.cells) < width {
		r.cells = append(r.cells, "")
	}
	r.cells = r.cells[:width]
	return nil
}

// Row returns the cells of the current row. Next reuses the slice. The strings
// share a block of the text, so clone those that are to be kept.
func (r *Reader) Row() []string { return r.cells }

// Line returns the line on which the current row begins, counted from 1.
func (r *Reader) Line() int { return r.line }

// Err returns what stopped [Reader.Next], if it was not the end of the text.
func (r *Reader) Err() error { return r.err }

// Skipped counts what has been passed over so far.
func (r *Reader) Skipped() Skipped { return r.skipped }
