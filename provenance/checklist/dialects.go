package checklist

import (
	"encoding/csv"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"
)

// A dialect reads the lines of one tool's lists. A line may give a file several sums, or be a header and give none.
type dialect func(line string) ([]listedSum, error)

const hashdeepMark = "%%%% "

var (
	sfvLine          = regexp.MustCompile(`^(.*\S)[ \t]+([[:xdigit:]]{8})[ \t]*$`)
	powerShellHeader = regexp.MustCompile(`(?i)^"?(?:Algorithm|Hash|Path)"?([,;\t])`)
)

// dialectOf tells a list's dialect from its first line that is no comment.
func dialectOf(first string) dialect {
	known := new(lookup)
	if strings.HasPrefix(first, hashdeepMark) {
		return (&hashdeep{}).read
	}
	if header := powerShellHeader.FindStringSubmatch(first); header != nil {
		return (&powerShell{comma: rune(header[1][0]), known: known}).read
	}
	if _, err := readSumLine(first, known); err != nil && sfvLine.MatchString(first) {
		return sfv()
	}
	return func(line string) ([]listedSum, error) {
		sum, err := readSumLine(line, known)
		return []listedSum{sum}, err
	}
}

// sfv reads "NAME CRC". A CRC is too short to be guessed at in any other list.
func sfv() dialect {
	crc := candidates{{name: "CRC32", size: crc32.Size, new: func() hash.Hash { return crc32.NewIEEE() }}}
	return func(line string) ([]listedSum, error) {
		parts := sfvLine.FindStringSubmatch(line)
		if parts == nil {
			return nil, errors.New("expected a file name and a CRC of 8 hex digits, as in the lines before")
		}
		return []listedSum{{algorithms: crc, sum: parts[2], name: parts[1]}}, nil
	}
}

// hashdeep reads "SIZE,SUM,...,NAME" under a header that names the columns. Names are not quoted.
type hashdeep struct {
	columns []candidates // before the name; none for the size, or for an algorithm that is not known
}

func (h *hashdeep) read(line string) (sums []listedSum, err error) {
	if header, ok := strings.CutPrefix(line, hashdeepMark); ok {
		return nil, h.readHeader(strings.TrimSpace(header))
	}
	fields := strings.SplitN(line, ",", len(h.columns)+1)
	if h.columns == nil || len(fields) <= len(h.columns) {
		return nil, errors.New("expected the columns that hashdeep's header names")
	}
	for i, algorithms := range h.columns {
		if algorithms != nil {
			sums = append(sums, listedSum{algorithms: algorithms, sum: fields[i], name: fields[len(h.columns)]})
		}
	}
	return sums, nil
}

func (h *hashdeep) readHeader(header string) error {
	columns, ok := strings.CutSuffix(header, ",filename")
	if !ok {
		return nil // the format's version
	}
	h.columns = nil
	for name := range strings.SplitSeq(columns, ",") {
		h.columns = append(h.columns, new(lookup).find(name, 0))
	}
	if !slices.ContainsFunc(h.columns, func(c candidates) bool { return c != nil }) {
		return fmt.Errorf("none of %.60q is %s", columns, knownAlgorithms)
	}
	return nil
}

// powerShell reads what Get-FileHash | Export-Csv writes.
type powerShell struct {
	comma  rune
	known  *lookup
	header []string
}

func (p *powerShell) read(line string) ([]listedSum, error) {
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.FieldsPerRecord = p.comma, len(p.header)
	fields, err := reader.Read()
	if err != nil {
		return nil, errors.New("expected the columns that the header names")
	}
	if p.header == nil {
		p.header = fields
		return nil, nil
	}
	column := func(name string) string {
		if i := slices.IndexFunc(p.header, func(h string) bool { return strings.EqualFold(h, name) }); i >= 0 {
			return fields[i]
		}
		return ""
	}
	if column("Hash") == "" || column("Path") == "" {
		return nil, errors.New("expected a Hash and a Path, as Get-FileHash gives them")
	}
	sum := listedSum{sum: column("Hash"), name: column("Path")}
	sum.algorithms, err = p.known.algorithmsOf(column("Algorithm"), sum.sum)
	return []listedSum{sum}, err
}

// A pgpWrapper takes the lines of a cleartext signature (RFC 9580, section 7) from around a list.
type pgpWrapper struct {
	seen, inHeader, inSignature bool
}

// unwrap returns what a line says of the list, if anything.
func (w *pgpWrapper) unwrap(line string) (text string, ok bool) {
	switch mark := strings.TrimSpace(line); {
	case mark == "-----BEGIN PGP SIGNED MESSAGE-----":
		w.seen, w.inHeader = true, true
	case !w.seen:
		return line, true
	case mark == "-----BEGIN PGP SIGNATURE-----":
		w.inSignature = true
	case mark == "-----END PGP SIGNATURE-----":
		w.inSignature = false
	case w.inSignature, w.inHeader && strings.HasPrefix(line, "Hash:"):
	default:
		w.inHeader = false
		return strings.TrimPrefix(line, "- "), true
	}
	return "", false
}
