package format

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/trustbench/trustbench/internal/table"
	"github.com/trustbench/trustbench/netsim/topology"
)

// gmlScanner walks GML, which is a list of keys, each followed by a number, a
// string or a list in brackets.
type gmlScanner struct {
	rest        string
	line, depth int
	commented   bool
}

// peek skips spaces and comments, and returns the next byte, or 0 at the end.
func (s *gmlScanner) peek() byte {
	for rest, i := s.rest, 0; i < len(rest); i++ {
		switch c := rest[i]; {
		case c == '\n':
			s.line++
		case c == '#':
			comment, _, _ := strings.Cut(rest[i:], "\n")
			i, s.commented = i+len(comment)-1, true
		case c > ' ':
			s.rest = rest[i:]
			return c
		}
	}
	s.rest = ""
	return 0
}

func (s *gmlScanner) word() string {
	end := 0
	for end < len(s.rest) && s.rest[end] > ' ' && s.rest[end] != '[' && s.rest[end] != ']' && s.rest[end] != '"' {
		end++
	}
	word := s.rest[:end]
	s.rest = s.rest[end:]
	return word
}

// keys calls visit, which must read the value, for each key up to a closing
// bracket or the end of the file.
func (s *gmlScanner) keys(visit func(name string) error) error {
	for c := s.peek(); c != 0 && c != ']'; c = s.peek() {
		if first, _ := utf8.DecodeRuneInString(s.rest); !unicode.IsLetter(first) && first != '_' {
			found, _, _ := strings.Cut(s.rest[:min(len(s.rest), 40)], "\n")
			return fmt.Errorf("not valid GML: %q is where a key should be", found)
		}
		if err := visit(s.word()); err != nil {
			return err
		}
	}
	return nil
}

// list is keys for the list that comes next, which is the value of name.
func (s *gmlScanner) list(name string, visit func(name string) error) error {
	if s.peek() != '[' {
		return fmt.Errorf("%.40q must be followed by [", name)
	}
	if s.depth++; s.depth > maxDepth {
		return errTooDeep
	}
	opened := s.line
	s.rest = s.rest[1:]
	if err := s.keys(visit); err != nil {
		return err
	}
	if s.rest == "" {
		s.line = opened
		return fmt.Errorf("the [ of %.40q is never closed", name)
	}
	s.rest = s.rest[1:]
	s.depth--
	return nil
}

// appendList reads the list that comes next, and appends its keys to as.
func (s *gmlScanner) appendList(as attrs, name string) (attrs, error) {
	err := s.list(name, func(name string) error {
		a, err := s.value(name)
		as = append(as, a)
		return err
	})
	return as, err
}

// value reads the value of a key. A list becomes a JSON object.
func (s *gmlScanner) value(name string) (topology.Attr, error) {
	line := s.line
	switch s.peek() {
	case '[':
		as, err := s.appendList(nil, name)
		return objectAttr(name, gatherRepeats(as)), err
	case '"':
		text, rest, closed := strings.Cut(s.rest[1:], `"`)
		// A quote that runs into a word is the opening of the next string.
		if !closed || rest != "" && rest[0] > ' ' && rest[0] != ']' {
			return topology.Attr{}, fmt.Errorf("the quotes of %.40q do not pair up", name)
		}
		s.rest, s.line = rest, s.line+strings.Count(text, "\n")
		return topology.Attr{Name: name, Value: decodeEntities(text)}, nil
	}
	a := bareAttr(name, s.word())
	if a.Kind == topology.Text && !table.IsNumber(a.Value) {
		s.line = line
		return a, fmt.Errorf("%.40q needs a number, a quoted string or a list, and has %.40q", name, a.Value)
	}
	return a, nil
}

func objectAttr(name string, members attrs) topology.Attr {
	written := make([]string, len(members))
	for i, a := range members {
		written[i] = quote(a.Name) + ":" + jsonValue(a)
	}
	return topology.Attr{Name: name, Value: "{" + strings.Join(written, ",") + "}", Kind: topology.JSON}
}

// gatherRepeats makes one JSON array of the values of a repeated key, which is
// how GML spells a sequence.
func gatherRepeats(as attrs) attrs {
	const few = 16 // keys, which it is quicker to compare in pairs than to put in a map
	if len(as) <= few && !hasRepeats(as) {
		return as
	}
	const networkXMark = `"_networkx_list_start"` // makes a sequence of one repeat its key
	places, sequences, gathered := map[string]int{}, map[int][]string{}, as[:0]
	for _, a := range as {
		i, repeated := places[a.Name]
		if !repeated {
			places[a.Name], gathered = len(gathered), append(gathered, a)
			continue
		}
		if sequences[i] == nil && jsonValue(gathered[i]) != networkXMark {
			sequences[i] = []string{jsonValue(gathered[i])}
		}
		sequences[i] = append(sequences[i], jsonValue(a))
	}
	for i, values := range sequences {
		gathered[i].Value, gathered[i].Kind = "["+strings.Join(values, ",")+"]", topology.JSON
	}
	return gathered
}

func hasRepeats(as attrs) bool {
	for i, a := range as {
		if slices.ContainsFunc(as[:i], func(earlier topology.Attr) bool { return earlier.Name == a.Name }) {
			return true
		}
	}
	return false
}
