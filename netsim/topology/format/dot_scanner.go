package format

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// dotToken is the kind of thing that a [dotScanner] has reached. A mark of punctuation is its own byte.
type dotToken byte

const (
	dotEnd  dotToken = iota
	dotID            // a word, a numeral, a string in quotes or HTML
	dotLink          // -- or ->
	dotGraph
	dotDigraph
	dotSubgraph
	dotStrict
	dotNodeKeyword
	dotEdgeKeyword
	dotFault // the scanner's err says why
)

// dotScanner cuts DOT into tokens. A fault is a token that no rule of the grammar takes,
// so that the parser need not check for one at each step.
type dotScanner struct {
	source    string
	start, at int // of the present token, and just after it
	commented bool

	token dotToken
	text  string // as written, with any quotes
	err   error
}

// lineAt returns the line of a place in the source.
func (s *dotScanner) lineAt(place int) int { return 1 + strings.Count(s.source[:place], "\n") }

// unexpected says why the present token cannot be.
func (s *dotScanner) unexpected() error {
	switch s.token {
	case dotFault:
		return s.err
	case dotEnd:
		return errors.New("not valid DOT: unexpected end-of-file")
	}
	return fmt.Errorf("not valid DOT: unexpected %.60q", s.text)
}

// accept passes the present token if it is of the given kind.
func (s *dotScanner) accept(token dotToken) bool {
	if s.token != token {
		return false
	}
	s.next()
	return true
}

// expect passes the present token, which must be of the given kind, and returns its text.
func (s *dotScanner) expect(token dotToken) (string, error) {
	if text := s.text; s.accept(token) {
		return text, nil
	}
	return "", s.unexpected()
}

func (s *dotScanner) next() {
	s.skipGap()
	if s.at == len(s.source) {
		s.token, s.text, s.start = dotEnd, "", len(strings.TrimRight(s.source, "\n"))
		return
	}
	s.start = s.at
	switch rest := s.source[s.at:]; {
	case rest[0] == '"':
		s.quoted()
	case strings.HasPrefix(rest, "--"), strings.HasPrefix(rest, "->"):
		s.take(dotLink, len("--"))
	case rest[0] == '<':
		s.markup()
	case strings.HasPrefix(rest, "/*"):
		s.fail("a comment is never closed")
	default:
		s.word()
	}
}

func (s *dotScanner) take(token dotToken, length int) {
	s.token, s.text = token, s.source[s.at:s.at+length]
	s.at += length
}

func (s *dotScanner) fail(cause string) { s.token, s.err = dotFault, errors.New(cause) }

// skipGap passes spaces and comments. A pasted no-break space is a space too.
func (s *dotScanner) skipGap() {
	for s.at < len(s.source) {
		switch c := s.source[s.at]; {
		case c == ' ' || c >= '\t' && c <= '\r':
			s.at++
		case c != '#' && c != '/' && c < utf8.RuneSelf, !s.skipRareGap():
			return
		}
	}
}

// skipRareGap passes a comment or a space that is not ASCII, and reports whether there was one.
func (s *dotScanner) skipRareGap() bool {
	switch rest := s.source[s.at:]; {
	case rest[0] == '#' || strings.HasPrefix(rest, "//"):
		comment, _, _ := strings.Cut(rest, "\n")
		s.at, s.commented = s.at+len(comment), true
	case strings.HasPrefix(rest, "/*") && strings.Contains(rest[2:], "*/"):
		_, after, _ := strings.Cut(rest[2:], "*/")
		s.at, s.commented = len(s.source)-len(after), true
	case wideSpace(rest) > 0:
		s.at += wideSpace(rest)
	default:
		return false
	}
	return true
}

// wideSpace returns the length of the space that text begins with, or 0.
func wideSpace(text string) int {
	if char, size := utf8.DecodeRuneInString(text); unicode.IsSpace(char) {
		return size
	}
	return 0
}

// word reads a name, a keyword, a numeral, or else one mark.
func (s *dotScanner) word() {
	rest := s.source[s.at:]
	if length := numeralLength(rest); length > 0 {
		s.take(dotID, length)
		return
	}
	length := 0
	for ; length < len(rest); length++ {
		c := rest[length]
		if c|0x20-'a' >= 26 && c-'0' >= 10 && c != '_' && (c < utf8.RuneSelf || wideSpace(rest[length:]) > 0) {
			break
		}
	}
	switch {
	case length > 0:
		s.take(dotKeyword(rest[:length]), length)
	case rest[0] < ' ':
		s.fail("not valid DOT: there is a control character")
	default:
		s.take(dotToken(rest[0]), 1)
	}
}

// numeralLength measures the start of text that is like -1, 2.5 or .5.
func numeralLength(text string) int {
	length, digits, point := 0, false, false
	for ; length < len(text); length++ {
		switch c := text[length]; {
		case c-'0' < 10:
			digits = true
			continue
		case c == '.' && !point:
			point = true
			continue
		case c == '-' && length == 0:
			continue
		}
		break
	}
	if !digits {
		return 0
	}
	return length
}

func dotKeyword(word string) dotToken {
	if len(word) < len("node") || word[1] <= '9' { // most words are ids such as n17
		return dotID
	}
	switch strings.ToLower(word) {
	case "graph":
		return dotGraph
	case "digraph":
		return dotDigraph
	case "subgraph":
		return dotSubgraph
	case "strict":
		return dotStrict
	case "node":
		return dotNodeKeyword
	case "edge":
		return dotEdgeKeyword
	}
	return dotID
}

// quoted reads a string, joined with any that + adds to it.
func (s *dotScanner) quoted() {
	s.onePiece()
	if s.token == dotFault || !s.pastPlus() {
		return
	}
	var joined strings.Builder
	joined.WriteString(s.text[:len(s.text)-1])
	for more := true; more; more = s.pastPlus() {
		if s.onePiece(); s.token == dotFault {
			return
		}
		joined.WriteString(s.text[1 : len(s.text)-1])
	}
	s.text = joined.String() + `"`
}

// pastPlus moves to the next string, if a + comes before it.
func (s *dotScanner) pastPlus() bool {
	s.skipGap()
	plus := s.at
	if !strings.HasPrefix(s.source[plus:], "+") {
		return false
	}
	s.at++
	if s.skipGap(); strings.HasPrefix(s.source[s.at:], `"`) {
		return true
	}
	s.at = plus
	return false
}

// onePiece reads from a quote to the next. A backslash at the end of a line continues it.
func (s *dotScanner) onePiece() {
	rest := s.source[s.at:]
	if end := 1 + plainInDOT(rest[1:]); end < len(rest) && rest[end] == '"' {
		s.take(dotID, end+1)
		return
	}
	end := closingQuote(rest)
	switch {
	case end < 0:
		s.fail("a quote is never closed")
	case strings.IndexByte(rest[:end], '\n') < 0:
		s.take(dotID, end+1)
	case end+1 < len(rest) && !strings.ContainsAny(rest[end+1:end+2], " \t\n,;:=+-[]{}/#"):
		s.fail("a quote is not closed before the next one opens")
	default:
		s.take(dotID, end+1)
		s.text = strings.NewReplacer(`\\`, `\\`, "\\\n", "").Replace(s.text)
	}
}

// plainInDOT measures the start of text that has no quote, backslash or line break.
func plainInDOT(text string) int {
	for i := range len(text) {
		if c := text[i]; c == '"' || c == '\\' || c == '\n' {
			return i
		}
	}
	return len(text)
}

// markup reads an HTML string.
func (s *dotScanner) markup() {
	open := 0
	for i := s.at; i < len(s.source); i++ {
		switch s.source[i] {
		case '<':
			open++
		case '>':
			if open--; open == 0 {
				s.take(dotID, i+1-s.at)
				return
			}
		}
	}
	s.fail("a < is never closed")
}
