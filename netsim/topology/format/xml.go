package format

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
)

// document walks an XML file one element at a time. It leaves prefixes as they
// are written, so that foreign markup can be saved again as it came.
type document struct {
	decoder *xml.Decoder
	open    []xml.Name
	// passedOver is what has been read and not kept.
	passedOver feature.Set
}

func newDocument(r io.Reader) *document {
	decoder := xml.NewDecoder(bufio.NewReaderSize(r, bufferSize))
	decoder.CharsetReader = func(label string, r io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf") {
			return r, nil // UTF-16 was decoded by its byte order mark
		}
		return charset.NewReaderLabel(label, r)
	}
	return &document{decoder: decoder}
}

func (d *document) line() int {
	line, _ := d.decoder.InputPos()
	return line
}

// next returns the next token, having checked that elements nest.
func (d *document) next() (xml.Token, error) {
	token, err := d.decoder.RawToken()
	if err != nil {
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, fmt.Errorf("not valid XML: %s", strings.ToValidUTF8(strings.Join(strings.Fields(syntax.Msg), " "), "?"))
		}
		if errors.Is(err, io.EOF) && len(d.open) > 0 {
			return nil, fmt.Errorf("the file ends before </%s>", qualified(d.open[len(d.open)-1]))
		}
		return nil, err
	}
	switch t := token.(type) {
	case xml.StartElement:
		if d.open = append(d.open, t.Name); len(d.open) > maxDepth {
			return nil, errTooDeep
		}
	case xml.EndElement:
		last := len(d.open) - 1
		if last < 0 {
			return nil, fmt.Errorf("</%s> closes nothing", qualified(t.Name))
		}
		if d.open[last] != t.Name {
			return nil, fmt.Errorf("<%s> is closed by </%s>", qualified(d.open[last]), qualified(t.Name))
		}
		d.open = d.open[:last]
	case xml.Comment:
		d.passedOver |= feature.Comments
	case xml.ProcInst:
		if t.Target != "xml" {
			d.passedOver |= feature.Comments
		}
	case xml.Directive:
		d.passedOver |= feature.Markup
	}
	return token, nil
}

// children visits each child of the element just opened, or each root if none
// is open. What visit leaves unread of a child is skipped.
func (d *document) children(visit func(xml.StartElement) error) error {
	for depth := len(d.open); len(d.open) >= depth; {
		token, err := d.next()
		if errors.Is(err, io.EOF) {
			break
		}
		switch t := token.(type) {
		case xml.StartElement:
			if len(d.open) == depth+1 {
				err = visit(t)
			} else {
				d.passedOver |= feature.Markup
			}
		case xml.CharData:
			if len(bytes.TrimSpace(t)) > 0 {
				d.passedOver |= feature.Markup
			}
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
		switch t := token.(type) {
		case xml.CharData:
			if isMarkup {
				all.WriteString(escapeText(string(t)))
			} else {
				all.Write(t)
			}
		case xml.StartElement:
			if !isMarkup {
				text := all.String()
				all.Reset()
				all.WriteString(escapeText(text))
				isMarkup = true
			}
			all.WriteString("<" + qualified(t.Name))
			for _, a := range t.Attr {
				all.WriteString(" " + qualified(a.Name) + `="` + escape(a.Value) + `"`)
			}
			all.WriteByte('>')
		case xml.EndElement:
			all.WriteString("</" + qualified(t.Name) + ">")
		}
	}
}

// passOverOthers records a feature if the element has an XML attribute beside the known ones.
func (d *document) passOverOthers(f feature.Set, element xml.StartElement, known ...string) {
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
func (d *document) withPlainAttrs(as attrs, element xml.StartElement, structural ...string) attrs {
	children := as
	for _, a := range element.Attr {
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

func qualified(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	return name.Space + ":" + name.Local
}

// attribute returns the value of an XML attribute, or "" without it.
func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name && a.Name.Space == "" {
			return a.Value
		}
	}
	return ""
}

// escape makes text safe in an XML attribute or element.
func escape(text string) string {
	if !strings.ContainsAny(text, "<>&\"\t\n\r") {
		return text
	}
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a strings.Builder cannot fail
	return escaped.String()
}

// escapeText is escape for the inside of an element, where line breaks can stay.
func escapeText(text string) string { return strings.ReplaceAll(escape(text), "&#xA;", "\n") }

// fitsXML reports whether XML 1.0 has a way to write all of text.
func fitsXML(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool {
		return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF
	})
}
