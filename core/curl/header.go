package curl

import (
	"cmp"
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

// net/http sends a User-Agent of its own unless that header is set to nothing. To
// send it empty takes a space, which is trimmed on the way out.
const (
	userAgent  = "User-Agent"
	noAgent    = ""
	emptyAgent = " "
)

// AddTo puts h in a request's header, in the form that makes net/http do as it asks.
func (h Header) AddTo(header http.Header) {
	switch {
	case h.Name == userAgent && !h.Omit:
		header.Set(userAgent, cmp.Or(h.Value, emptyAgent))
	case h.Name == userAgent && header[userAgent] == nil:
		header.Set(userAgent, noAgent)
	case !h.Omit:
		header.Add(h.Name, h.Value)
	}
}

// headerOf is the inverse of [Header.AddTo].
func headerOf(name, value string) Header {
	return Header{Name: name, Value: strings.Trim(value, " \t"), Omit: name == userAgent && value == noAgent}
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
