package format

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
)

// dotComma stands, as a node in a chain, for the comma of a list of nodes such
// as "a, b -- c", which Graphviz takes and the parser does not.
const dotComma = "<,>"

// parseDOT returns the tree of the one graph in text.
func parseDOT(text string, b *topology.Builder) (*ast.Graph, int, error) {
	s := dotPrescan{rest: text, builder: b}
	for s.rest != "" {
		if err := s.step(); err != nil {
			return nil, 1 + strings.Count(text[:len(text)-len(s.rest)], "\n"), err
		}
	}
	file, err := dot.ParseString(s.out.String() + "\n")
	if err != nil {
		// The parser's error type is internal, so its place is read from its text.
		place := regexp.MustCompile(`^(\d+):\d+: error: (?s:.*?)(?:got: (.*))?$`).FindStringSubmatch(err.Error())
		if place == nil {
			return nil, 0, fmt.Errorf("not valid DOT: %.200s", strings.Join(strings.Fields(err.Error()), " "))
		}
		line, _ := strconv.Atoi(place[1]) // only digits matched
		return nil, min(line, 1+strings.Count(strings.TrimRight(text, "\n"), "\n")), fmt.Errorf("not valid DOT: unexpected %.60s", place[2])
	}
	if len(file.Graphs) > 1 {
		return nil, 0, errors.New("a second graph: a file may hold only one network")
	}
	return file.Graphs[0], 0, nil
}

// dotPrescan goes over DOT ahead of the parser. It enforces the limits that the
// parser lacks, and respells what it would refuse, keeping each line's number.
type dotPrescan struct {
	builder  *topology.Builder // is told of comments
	rest     string
	out      strings.Builder
	chain    int   // links so far in this statement and those around it
	outer    []int // chain as it was at each open brace
	inAttrs  bool
	directed bool
	links    int
}

func (s *dotPrescan) step() error {
	switch c := s.rest[0]; {
	case c == '"':
		return s.quoted()
	case c == '<':
		return s.markup()
	case c == '#' || strings.HasPrefix(s.rest, "//"):
		comment, _, _ := strings.Cut(s.rest, "\n")
		s.rest = s.rest[len(comment):]
		s.builder.Cleanup.PassedOver |= feature.Comments
		return nil
	case strings.HasPrefix(s.rest, "/*"):
		comment, rest, closed := strings.Cut(s.rest[2:], "*/")
		if !closed {
			return errors.New("a comment is never closed")
		}
		s.out.WriteString(" " + lineBreaks(comment))
		s.rest = rest
		s.builder.Cleanup.PassedOver |= feature.Comments
		return nil
	case strings.IndexFunc(s.rest[:min(len(s.rest), 3)], unicode.IsSpace) == 0:
		s.space()
		return nil
	case c == ',' && !s.inAttrs:
		s.out.WriteString(" --" + dotComma + "-- ")
		s.rest = s.rest[1:]
		return s.lengthen(2)
	case strings.HasPrefix(s.rest, "->") && !s.directed:
		return errors.New("-> belongs in a digraph; the links of a graph are written --")
	case strings.HasPrefix(s.rest, "->") || strings.HasPrefix(s.rest, "--"):
		s.pass(2)
		return s.lengthen(1)
	}
	return s.punctuation()
}

// punctuation passes on one byte, and follows brackets and braces.
func (s *dotPrescan) punctuation() error {
	switch c := s.rest[0]; {
	case c == '[' || c == ']':
		s.inAttrs = c == '['
	case c == ';':
		s.endChain()
	case c == '{':
		if len(s.outer) == 0 {
			s.directed = strings.Contains(strings.ToLower(s.out.String()[max(0, s.out.Len()-4096):]), "digraph")
		}
		if s.outer = append(s.outer, s.chain); len(s.outer) > maxDepth {
			return errTooDeep
		}
	case c == '}' && len(s.outer) > 0:
		s.endChain()
		s.outer = s.outer[:len(s.outer)-1]
	}
	s.pass(1)
	return nil
}

// space passes on a gap, in which a pasted no-break space is a space too. A gap
// between two names ends a statement.
func (s *dotPrescan) space() {
	next, before := strings.TrimLeftFunc(s.rest, unicode.IsSpace), s.out.String()
	s.out.WriteString(" " + lineBreaks(s.rest[:len(s.rest)-len(next)]))
	s.rest = next
	before = strings.ToLower(strings.TrimRight(before[max(0, len(before)-32):], " \n"))
	goesOn := slices.ContainsFunc([]string{"--", "->", ":", "subgraph"}, func(end string) bool { return strings.HasSuffix(before, end) })
	if !goesOn && next != "" && !strings.ContainsAny(next[:1], "-,:{/#") {
		s.endChain()
	}
}

// lengthen limits a chain, since the parser recurses once for each of its links.
func (s *dotPrescan) lengthen(links int) error {
	if s.chain += links; s.chain > topology.MaxNodes {
		return errors.New("one statement is over the limit of 1,000,000 links in a row")
	}
	if s.links++; s.links > topology.MaxLinks {
		return topology.ErrTooManyLinks
	}
	return nil
}

func (s *dotPrescan) endChain() {
	if len(s.outer) > 0 {
		s.chain = s.outer[len(s.outer)-1]
	}
}

func (s *dotPrescan) pass(bytes int) {
	s.out.WriteString(s.rest[:bytes])
	s.rest = s.rest[bytes:]
}

func lineBreaks(text string) string { return strings.Repeat("\n", strings.Count(text, "\n")) }

// quoted passes on a string, joined with any that + adds to it.
func (s *dotPrescan) quoted() error {
	start, pieces := s.rest, []string(nil)
	for {
		end := closingQuote(s.rest)
		if end < 0 {
			return errors.New("a quote is never closed")
		}
		inside, after := s.rest[1:end], s.rest[end+1:]
		if strings.Contains(inside, "\n") && after != "" && !strings.ContainsAny(after[:1], " \t\n,;:=+-[]{}/#") {
			return errors.New("a quote is not closed before the next one opens")
		}
		if strings.Contains(inside, "\\\n") {
			inside = strings.NewReplacer(`\\`, `\\`, "\\\n", "").Replace(inside)
		}
		pieces = append(pieces, inside)
		next, joined := strings.CutPrefix(strings.TrimLeft(after, " \t\n"), "+")
		if s.rest = strings.TrimLeft(next, " \t\n"); !joined || !strings.HasPrefix(s.rest, `"`) {
			s.rest = after
			break
		}
	}
	text := strings.Join(pieces, "")
	// The parser takes any backslash at the end of a line for a continuation.
	text = strings.ReplaceAll(text, "\\\n", "\\\\\n\n")
	lost := strings.Count(start[:len(start)-len(s.rest)], "\n") - strings.Count(text, "\n")
	s.out.WriteString(`"` + text + `"` + strings.Repeat("\n", max(lost, 0)))
	return nil
}

// closingQuote finds the end of the string that text begins with, or returns -1.
func closingQuote(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i
		}
	}
	return -1
}

// markup passes on an HTML string.
func (s *dotPrescan) markup() error {
	for i, open := 0, 0; i < len(s.rest); i++ {
		switch s.rest[i] {
		case '<':
			open++
		case '>':
			if open--; open == 0 {
				s.pass(i + 1)
				return nil
			}
		}
	}
	return errors.New("a < is never closed")
}

// dotText returns what an id or a value says. In a label,
// Graphviz's escapes for line breaks and its entities are resolved too.
func dotText(raw string, isLabel bool) string {
	if !strings.HasPrefix(raw, `"`) {
		return raw
	}
	text := raw[1 : len(raw)-1]
	if strings.Contains(text, `\`) {
		var plain strings.Builder
		for i := 0; i < len(text); i++ {
			c := text[i]
			if c == '\\' && i+1 < len(text) {
				switch next := text[i+1]; {
				case next == '\\' || next == '"':
					c, i = next, i+1
				case isLabel && (next == 'n' || next == 'l' || next == 'r'):
					c, i = '\n', i+1
				}
			}
			plain.WriteByte(c)
		}
		text = plain.String()
	}
	if isLabel {
		return decodeEntities(text)
	}
	return text
}

func isDOTLabel(name string) bool { return strings.HasSuffix(name, "label") }

// withoutTags returns the words of an HTML label.
func withoutTags(markup string) string {
	var words []string
	for piece := range strings.SplitSeq(markup[1:len(markup)-1], ">") {
		text, _, _ := strings.Cut(piece, "<")
		words = append(words, strings.Fields(text)...)
	}
	return decodeEntities(strings.Join(words, " "))
}
