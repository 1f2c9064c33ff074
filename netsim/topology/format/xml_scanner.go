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

	"github.com/tdewolff/parse/v2"
	lex "github.com/tdewolff/parse/v2/xml"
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

// xmlScanner cuts XML into tags and text. The lexer beneath it wants all its input at once and checks
// little, so the scanner feeds it a block at a time, and refuses what is not well formed.
// The strings that it hands out are pieces of the block, so a token costs no allocation.
type xmlScanner struct {
	source io.Reader // nil once it has ended
	block  string
	buffer []byte // the lexer's copy of block, in which it may write
	input  *parse.Input
	lexer  *lex.Lexer

	// There are so many line breaks before the place counted in block.
	breaks, counted int

	text  string     // of the latest token; for a tag, its name
	attrs []xml.Attr // of the latest start tag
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
	return s, s.refill(0)
}

// refill starts a new block at a place in the present one.
func (s *xmlScanner) refill(from int) error {
	s.lineAt(from)
	rest := s.block[from:]
	size := max(bufferSize, 2*len(rest))                          // doubling keeps the time for one long token linear
	s.buffer = append(slices.Grow(s.buffer[:0], size+1), rest...) // the lexer wants room to mark the end
	n, err := io.ReadFull(s.source, s.buffer[len(rest):size])
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		s.source, err = nil, nil
	}
	s.buffer = s.buffer[:len(rest)+n]
	s.block, s.counted, s.input = string(s.buffer), 0, parse.NewInputBytes(s.buffer)
	s.lexer = lex.NewLexer(s.input)
	return err
}

// line returns the line on which the latest token ends.
func (s *xmlScanner) line() int { return s.lineAt(max(s.counted, s.input.Offset())) }

func (s *xmlScanner) lineAt(place int) int {
	s.breaks += strings.Count(s.block[s.counted:place], "\n")
	s.counted = place
	return s.breaks + 1
}

// scan moves to the next token, or returns [io.EOF].
func (s *xmlScanner) scan() (xmlToken, error) {
	// The end of a block may cut a token anywhere, so one that comes near it is read again from the next.
	const longestOpening = len("<![CDATA[")
	for {
		start := s.input.Offset()
		token, err := s.token()
		if s.source == nil || s.input.Offset()+longestOpening < len(s.block) {
			return token, err
		}
		if err := s.refill(start); err != nil {
			return 0, err
		}
	}
}

// lexeme returns the next of the lexer's tokens, as it is written.
func (s *xmlScanner) lexeme() (lex.TokenType, string) {
	kind, written := s.lexer.Next()
	end := s.input.Offset()
	return kind, s.block[end-len(written) : end]
}

func (s *xmlScanner) token() (xmlToken, error) {
	switch kind, written := s.lexeme(); kind {
	case lex.TextToken:
		s.text = written
		return xmlText, nil
	case lex.StartTagToken:
		s.text = written[len("<"):]
		return s.startTag()
	case lex.EndTagToken:
		if s.text = written[len("</"):][:len(s.lexer.Text())]; !strings.HasSuffix(written, ">") {
			return 0, invalidXML("a tag is never closed")
		}
		return xmlEnd, nil
	case lex.CDATAToken:
		s.text = written[len("<![CDATA["):][:len(s.lexer.Text())]
		return xmlCDATA, nil
	case lex.StartTagPIToken:
		return s.instruction(written)
	case lex.CommentToken:
		return xmlComment, nil
	case lex.DOCTYPEToken:
		return xmlDoctype, nil
	}
	if errors.Is(s.lexer.Err(), io.EOF) {
		return 0, io.EOF
	}
	return 0, invalidXML("there is a null character")
}

// startTag reads what follows the name of a tag.
func (s *xmlScanner) startTag() (xmlToken, error) {
	if !isXMLName(s.text) {
		return 0, invalidXML("%.40q is no name for an element; write a < in text as &lt;", s.text)
	}
	for s.attrs = s.attrs[:0]; ; {
		switch kind, written := s.lexeme(); kind {
		case lex.StartTagCloseToken:
			return xmlStart, nil
		case lex.StartTagCloseVoidToken:
			return xmlEmpty, nil
		case lex.AttributeToken:
			if err := s.addAttr(written); err != nil {
				return 0, err
			}
		default:
			return 0, invalidXML("the tag <%.40s is never closed", s.text)
		}
	}
}

func (s *xmlScanner) addAttr(written string) error {
	name, quoted := pastXMLSpace(written)[:len(s.lexer.Text())], written[len(written)-len(s.lexer.AttrVal()):]
	last := len(quoted) - 1
	switch {
	case !isXMLName(name):
		return invalidXML("%.40q is no name for an attribute", name)
	case last < 1 || quoted[0] != '"' && quoted[0] != '\'' || quoted[last] != quoted[0]:
		return invalidXML("the attribute %.40s needs a value in quotes", name)
	}
	value, err := unescape(quoted[1:last])
	s.attrs = append(s.attrs, xml.Attr{Name: splitName(name), Value: value})
	return err
}

// instruction passes over what follows the opening of <?target ... ?>.
func (s *xmlScanner) instruction(opening string) (xmlToken, error) {
	kind, _ := s.lexeme()
	for kind == lex.AttributeToken {
		kind, _ = s.lexeme()
	}
	switch {
	case kind == lex.ErrorToken:
		return 0, invalidXML("a <? is never closed")
	case opening == "<?xml":
		return xmlDeclaration, nil
	}
	return xmlComment, nil
}

func invalidXML(cause string, args ...any) error { return fmt.Errorf("not valid XML: "+cause, args...) }
