package table

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"
)

const (
	blockSize = 64 << 10
	maxRow    = 1 << 20

	// spaces is the delimiter of a table whose cells lie between runs of spaces and tabs.
	spaces = ' '
)

var (
	errLongRow    = errors.New("the row is over the limit of 1 MiB, or a quote in it is not closed")
	errOpenQuote  = errors.New("a quote is not closed")
	errAfterQuote = errors.New(`there is text after a closing quote; inside quotes, write a quote as ""`)
	errNotText    = errors.New("not UTF-8 text; save the file as UTF-8")
)

// scanner cuts text into rows of cells. It holds a block of the text as one
// string and hands out pieces of it, so a row costs no allocation.
type scanner struct {
	source    io.Reader // nil once it has ended
	block     []byte
	text      string // read, and not yet scanned
	plain     bool   // text is sound and has no quotes, so its rows need no checks
	lines     int    // scanned so far
	delimiter byte

	line    int // where the current row began
	cells   []string
	comment bool // whether the row began with # or %; its cells are then those of what follows the mark
	spaced  bool // whether that mark stands apart from what follows
}

// fill adds a block to the text.
func (s *scanner) fill() error {
	n, err := io.ReadFull(s.source, s.block)
	var text strings.Builder
	text.Grow(len(s.text) + n)
	text.WriteString(s.text)
	text.Write(s.block[:n])
	s.text = text.String()
	s.plain = utf8.ValidString(s.text) && !strings.Contains(s.text, "\x00") && !strings.Contains(s.text, `"`)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		s.source, err = nil, nil
	}
	return err
}

// scan moves to the next row, or returns io.EOF.
func (s *scanner) scan() error {
	s.line = s.lines + 1
	for {
		if s.text == "" && s.source == nil {
			return io.EOF
		}
		end, err := s.split()
		// Two bytes show whether the row is whole, and whether a CR has an LF.
		if end+2 > len(s.text) && s.source != nil {
			if len(s.text) > maxRow {
				return errLongRow
			}
			if err := s.fill(); err != nil {
				return err
			}
			continue
		}
		s.lines = s.line
		if row := s.text[:end]; !s.plain {
			if s.lines += breaks(row); err == nil && !s.comment && (!utf8.ValidString(row) || strings.IndexByte(row, 0) >= 0) {
				err = errNotText
			}
		}
		if strings.HasPrefix(s.text[end:], "\r\n") {
			end++
		}
		s.text = s.text[min(end+1, len(s.text)):]
		return err
	}
}

// breaks counts the line breaks within a row, which only quotes can hold.
func breaks(row string) int {
	if strings.IndexByte(row, '"') < 0 {
		return 0
	}
	return strings.Count(row, "\n") + strings.Count(row, "\r") - strings.Count(row, "\r\n")
}

// split finds the cells of the row at the start of the text, and where it ends.
func (s *scanner) split() (end int, err error) {
	text, i := s.text, s.pastPadding(0)
	s.cells = s.cells[:0]
	if s.comment = i < len(text) && (text[i] == '#' || text[i] == '%'); s.comment {
		end = endOfLine(text, i)
		said := strings.TrimLeft(text[i:end], "#%")
		s.spaced = strings.HasPrefix(said, " ") || strings.HasPrefix(said, "\t")
		inner := scanner{text: strings.TrimLeft(said, "#% \t"), delimiter: s.delimiter, cells: s.cells}
		_, _ = inner.split() // a comment need not be a valid row
		s.cells = inner.cells
		return end, nil
	}
	for {
		var cell string
		if i < len(text) && text[i] == '"' {
			cell, i, err = s.quoted(i)
		} else {
			cell, i = s.bare(i)
		}
		if strings.HasPrefix(cell, guard) && isFormula(cell) {
			cell = cell[len(guard):]
		}
		s.cells = append(s.cells, cell)
		next := s.pastPadding(i)
		switch {
		case err != nil || next == len(text) || text[next] == '\n' || text[next] == '\r':
			return endOfLine(text, next), err
		case s.delimiter == spaces && strings.HasPrefix(text[next:], "# "):
			return endOfLine(text, next), nil
		case s.delimiter == spaces && next > i:
			i = next
		case text[next] == s.delimiter:
			i = s.pastPadding(next + 1)
		default:
			return endOfLine(text, next), errAfterQuote
		}
	}
}

func (s *scanner) pastPadding(i int) int {
	for i < len(s.text) && (s.text[i] == ' ' || s.text[i] == '\t' && s.delimiter != '\t') {
		i++
	}
	return i
}

func endOfLine(text string, i int) int {
	for i < len(text) && text[i] != '\n' && text[i] != '\r' {
		i++
	}
	return i
}

func (s *scanner) bare(start int) (cell string, end int) {
	text, delimiter, other := s.text, s.delimiter, s.delimiter
	if delimiter == spaces {
		other = '\t'
		if strings.HasPrefix(text[start:], "{") { // NetworkX ends a row with a dictionary
			delimiter, other = '\n', '\n'
		}
	}
	for end = start; end < len(text); end++ {
		if c := text[end]; c == delimiter || c == other || c == '\n' || c == '\r' {
			break
		}
	}
	return strings.TrimSpace(text[start:end]), end
}

func (s *scanner) quoted(start int) (cell string, end int, err error) {
	for end = start + 1; ; end++ {
		n := strings.IndexByte(s.text[end:], '"')
		if n < 0 {
			return "", len(s.text), errOpenQuote
		}
		if end += n + 1; !strings.HasPrefix(s.text[end:], `"`) {
			return strings.ReplaceAll(s.text[start+1:end-1], `""`, `"`), end, nil
		}
	}
}

// filled counts the cells up to the last that is not empty.
func filled(cells []string) int {
	n := len(cells)
	for n > 0 && cells[n-1] == "" {
		n--
	}
	return n
}
