package provenance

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
)

// Bounds that no sidecar within its size limit reaches.
const (
	maxDepth    = 8
	maxElements = 2_000_000
)

// An element is XML as a sidecar uses it: a name, and either text or children.
// Space around the text means nothing, so indenting a file does not change it.
type element struct {
	name, text string
	children   []*element
}

func group(name string, children ...*element) *element {
	return &element{name: name, children: children}
}

// textElement holds any bytes. Plain prose stands as it is; what XML cannot
// carry, or an editor might tidy, is percent-encoded.
func textElement(name, value string) *element {
	fragile := func(c rune) bool { return !unicode.IsPrint(c) || c == utf8.RuneError }
	if strings.ContainsFunc(value, fragile) || !norm.NFC.IsNormalString(value) {
		value = escape(value)
	} else {
		value = strings.ReplaceAll(value, "%", "%25")
	}
	if strings.Trim(value, " ") != value {
		value = strings.ReplaceAll(value, " ", "%20")
	}
	return &element{name: name, text: value}
}

// linesElement has a child for each line of a leaf.
func linesElement(name string, lines []byte) *element {
	e := group(name)
	for line := range strings.Lines(string(lines)) {
		name, escaped, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		value, _ := url.PathUnescape(escaped)
		e.children = append(e.children, textElement(name, value))
	}
	return e
}

// lines is the reverse of linesElement.
func (e *element) lines() (text leafText) {
	for _, child := range e.children {
		value, _ := url.PathUnescape(child.text)
		text = text.line(child.name, escape(value))
	}
	return text
}

// child returns the first child of a name, or else an empty element.
func (e *element) child(name string) *element {
	for _, child := range e.children {
		if child.name == name {
			return child
		}
	}
	return group(name)
}

// difference returns the path to the first element in which e is not as wanted, or "".
func (e *element) difference(want *element) string {
	if e.name != want.name || e.text != want.text || len(e.children) != len(want.children) {
		return want.name
	}
	for i, child := range e.children {
		if path := child.difference(want.children[i]); path != "" {
			return e.name + "/" + path
		}
	}
	return ""
}

func (e *element) write(out *bytes.Buffer, indent string) {
	out.WriteString(indent + "<" + e.name + ">")
	_ = xml.EscapeText(out, []byte(e.text)) // a buffer never fails
	if len(e.children) > 0 {
		out.WriteByte('\n')
		for _, child := range e.children {
			child.write(out, indent+"  ")
		}
		out.WriteString(indent)
	}
	out.WriteString("</" + e.name + ">\n")
}

// parseElements reads a document in UTF-8, and returns its root.
func parseElements(text []byte) (*element, error) {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	// The text is decoded already, whatever its declaration says.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	p := elementParser{open: []*element{{}}}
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
	if roots := p.open[0].children; len(roots) == 1 && len(bytes.TrimSpace(p.text)) == 0 {
		return roots[0], nil
	}
	return nil, errors.New("it is not XML with one root element")
}

type elementParser struct {
	open  []*element // the document, then each element not yet closed
	text  []byte     // since the last tag
	count int
}

func (p *elementParser) take(token xml.Token) error {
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
		e := group(token.Name.Local)
		inner.children, p.open = append(inner.children, e), append(p.open, e)
	case xml.EndElement:
		inner.text, p.open = p.takeText(), p.open[:len(p.open)-1]
	case xml.CharData:
		p.text = append(p.text, token...)
	case xml.Directive:
		return errors.New("it has a document type")
	}
	return nil
}

func (p *elementParser) takeText() string {
	text := string(bytes.Trim(p.text, " \t\r\n"))
	p.text = p.text[:0]
	return text
}
