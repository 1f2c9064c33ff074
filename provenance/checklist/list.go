package checklist

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/trustbench/trustbench/internal/input"
)

// maxList holds about two million lines of SHA-256.
const maxList = 256 << 20

var errNoClaim = errors.New("expected a checksum and a file name, as sha256sum writes them")

// readText reads a list or a tag file, which is UTF-8 unless charset is given.
func (c *checker) readText(path string, charset encoding.Encoding) (string, error) {
	file, err := c.Files.OpenFile(path, os.O_RDONLY, 0)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > maxList {
		return "", fmt.Errorf("%s: %w", path, &input.TooLargeError{What: "a checksum list", Limit: maxList})
	}
	text, err := input.ReadText(decoded(file, charset), maxList, "a checksum list")
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return string(text), nil
}

// lines yields each line that is not blank, with its number. A line ends in LF,
// CRLF or CR.
func lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.SplitSeq(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
			if number++; strings.TrimSpace(line) != "" && !yield(number, line) {
				return
			}
		}
	}
}

// A listedSum is what one line of a list says, with the name as it is written.
type listedSum struct {
	line       int
	algorithms candidates
	sum, name  string // the name is empty for a bare sum
}

// A list is the sums in a checksum list.
type list struct {
	path string
	sums []listedSum
	pgp  pgpWrapper
}

// parseList reads a list in any [dialect]. Comments start with # or a semicolon.
func parseList(text, path string) (*list, error) {
	l := &list{path: path}
	var read dialect
	for number, line := range lines(text) {
		line, ok := l.pgp.unwrap(line)
		if line = strings.TrimLeft(line, " \t"); !ok || line == "" || line[0] == '#' || line[0] == ';' {
			continue
		}
		if read == nil {
			read = dialectOf(line)
		}
		sums, err := read(line)
		if err != nil {
			return nil, fmt.Errorf("%s: line %d: %w", path, number, err)
		}
		for _, s := range sums {
			s.line = number
			l.sums = append(l.sums, s)
		}
	}
	if l.sums == nil {
		return nil, fmt.Errorf("%s: it lists no file", path)
	}
	return l, nil
}

// nameBareSum gives a name to a sum that stands alone in its file, or is that of standard input.
func (l *list) nameBareSum(name string) {
	if len(l.sums) == 1 && strings.Trim(l.sums[0].name, " \t-") == "" {
		l.sums[0].name = name
	}
}

// claims refuses a path that leaves the folder.
func (l *list) claims() ([]claim, error) {
	claims := make([]claim, len(l.sums))
	for i, s := range l.sums {
		err := errNoClaim
		if s.name != "" { // blanks around it may be part of it, or an editor's
			claims[i], err = newClaim(s.algorithms, s.sum, l.path, s.name, strings.Trim(s.name, " \t"))
		}
		if err != nil {
			return nil, fmt.Errorf("%s: line %d: %w", l.path, s.line, err)
		}
	}
	return claims, nil
}

// readSumLine reads what md5sum and its like write, with or without --tag, or a bare sum.
func readSumLine(line string, known *lookup) (s listedSum, err error) {
	line, escaped := strings.CutPrefix(line, `\`)
	var tag string
	tag, s.sum, s.name, err = splitListLine(line)
	if bare := strings.TrimSpace(line); err != nil && isHex(bare) {
		s.sum, err = bare, nil
	}
	if err == nil && escaped {
		s.name, err = unescape(s.name)
	}
	if err == nil {
		s.algorithms, err = known.algorithmsOf(tag, s.sum)
	}
	return s, err
}

// algorithmsOf is find for a sum in hex, with an error if there are none.
func (l *lookup) algorithmsOf(tag, sum string) (candidates, error) {
	algorithms := l.find(tag, len(sum)/2)
	switch {
	case tag == "" && (algorithms == nil || len(sum)%2 == 1):
		return nil, fmt.Errorf("a sum of %d hex digits is not %s", len(sum), knownAlgorithms)
	case algorithms == nil:
		return nil, fmt.Errorf("%.20q is not %s", tag, knownAlgorithms)
	}
	return algorithms, nil
}

// splitListLine takes apart "SUM  NAME", "SUM *NAME" or "TAG (NAME) = SUM".
func splitListLine(line string) (tag, sum, name string, err error) {
	sum, name = cutBlank(line)
	if isHex(sum) && name != "" {
		if name[0] == ' ' || name[0] == '*' { // the mark of text or binary mode
			name = name[1:]
		}
		return "", sum, name, nil
	}
	open, end := strings.Index(line, "("), strings.LastIndex(line, ")")
	sum, tagged := strings.CutPrefix(strings.TrimSpace(line[end+1:]), "=")
	if open <= 0 || end < open || !tagged {
		return "", "", "", errNoClaim
	}
	return strings.TrimSpace(line[:open]), strings.TrimSpace(sum), line[open+1 : end], nil
}

func isHex(s string) bool { return s != "" && strings.Trim(s, "0123456789abcdefABCDEF") == "" }

// cutBlank cuts a line around its first space or tab.
func cutBlank(line string) (before, after string) {
	if i := strings.IndexAny(line, " \t"); i >= 0 {
		return line[:i], line[i+1:]
	}
	return line, ""
}

// unescape undoes what GNU tools do to a name on a line that starts with a backslash.
func unescape(name string) (string, error) {
	if strings.Contains(strings.NewReplacer(`\\`, "", `\n`, "", `\r`, "").Replace(name), `\`) {
		return "", errors.New(`in an escaped name, a backslash must be followed by n, r or another backslash`)
	}
	return strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\r`, "\r").Replace(name), nil
}
