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

// parseList reads what md5sum and its like write, with or without --tag.
func parseList(text, source string) ([]claim, error) {
	var claims []claim
	var known lookup
	for number, line := range lines(text) {
		if line = strings.TrimLeft(line, " \t"); line[0] == '#' {
			continue
		}
		c, err := parseListLine(line, source, &known)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		claims = append(claims, c)
	}
	if claims == nil {
		return nil, errors.New("it lists no file")
	}
	return claims, nil
}

func parseListLine(line, source string, known *lookup) (c claim, err error) {
	line, escaped := strings.CutPrefix(line, `\`)
	tag, sum, name, err := splitListLine(line)
	if err == nil && escaped {
		name, err = unescape(name)
	}
	if err != nil {
		return c, err
	}
	algorithms := known.find(tag, len(sum)/2)
	switch {
	case tag == "" && (algorithms == nil || len(sum)%2 == 1):
		return c, fmt.Errorf("a sum of %d hex digits is not %s", len(sum), knownAlgorithms)
	case algorithms == nil:
		return c, fmt.Errorf("%.20q is not %s", tag, knownAlgorithms)
	}
	// Blanks around a name may be part of it, or an editor's.
	return newClaim(algorithms, sum, source, name, strings.Trim(name, " \t"))
}

// splitListLine takes apart "SUM  NAME", "SUM *NAME" or "TAG (NAME) = SUM".
func splitListLine(line string) (tag, sum, name string, err error) {
	sum, name = cutBlank(line)
	if sum != "" && strings.Trim(sum, "0123456789abcdefABCDEF") == "" && name != "" {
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
