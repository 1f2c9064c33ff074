// Package xmltree writes, reads and compares the plain XML of a sidecar, which
// has no attributes, namespaces or mixed content. Start at [Element].
package xmltree

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/trustbench/trustbench/provenance/internal/canon"
)

// Bounds that no sidecar within its size limit reaches.
const (
	maxDepth    = 8
	maxElements = 2_000_000
)

// An Element has a name, and either text or children.
// Space around the text means nothing, so indenting a file does not change it.
type Element struct {
	Name, Text string
	Children   []*Element
}

// Group returns an element that holds others.
func Group(name string, children ...*Element) *Element {
	return &Element{Name: name, Children: children}
}

// Value holds any bytes. Plain prose stands as it is; what XML cannot
// carry, or an editor might tidy, is percent-encoded.
func Value(name, value string) *Element {
	fragile := func(c rune) bool { return !unicode.IsPrint(c) || c == utf8.RuneError }
	if strings.ContainsFunc(value, fragile) || !norm.NFC.IsNormalString(value) {
		value = canon.Escape(value)
	} else {
		value = strings.ReplaceAll(value, "%", "%25")
	}
	if strings.Trim(value, " ") != value {
		value = strings.ReplaceAll(value, " ", "%20")
	}
	return &Element{Name: name, Text: value}
}

// FromLines has a child for each line of a [canon.Text].
func FromLines(name string, lines []byte) *Element {
	e := Group(name)
	for line := range strings.Lines(string(lines)) {
		name, escaped, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		value, _ := url.PathUnescape(escaped)
		e.Children = append(e.Children, Value(name, value))
	}
	return e
}

// Lines is the reverse of FromLines.
func (e *Element) Lines() (text canon.Text) {
	for _, child := range e.Children {
		value, _ := url.PathUnescape(child.Text)
		text = text.EscapedLine(child.Name, value)
	}
	return text
}

// Child returns the first child of a name, or else an empty element.
func (e *Element) Child(name string) *Element {
	for _, child := range e.Children {
		if child.Name == name {
			return child
		}
	}
	return Group(name)
}

// Difference returns the path to the first element in which e is not as wanted, or "".
func (e *Element) Difference(want *Element) string {
	if e.Name != want.Name || e.Text != want.Text || len(e.Children) != len(want.Children) {
		return want.Name
	}
	for i, child := range e.Children {
		if path := child.Difference(want.Children[i]); path != "" {
			return e.Name + "/" + path
		}
	}
	return ""
}

// Write writes e with each child on a line of its own.
func (e *Element) Write(out *bytes.Buffer, indent string) {
	out.WriteString(indent + "<" + e.Name + ">")
	_ = xml.EscapeText(out, []byte(e.Text)) // a buffer never fails
	if len(e.Children) > 0 {
		out.WriteByte('\n')
		for _, child := range e.Children {
			child.Write(out, indent+"  ")
		}
		out.WriteString(indent)
	}
	out.WriteString("</" + e.Name + ">\n")
}

// Parse reads a document in UTF-8, and returns its root.
func Parse(text []byte) (*Element, error) {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	// The text is decoded already, whatever its declaration says.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	p := parser{open: []*Element{{}}}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		if err := p.take(token); err != nil {
			line, _ := decoder.InputPos()
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
	}
	if roots := p.open[0].Children; len(roots) == 1 && len(bytes.TrimSpace(p.text)) == 0 {
		return roots[0], nil
	}
	return nil, errors.New("it is not XML with one root element")
}

type parser struct {
	open  []*Element // the document, then each element not yet closed
	text  []byte     // since the last tag
	count int
}

func (p *parser) take(token xml.Token) error {
	inner := p.open[len(p.open)-1]
	switch token := token.(type) {
	case xml.StartElement:
		if len(token.Attr) > 0 || token.Name.Space != "" {
			return fmt.Errorf("%s has an attribute or a namespace", token.Name.Local)
		}
		if p.count++; p.count > maxElements || len(p.open) > maxDepth {
			return errors.New("the elements are too many or too deep")
		}
		if p.takeText() != "" {
			return errors.New("there is text between elements")
		}
		e := Group(token.Name.Local)
		inner.Children, p.open = append(inner.Children, e), append(p.open, e)
	case xml.EndElement:
		inner.Text, p.open = p.takeText(), p.open[:len(p.open)-1]
	case xml.CharData:
		p.text = append(p.text, token...)
	case xml.Directive:
		return errors.New("it has a document type")
	}
	return nil
}

func (p *parser) takeText() string {
	text := string(bytes.Trim(p.text, " \t\r\n"))
	p.text = p.text[:0]
	return text
}
