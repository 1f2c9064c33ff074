package format

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
)

// pajekReader reads a file of sections, each under a heading such as *Edges.
// Vertices are numbered from 1, and need no line of their own.
type pajekReader struct {
	builder   *topology.Builder
	row       func(words []string) error // reads a line of the present section
	nodes     []topology.Node            // nil before *Vertices
	described []bool
	firstMode int // in a two-mode network, how many vertices are of the first kind
	directed  bool
	relation  attrs
	cellsLeft int // of the present matrix
}

func readPajek(file io.Reader, b *topology.Builder) (int, error) {
	text, line, err := wholeText(file, func(string) encoding.Encoding { return nil })
	if err != nil {
		return line, err
	}
	r := pajekReader{builder: b, row: func([]string) error { return errPajekStart }}
	for rest := strings.TrimRightFunc(text, unicode.IsSpace); rest != ""; {
		var each string
		each, rest, _ = strings.Cut(rest, "\n")
		line++
		if err := r.line(strings.TrimSpace(each), rest == ""); err != nil {
			return line, err
		}
	}
	if r.nodes == nil {
		return 0, errPajekStart
	}
	if err := r.endSection(); err != nil {
		return line, err
	}
	// NetworkX puts every vertex at the origin when it has no positions.
	drawn := slices.ContainsFunc(r.nodes, func(n topology.Node) bool { return n.Pos != topology.Point{} })
	for _, n := range r.nodes {
		n.Placed = n.Placed && drawn
		if _, err := b.AddNode(n); err != nil {
			return 0, err
		}
	}
	return 0, nil
}

var errPajekStart = errors.New("not Pajek: *Vertices and their number must come first")

func (r *pajekReader) line(text string, last bool) error {
	if text == "" {
		return nil
	}
	if text[0] == '%' {
		r.builder.Cleanup.PassedOver |= feature.Comments
		return nil
	}
	words, err := pajekWords(text, last)
	switch {
	case err != nil:
		return err
	case text[0] == '*':
		return r.heading(words)
	}
	return r.row(words)
}

// pajekWords splits a line at spaces outside quotes, and leaves the quotes on.
// A missing last quote is forgiven only where one word follows the first, and
// never on the last line, where it is the sign of a file that was cut short.
func pajekWords(text string, last bool) ([]string, error) {
	if !strings.Contains(text, `"`) {
		return strings.Fields(text), nil
	}
	var words []string
	for ; text != ""; text = strings.TrimSpace(text) {
		end := strings.IndexFunc(text, unicode.IsSpace)
		if text[0] == '"' {
			closing := closingQuote(text)
			if closing < 0 { // Pajek itself has no escapes
				closing = strings.Index(text[1:], `"`) + 1
			}
			switch {
			case closing > 0:
				end = closing + 1
			case last:
				return nil, errors.New("the file ends inside a quote")
			case end >= 0:
				return nil, errors.New("a quote is never closed")
			}
		}
		if end < 0 {
			end = len(text)
		}
		words, text = append(words, text[:end]), text[end:]
	}
	return words, nil
}

func pajekAttr(name, word string) topology.Attr {
	if text, quoted := strings.CutPrefix(word, `"`); quoted {
		text = strings.ReplaceAll(strings.TrimSuffix(text, `"`), `\"`, `"`)
		return topology.Attr{Name: name, Value: decodeEntities(strings.ReplaceAll(text, `\\`, `\`))}
	}
	return bareAttr(name, word)
}

func pajekText(words ...string) string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = pajekAttr("", word).Value
	}
	return strings.Join(texts, " ")
}

func (r *pajekReader) endSection() error {
	if r.cellsLeft > 0 {
		return fmt.Errorf("the matrix ends with %d of its numbers missing", r.cellsLeft)
	}
	return nil
}

func (r *pajekReader) heading(words []string) error {
	if err := r.endSection(); err != nil {
		return err
	}
	name := strings.ToLower(words[0])
	switch name {
	case "*network":
		if len(words) > 1 {
			r.builder.AddAttrs(topology.Attr{Name: "name", Value: pajekText(words[1:]...)})
		}
		return nil
	case "*vertices":
		r.row = r.vertex
		return r.declare(words[1:])
	case "*edges", "*arcs":
		r.row = r.pair
	case "*edgeslist", "*arcslist":
		r.row = r.list
	case "*matrix":
		rows, columns := r.matrixSize()
		r.row, r.cellsLeft = r.cells, rows*columns
	default:
		return fmt.Errorf("%.40q is not a section of a Pajek network", words[0])
	}
	if r.nodes == nil {
		return errPajekStart
	}
	r.directed, r.relation = !strings.HasPrefix(name, "*edges"), nil
	if len(words) > 1 && strings.HasPrefix(words[1], ":") { // :2 "Central", or only :2
		r.relation = attrs{{Name: "relation", Value: strings.TrimPrefix(pajekText(words[len(words)-1]), ":")}}
	}
	return nil
}

// declare checks the counts of *Vertices, and only then makes room for them.
func (r *pajekReader) declare(counts []string) error {
	if r.nodes != nil {
		return errors.New("a second *Vertices: a file may hold only one network")
	}
	if len(counts) == 0 {
		return errPajekStart
	}
	count, err := strconv.ParseUint(counts[0], 10, 64)
	if count > topology.MaxNodes {
		return topology.ErrTooManyNodes
	}
	if err != nil {
		return fmt.Errorf("*Vertices is followed by %.40q in place of their number", counts[0])
	}
	r.nodes, r.described = make([]topology.Node, count), make([]bool, count)
	for i := range r.nodes {
		r.nodes[i] = topology.NewNode(strconv.Itoa(i + 1))
		if _, err := r.builder.Ensure(r.nodes[i].ID); err != nil {
			return err
		}
	}
	if len(counts) > 1 && counts[1] != "0" {
		last, err := r.number(counts[1])
		r.firstMode = int(last) + 1
		r.builder.Cleanup.PassedOver |= feature.Groups
		return err
	}
	return nil
}

// number returns the place of a vertex.
func (r *pajekReader) number(word string) (int32, error) {
	i, err := strconv.ParseInt(word, 10, 32)
	if err != nil || i < 1 || int(i) > len(r.nodes) {
		return 0, fmt.Errorf("%.40q is not a vertex: they are numbered from 1 to %d", word, len(r.nodes))
	}
	return int32(i) - 1, nil
}

// vertex reads a number, then optionally a label, coordinates and parameters.
func (r *pajekReader) vertex(words []string) error {
	i, err := r.number(words[0])
	if err != nil {
		return err
	}
	if r.described[i] {
		return fmt.Errorf("two vertices have the number %d", i+1)
	}
	r.described[i] = true
	if len(words) == 1 {
		return nil
	}
	as, rest := attrs{{Name: "label", Value: pajekText(words[1])}}, words[2:]
	as, rest = leadingNumbers(as, rest, "x", "y", "z")
	if r.nodes[i], err = describe(r.nodes[i].ID, withParameters(as, rest)); err != nil {
		return err
	}
	return r.nodes[i].Check() // now, while its line is known
}

// leadingNumbers names the numbers that words begin with, and returns the other words.
func leadingNumbers(as attrs, words []string, names ...string) (attrs, []string) {
	for _, name := range names {
		if len(words) == 0 {
			break
		}
		if _, ok := parseReal(words[0]); !ok {
			break
		}
		as, words = append(as, bareAttr(name, strings.Replace(words[0], ",", ".", 1))), words[1:]
	}
	return as, words
}

// withParameters appends pairs of name and value, a shape, and times such as [1-5].
func withParameters(as attrs, words []string) attrs {
	shapes := []string{"ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man", "woman"}
	for ; len(words) > 0; words = words[1:] {
		switch word := words[0]; {
		case word[0] == '[':
			as = append(as, topology.Attr{Name: "time", Value: word})
		case slices.Contains(shapes, word):
			as = append(as, topology.Attr{Name: "shape", Value: word})
		case len(words) == 1:
			as = append(as, pajekAttr("note", word))
		default:
			words = words[1:]
			as = append(as, pajekAttr(pajekText(word), words[0]))
		}
	}
	return as
}
