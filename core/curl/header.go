package curl

import (
	"errors"
	"net/http"
	"strings"
)

// A Header is what one -H asks for.
type Header struct {
	Name  string // in canonical form
	Value string
	// Omit says to leave out a header that would otherwise be sent.
	Omit bool
}

// ParseHeader reads the value of -H: "Name: value" sends a header, "Name;" sends
// it empty, and "Name:" leaves it out. It does not check that the header can be sent.
func ParseHeader(line string) (Header, error) {
	name, value, colon := strings.Cut(line, ":")
	if !colon {
		var empty bool
		if name, empty = strings.CutSuffix(strings.TrimSpace(name), ";"); !empty {
			return Header{}, errors.New("write it as Name: value")
		}
	}
	name, value = http.CanonicalHeaderKey(strings.TrimSpace(name)), strings.Trim(value, " \t\r\n")
	return Header{Name: name, Value: value, Omit: colon && value == ""}, nil
}

// String is the inverse of [ParseHeader].
func (h Header) String() string {
	switch {
	case h.Omit:
		return h.Name + ":"
	case h.Value == "":
		return h.Name + ";"
	}
	return h.Name + ": " + h.Value
}

// HeaderLines returns the lines that the values of -H stand for. One that names a
// file stands for the lines of that file. Blank lines are dropped.
func HeaderLines(values []string, read ReadFile) ([]string, error) {
	var lines []string
	for _, value := range values {
		found := []string{value}
		if name, ok := NamedFile(value); ok {
			content, err := read(name)
			if err != nil {
				return nil, err
			}
			found = strings.FieldsFunc(string(content), func(r rune) bool { return r == '\r' || r == '\n' })
		}
		for _, line := range found {
			if strings.TrimSpace(line) != "" {
				lines = append(lines, line)
			}
		}
	}
	return lines, nil
}
