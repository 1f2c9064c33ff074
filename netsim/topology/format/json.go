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

	"github.com/tidwall/gjson"

	"github.com/trustbench/trustbench/netsim/topology"
)

// jsonStream reads a JSON file one value at a time, and knows the line it is on.
type jsonStream struct {
	decoder *json.Decoder
	lines   *lineCounter
	raw     json.RawMessage
	line    int // where the latest token or value began, or where the fault is
}

func newJSONStream(r io.Reader) *jsonStream {
	lines := &lineCounter{reader: r}
	return &jsonStream{decoder: json.NewDecoder(lines), lines: lines}
}

func (s *jsonStream) token() (json.Token, error) {
	token, err := s.decoder.Token()
	s.line = s.lines.lineAt(s.decoder.InputOffset())
	return token, s.explain(err)
}

// each calls visit, which must read it, for each entry of the array or object
// that comes next. If something else comes, complaint is the error.
func (s *jsonStream) each(opening json.Delim, complaint string, visit func() error) error {
	token, err := s.token()
	if err == nil && token != opening {
		err = errors.New(complaint)
	}
	for err == nil && s.decoder.More() {
		err = visit()
	}
	if err == nil {
		_, err = s.token()
	}
	return err
}

func (s *jsonStream) value() (gjson.Result, error) {
	if err := s.decoder.Decode(&s.raw); err != nil {
		s.line = s.lines.lineAt(s.decoder.InputOffset() + s.faultOffset())
		return gjson.Result{}, s.explain(err)
	}
	s.line = s.lines.lineAt(s.decoder.InputOffset() - int64(len(s.raw)))
	if !utf8.Valid(s.raw) {
		return gjson.Result{}, errors.New("the text is not UTF-8")
	}
	if tooDeep(s.raw) {
		return gjson.Result{}, errTooDeep
	}
	return gjson.ParseBytes(s.raw), nil
}

// faultOffset says how far into the value that failed the fault lies. The
// decoder's own offset leaves out whatever was read as tokens.
func (s *jsonStream) faultOffset() int64 {
	rest, _ := io.ReadAll(s.decoder.Buffered()) // reading from memory cannot fail
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(rest, &s.raw)); ok && !strings.Contains(syntax.Error(), "top-level") {
		return max(syntax.Offset-1, 0)
	}
	return 0
}

func (s *jsonStream) explain(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the file ends before the JSON is complete")
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if strings.HasSuffix(syntax.Error(), "exceeded max depth") {
			return errTooDeep
		}
		return fmt.Errorf("not valid JSON: %w", err)
	}
	return err
}

// end checks that nothing follows.
func (s *jsonStream) end() error {
	_, err := s.decoder.Token()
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
