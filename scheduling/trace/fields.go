package trace

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// fields gives the parts of the line that is being read.
type fields interface {
	// find returns a column's field, or nil if no line can have it. All columns
	// are to be found before the first line is read.
	find(Column) field
}

// A field returns its value on the current line, or nothing. The value shares a
// block of the text, so clone one that is to be kept.
type field func() string

// A cutter is the fields of one line after another.
type cutter interface {
	fields
	cut(line string) error
}

// errNoRow is a cutter's answer to a title, a header or a comment.
var errNoRow = errors.New("is no row")

func find(line fields, names ...string) field { return firstFilled(line, named(names...)) }

// firstFilled returns a field whose value is that of the first column that has
// one. Servers write "-" where they have none.
func firstFilled(line fields, columns []Column) field {
	var found []field
	for _, c := range columns {
		if f := line.find(c); f != nil {
			found = append(found, f)
		}
	}
	if len(found) == 0 {
		return func() string { return "" }
	}
	return func() string {
		for _, f := range found {
			if value := f(); value != "" && value != "-" {
				return value
			}
		}
		return ""
	}
}

// foldName makes User-Agent and user_agent the same.
func foldName(name string) string { return strings.ReplaceAll(strings.ToLower(name), "-", "_") }

func sameName(a, b string) bool { return foldName(a) == foldName(b) }

// placeOf returns the place of a name, or failing that of one that is the [sameName], or -1.
func placeOf(names []string, name string) int {
	if i := slices.Index(names, name); i >= 0 {
		return i
	}
	return slices.IndexFunc(names, func(other string) bool { return sameName(other, name) })
}

// unescape decodes \xHH, \" and \\, which is how web servers write the bytes that
// would break a line. Any other backslash stands for itself.
func unescape(text string) string {
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	plain := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c, rest := text[i], text[i+1:]
		switch {
		case c != '\\' || rest == "":
		case rest[0] == '"' || rest[0] == '\\':
			c, i = rest[0], i+1
		case rest[0] == 'x' && len(rest) >= len("xHH"):
			if n, err := strconv.ParseUint(rest[1:3], 16, 8); err == nil {
				c, i = byte(n), i+len("xHH")
			}
		}
		plain = append(plain, c)
	}
	return string(plain)
}
