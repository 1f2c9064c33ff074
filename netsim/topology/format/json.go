package format

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/trustbench/trustbench/netsim/topology"
)

// jsonStream reads a JSON file one value at a time, and knows the line it is on.
type jsonStream struct {
	decoder *jsontext.Decoder
	lines   *lineCounter
	line    int // where the latest token or value began, or where the fault is
}

func newJSONStream(r io.Reader) *jsonStream {
	lines := &lineCounter{reader: r}
	// Python and JavaScript write half a surrogate pair as an escape, which the decoder would call invalid UTF-8.
	decoder := jsontext.NewDecoder(lines, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return &jsonStream{decoder: decoder, lines: lines}
}

func (s *jsonStream) token() (jsontext.Token, error) {
	token, err := s.decoder.ReadToken()
	s.line = s.lines.lineAt(s.decoder.InputOffset())
	return token, s.explain(err)
}

// each calls visit, which must read it, for each entry of the array or object
// that comes next. If something else comes, complaint is the error.
func (s *jsonStream) each(opening jsontext.Kind, complaint error, visit func() error) error {
	token, err := s.token()
	if err == nil && token.Kind() != opening {
		err = complaint
	}
	for err == nil && s.decoder.PeekKind() != ']' && s.decoder.PeekKind() != '}' {
		err = visit()
	}
	if err == nil {
		_, err = s.token()
	}
	return err
}

func (s *jsonStream) value() (gjson.Result, error) {
	raw, err := s.decoder.ReadValue()
	s.line = s.lines.lineAt(s.decoder.InputOffset() - int64(len(raw)))
	switch {
	case err != nil:
		return gjson.Result{}, s.explain(err)
	case !utf8.Valid(raw):
		return gjson.Result{}, errors.New("the text is not UTF-8")
	case tooDeep(raw):
		return gjson.Result{}, errTooDeep
	}
	return gjson.ParseBytes(raw), nil
}

// explain rewords a fault of the decoder, and moves the line to it.
func (s *jsonStream) explain(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the file ends before the JSON is complete")
	}
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	if !ok {
		return err
	}
	s.line = s.lines.lineAt(syntax.ByteOffset)
	if strings.Count(string(syntax.JSONPointer), "/") > maxDepth {
		return errTooDeep
	}
	return fmt.Errorf("not valid JSON: %w", syntax.Err)
}

// end checks that nothing follows.
func (s *jsonStream) end() error {
	_, err := s.decoder.ReadToken()
	if errors.Is(err, io.EOF) {
		return nil
	}
	s.line = s.lines.lineAt(s.decoder.InputOffset())
	return cmp.Or(s.explain(err), errors.New("more follows the end of the network"))
}

// tooDeep reports whether a valid JSON value nests past the limit.
func tooDeep(value []byte) bool {
	if len(value) <= 2*maxDepth {
		return false
	}
	depth, quoted := 0, false
	for i := 0; i < len(value) && depth <= maxDepth; i++ {
		switch c := value[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && (c == '[' || c == '{'):
			depth++
		case !quoted && (c == ']' || c == '}'):
			depth--
		}
	}
	return depth > maxDepth
}

// compactJSON removes the spaces from an array, an object or null, and reports whether text is one.
func compactJSON(text string) (string, bool) {
	var compact bytes.Buffer
	if json.Compact(&compact, []byte(text)) != nil || tooDeep(compact.Bytes()) {
		return "", false
	}
	return compact.String(), strings.ContainsAny(compact.String()[:1], "[{n")
}

func jsonAttr(name string, value gjson.Result) topology.Attr {
	switch value.Type {
	case gjson.String:
		return topology.Attr{Name: name, Value: value.Str}
	case gjson.True, gjson.False:
		return topology.Attr{Name: name, Value: value.Raw, Kind: topology.Boolean}
	case gjson.Number:
		if strings.ContainsAny(value.Raw, ".eE") {
			return topology.Attr{Name: name, Value: value.Raw, Kind: topology.Real}
		}
		return topology.Attr{Name: name, Value: value.Raw, Kind: topology.Integer}
	}
	compact, _ := compactJSON(value.Raw)
	return topology.Attr{Name: name, Value: compact, Kind: topology.JSON}
}

// lineCounter turns offsets into lines. It is asked in ascending order, and so
// remembers only the line breaks that have been read ahead.
type lineCounter struct {
	reader io.Reader
	read   int64
	ahead  []int64
	passed int
}

func (c *lineCounter) Read(p []byte) (int, error) {
	n, err := c.reader.Read(p)
	for line := range bytes.Lines(p[:n]) {
		if c.read += int64(len(line)); line[len(line)-1] == '\n' {
			c.ahead = append(c.ahead, c.read)
		}
	}
	return n, err
}

func (c *lineCounter) lineAt(offset int64) int {
	for len(c.ahead) > 0 && c.ahead[0] <= offset {
		c.ahead = c.ahead[1:]
		c.passed++
	}
	return c.passed + 1
}
