package trace

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxPrefix is how many words a container or syslog may put before a server's own.
const maxPrefix = 12

// words cuts a line at the spaces outside quotes, and names the words by a
// format's layout. In that, a/b names the parts of a word between slashes, a:b an
// address and its port, and a name after "..." the next word that is in quotes.
// A column's number counts from the start of the line, with any prefix.
type words struct {
	format *format
	all    []string
	own    []string // those from where the layout begins
}

func (w *words) cut(line string) error {
	w.all = appendFields(w.all[:0], line)
	if w.own = w.format.within(w.all); w.own == nil {
		return fmt.Errorf("%.60q is not a request in the format of %s", line, w.format.name)
	}
	return nil
}

// within returns a line's words from where the format's layout begins, or nil.
func (f *format) within(words []string) []string {
	for i := range min(len(words), maxPrefix) {
		if f.begins(words[i:]) {
			return words[i:]
		}
	}
	return nil
}

func (w *words) find(c Column) field {
	if n := numberOf(c); n > 0 {
		return func() string { return word(w.all, n-1) }
	}
	var names []string
	var found []field
	layout := strings.Fields(w.format.layout)
	for i, name := range layout {
		whole := func() string { return word(w.own, i) }
		if i > 0 && layout[i-1] == "..." {
			whole = func() string { return firstQuoted(w.own[min(i-1, len(w.own)):]) }
		}
		if address, port, split := strings.Cut(name, ":"); split {
			names = append(names, address, port)
			found = append(found,
				func() string { text := whole(); return text[:max(strings.LastIndexByte(text, ':'), 0)] },
				func() string { text := whole(); return text[strings.LastIndexByte(text, ':')+1:] })
		} else if strings.Contains(name, "/") {
			for n, part := range strings.Split(name, "/") {
				names, found = append(names, part), append(found, func() string { return nthPart(whole(), n) })
			}
		} else {
			names, found = append(names, name), append(found, whole)
		}
	}
	if i := placeOf(names, c.Name); i >= 0 {
		return found[i]
	}
	return nil
}

// numberOf returns a column's number. A rule gives one as a name.
func numberOf(c Column) int {
	n, _ := strconv.Atoi(c.label())
	return n
}

func word(words []string, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return unescape(unquote(words[i]))
}

func firstQuoted(words []string) string {
	return word(words, slices.IndexFunc(words, func(w string) bool { return w[0] == '"' }))
}

func nthPart(text string, n int) (part string) {
	for range n + 1 {
		part, text, _ = strings.Cut(text, "/")
	}
	return part
}

const (
	fieldsDirective = "#Fields:"
	timeTaken       = "time-taken"
)

// A w3cLine is a line of a W3C extended log. The #Fields line names the words of
// those below it, and IIS writes a new one whenever its settings change.
type w3cLine struct {
	wanted []string
	places []int // of each wanted name among all, or -1
	all    []string
	width  int // of a line, with any prefix; 0 before the first #Fields
}

func (l *w3cLine) cut(line string) error {
	l.all = slices.AppendSeq(l.all[:0], strings.FieldsSeq(line))
	if at := slices.Index(l.all, fieldsDirective); at >= 0 && withoutPrefix(line)[0] == '#' {
		l.all = slices.Delete(l.all, at, at+1)
		for i, name := range l.wanted {
			l.places[i] = placeOf(l.all, name)
		}
		l.width = len(l.all)
		return errNoRow
	}
	if strings.Contains(line, "#") && withoutPrefix(line)[0] == '#' {
		return errNoRow
	}
	if len(l.all) != l.width { // IIS quotes nothing, but other servers do
		l.all = appendFields(l.all[:0], line)
	}
	if len(l.all) != l.width {
		return fmt.Errorf("%.60q has %d fields, and the #Fields line above it has %d", line, len(l.all), l.width)
	}
	return nil
}

func (l *w3cLine) find(c Column) field {
	if n := numberOf(c); n > 0 {
		return func() string { return word(l.all, n-1) }
	}
	i := len(l.wanted)
	l.wanted, l.places = append(l.wanted, c.Name), append(l.places, -1)
	value := func() string { return word(l.all, l.places[i]) }
	switch {
	case sameName(c.Name, "cs(User-Agent)"), sameName(c.Name, "cs(Cookie)"):
		return func() string { return strings.ReplaceAll(value(), "+", " ") }
	case sameName(c.Name, timeTaken):
		return func() string { // IIS writes whole milliseconds, where the standard has seconds with a fraction
			if strings.Contains(value(), ".") {
				return value() + "s"
			}
			return value()
		}
	}
	return value
}
