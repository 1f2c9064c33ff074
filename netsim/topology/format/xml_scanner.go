package format

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
)

// xmlToken is the kind of thing that an [xmlScanner] has reached.
type xmlToken uint8

const (
	xmlStart   xmlToken = iota // <name>
	xmlEmpty                   // <name/>
	xmlEnd                     // </name>
	xmlText                    // with its entities not yet resolved
	xmlCDATA                   // text that has no entities
	xmlComment                 // or a processing instruction
	xmlDeclaration
	xmlDoctype
)

// errCut says that the text ends inside a token. Unless the file ends there too, the scanner reads on.
var errCut = errors.New("not valid XML: the file ends inside a tag or a comment")

// xmlScanner cuts XML into tags and text, and refuses a tag that is not well formed. It holds a block
// of the file as one string and hands out pieces of it, so a token costs no allocation.
type xmlScanner struct {
	source io.Reader // nil once it has ended
	buffer []byte
	block  string
	at     int // in block, just after the latest token

	// The file has so many line breaks before the place counted in block.
	breaks, counted int

	text  string     // of the latest token; for a tag, its name as written
	name  xml.Name   // of the latest start tag
	attrs []xml.Attr // likewise
}

func newXMLScanner(r io.Reader) (*xmlScanner, error) {
	const declarationSize = 256
	buffered := bufio.NewReaderSize(r, declarationSize)
	s := &xmlScanner{source: buffered}
	head, err := buffered.Peek(declarationSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	declared := regexp.MustCompile(`^\s*<\?xml\s[^>]*encoding\s*=\s*["']([\w.:-]+)`).FindStringSubmatch(string(head))
	// UTF-16 has been decoded by its byte order mark.
	if declared != nil && !strings.HasPrefix(strings.ToLower(declared[1]), "utf") {
		if s.source, err = charset.NewReaderLabel(declared[1], buffered); err != nil {
			return nil, fmt.Errorf("the encoding %.40q is unknown; save the file as UTF-8", declared[1])
		}
	}
	return s, nil
}

// line returns the line on which the latest token ends.
func (s *xmlScanner) line() int {
	s.breaks += strings.Count(s.block[s.counted:s.at], "\n")
	s.counted = s.at
	return s.breaks + 1
}

// scan moves to the next token, or returns [io.EOF].
func (s *xmlScanner) scan() (xmlToken, error) {
	for {
		token, length, err := s.token(s.block[s.at:])
		if err == nil || s.source == nil || !errors.Is(err, errCut) {
			s.at += length
			return token, err
		}
		if err := s.refill(); err != nil {
			return 0, err
		}
	}
}

// skipIndent passes white space that has only a tag after it, which saves making a token of it.
func (s *xmlScanner) skipIndent() {
	if at := pastXMLSpace(s.block, s.at); at < len(s.block) && s.block[at] == '<' {
		s.at = at
	}
}

// refill starts a new block with what is left of the present one.
func (s *xmlScanner) refill() error {
	s.line()
	rest := s.block[s.at:]
	size := max(bufferSize, 2*len(rest)) // doubling keeps the time for one long token linear
	s.buffer = append(slices.Grow(s.buffer[:0], size), rest...)
	n, err := io.ReadFull(s.source, s.buffer[len(rest):size])
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		s.source, err = nil, nil
	}
	s.block, s.at, s.counted = string(s.buffer[:len(rest)+n]), 0, 0
	return err
}

// token reads the token that text begins with. After a fault, length says where that is.
func (s *xmlScanner) token(text string) (token xmlToken, length int, err error) {
	switch {
	case text == "" && s.source == nil:
		return 0, 0, io.EOF
	case text == "" || text == "<":
		return 0, 0, errCut
	case text[0] != '<':
		return s.characters(text)
	case text[1] == '/':
		length, err = s.enclosed(text, "</", ">")
		for s.text != "" && isXMLSpace(s.text[len(s.text)-1]) {
			s.text = s.text[:len(s.text)-1]
		}
		return xmlEnd, length, err
	case text[1] == '?':
		length, err = s.enclosed(text, "<?", "?>")
		if len(s.text) > len("xml") && strings.HasPrefix(s.text, "xml") && isXMLSpace(s.text[len("xml")]) {
			return xmlDeclaration, length, err
		}
		return xmlComment, length, err
	case text[1] != '!':
		return s.startTag(text)
	case strings.HasPrefix(text, "<!--"):
		length, err = s.enclosed(text, "<!--", "-->")
		return xmlComment, length, err
	case strings.HasPrefix(text, "<![CDATA["):
		length, err = s.enclosed(text, "<![CDATA[", "]]>")
		return xmlCDATA, length, err
	}
	length, err = doctypeLength(text)
	return xmlDoctype, length, err
}

func (s *xmlScanner) characters(text string) (xmlToken, int, error) {
	length := strings.IndexByte(text, '<')
	if length < 0 {
		if s.source != nil {
			return 0, 0, errCut
		}
		length = len(text)
	}
	s.text = text[:length]
	return xmlText, length, nil
}

// enclosed reads a token that ends at the first closing.
func (s *xmlScanner) enclosed(text, opening, closing string) (length int, err error) {
	inside, after, closed := strings.Cut(text[len(opening):], closing)
	if !closed {
		return 0, errCut
	}
	s.text = inside
	return len(text) - len(after), nil
}

func (s *xmlScanner) startTag(text string) (token xmlToken, length int, err error) {
	s.name, length = leadingXMLName(text[1:])
	s.text, s.attrs = text[1:1+length], s.attrs[:0]
	for at := 1 + length; ; at += length {
		at = pastXMLSpace(text, at)
		switch rest := text[at:]; {
		case rest == "" || rest == "/":
			return 0, 0, errCut
		case s.text == "":
			return 0, at, invalidXML("a < begins no tag; write it as &lt;")
		case rest[0] == '>':
			return xmlStart, at + len(">"), nil
		case strings.HasPrefix(rest, "/>"):
			return xmlEmpty, at + len("/>"), nil
		}
		if length, err = s.attr(text[at:]); err != nil {
			return 0, at, err
		}
	}
}

// attr reads the name="value" that text begins with.
func (s *xmlScanner) attr(text string) (length int, err error) {
	name, length := leadingXMLName(text)
	equals := pastXMLSpace(text, length)
	if equals == len(text) {
		return 0, errCut
	}
	if length == 0 {
		return 0, invalidXML("<%.40s has %.12q where an attribute or > should be", s.text, text)
	}
	opening := pastXMLSpace(text, equals+1)
	if opening == len(text) {
		return 0, errCut
	}
	if text[equals] != '=' || text[opening] != '"' && text[opening] != '\'' {
		return 0, invalidXML("the attribute %.40s needs a value in quotes", text[:length])
	}
	value := text[opening+1:]
	if length = plainLength(value); length < len(value) && value[length] == text[opening] {
		value = value[:length]
	} else if length = strings.IndexByte(value, text[opening]); length < 0 {
		return 0, errCut
	} else if value, err = unescape(value[:length]); err != nil {
		return 0, err
	}
	s.attrs = append(s.attrs, xml.Attr{})
	a := &s.attrs[len(s.attrs)-1] // filled in place, since copying one that was just written stalls the processor
	a.Name.Space, a.Name.Local, a.Value = name.Space, name.Local, value
	return opening + length + len(`""`), nil
}

// doctypeLength measures <!DOCTYPE ...>, in which there may be strings, comments and further declarations.
func doctypeLength(text string) (int, error) {
	for at, depth := 0, 0; at < len(text); at++ {
		closing := ""
		switch c := text[at]; {
		case strings.HasPrefix(text[at:], "<!--"):
			closing = "-->"
		case c == '"' || c == '\'':
			closing = text[at : at+1]
		case c == '<':
			depth++
		case c == '>':
			if depth--; depth == 0 {
				return at + 1, nil
			}
		}
		if closing != "" {
			inside := strings.Index(text[at+1:], closing)
			if inside < 0 {
				break
			}
			at += inside + len(closing)
		}
	}
	return 0, errCut
}

func invalidXML(cause string, args ...any) error {
	return fmt.Errorf("not valid XML: "+cause, args...)
}
