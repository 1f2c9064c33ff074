package format

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
)

// document walks an XML file one element at a time. It leaves prefixes as they
// are written, so that foreign markup can be saved again as it came.
type document struct {
	*xmlScanner
	open    []openElement
	closing bool // the last of open was written as <name/>
	// passedOver is what has been read and not kept.
	passedOver feature.Set
}

// openElement lends the room for its attributes to the next element at its depth.
// So they are good until its next sibling opens.
type openElement struct {
	xml.StartElement
	written string // its name, with any prefix
}

// innermost returns the element that was opened last.
func (d *document) innermost() *openElement { return &d.open[len(d.open)-1] }

// next moves to the next token, having checked that elements nest. An empty element is a start and an end.
func (d *document) next() (xmlToken, error) {
	if d.closing {
		d.open, d.closing = d.open[:len(d.open)-1], false
		return xmlEnd, nil
	}
	token, err := d.scan()
	switch {
	case err != nil:
		if errors.Is(err, io.EOF) && len(d.open) > 0 {
			err = fmt.Errorf("the file ends before </%s>", d.innermost().written)
		}
	case token == xmlStart || token == xmlEmpty:
		d.closing = token == xmlEmpty
		return xmlStart, d.push()
	case token == xmlEnd:
		err = d.pop()
	case token == xmlComment:
		d.passedOver |= feature.Comments
	case token == xmlDoctype:
		d.passedOver |= feature.Markup
	}
	return token, err
}

func (d *document) push() error {
	if len(d.open) == maxDepth {
		return errTooDeep
	}
	d.open = slices.Grow(d.open, 1)[:len(d.open)+1]
	element := d.innermost()
	element.written, element.Name = d.text, d.name
	element.Attr, d.attrs = d.attrs, element.Attr
	return nil
}

func (d *document) pop() error {
	switch {
	case len(d.open) > 0 && d.innermost().written == d.text:
		d.open = d.open[:len(d.open)-1]
		return nil
	case !isXMLName(d.text):
		return invalidXML("%.40q is no name for an element", d.text)
	case len(d.open) == 0:
		return fmt.Errorf("</%s> closes nothing", d.text)
	}
	return fmt.Errorf("<%s> is closed by </%s>", d.innermost().written, d.text)
}

// decoded returns what the latest token says, which is text or CDATA.
func (d *document) decoded(token xmlToken) (string, error) {
	if token == xmlCDATA {
		return literalText(d.text)
	}
	return unescape(d.text)
}

// children visits each child of the element just opened, or each root if none
// is open. What visit leaves unread of a child is skipped, and the child is only lent.
func (d *document) children(visit func(*xml.StartElement) error) error {
	for depth := len(d.open); len(d.open) >= depth; {
		if !d.closing {
			d.skipIndent()
		}
		token, err := d.next()
		switch {
		case err != nil:
			if errors.Is(err, io.EOF) {
				return nil
			}
		case token == xmlStart && len(d.open) == depth+1:
			err = visit(&d.innermost().StartElement)
		case token == xmlStart:
			d.passedOver |= feature.Markup
		case (token == xmlText || token == xmlCDATA) && pastXMLSpace(d.text, 0) < len(d.text):
			d.passedOver |= feature.Markup
			_, err = d.decoded(token)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// content reads the rest of the element just opened: its text or, if it has
// children, its markup.
func (d *document) content() (content string, isMarkup bool, err error) {
	var all strings.Builder
	for depth := len(d.open); ; {
		token, err := d.next()
		if err != nil || len(d.open) < depth {
			return all.String(), isMarkup, err
		}
		switch token {
		case xmlText, xmlCDATA:
			text, err := d.decoded(token)
			if err != nil {
				return "", false, err
			}
			if isMarkup {
				text = escapeText(text)
			}
			all.WriteString(text)
		case xmlStart:
			if !isMarkup {
				text := all.String()
				all.Reset()
				all.WriteString(escapeText(text))
				isMarkup = true
			}
			all.WriteString("<" + d.text)
			for _, a := range d.innermost().Attr {
				all.WriteString(" " + qualified(a.Name) + `="` + escape(a.Value) + `"`)
			}
			all.WriteByte('>')
		case xmlEnd:
			all.WriteString("</" + d.text + ">")
		}
	}
}

// passOverOthers records a feature if the element has an XML attribute beside the known ones.
func (d *document) passOverOthers(f feature.Set, element *xml.StartElement, known ...string) {
	for _, a := range element.Attr {
		if !isBookkeeping(a.Name) && !slices.Contains(known, qualified(a.Name)) {
			d.passedOver |= f
		}
	}
}

// isBookkeeping reports whether an XML attribute only helps a parser, and says nothing of the network.
func isBookkeeping(name xml.Name) bool {
	return name.Space == "xmlns" || name.Space == "xsi" || name.Local == "xmlns" ||
		name == xml.Name{Space: "xml", Local: "space"} || strings.HasPrefix(name.Local, "parse.")
}

// withPlainAttrs appends the XML attributes of a node or an edge, but for the
// structural ones. A child of the same name prevails over one.
func (d *document) withPlainAttrs(as attrs, element *xml.StartElement, structural ...string) attrs {
	children := as
	for i := range element.Attr {
		a := &element.Attr[i]
		switch name := a.Name.Local; {
		case a.Name.Space == "" && slices.Contains(structural, name), isBookkeeping(a.Name):
		case a.Name.Space == "" && children.find(name) < 0:
			as = append(as, topology.Attr{Name: name, Value: a.Value})
		default:
			d.passedOver |= feature.Markup
		}
	}
	return as
}

// attribute returns the value of an XML attribute, or "" without it.
func attribute(element *xml.StartElement, name string) string {
	for i := range element.Attr {
		if a := &element.Attr[i]; a.Name.Local == name && a.Name.Space == "" {
			return a.Value
		}
	}
	return ""
}
