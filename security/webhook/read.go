package webhook

import (
	"cmp"
	"crypto/sha1" //nolint:gosec // older services still sign with HMAC-SHA-1
	"crypto/sha256"
	"crypto/sha512"
	"errors"
	"fmt"
	"hash"
	"io"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/BurntSushi/toml"
	"golang.org/x/net/http/httpguts"

	"github.com/trustbench/trustbench/internal/input"
)

const (
	maxFile = 16 << 10 // bytes
	maxName = 40       // bytes
	// maxSpan keeps the sum of a date and a span far from the limits of a [time.Duration].
	maxSpan = 365 * 24 * time.Hour
)

// Read reads a scheme's file.
func Read(r io.Reader) (*Scheme, error) {
	text, err := input.ReadText(r, maxFile, "a scheme")
	if err != nil {
		return nil, err
	}
	return Parse(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)))
}

// Parse reads the text of a scheme's file. Its error names the key at fault or
// the line. It quotes no line, since the wrong file may have been a secret's.
func Parse(text string) (*Scheme, error) {
	if line := input.DeepTOML(text); line > 0 {
		return nil, fmt.Errorf("line %d: %s", line, input.TooDeep)
	}
	var values map[string]any
	if _, err := toml.Decode(text, &values); err != nil {
		syntax, _ := errors.AsType[toml.ParseError](err)
		return nil, fmt.Errorf(`line %d is not valid TOML: write each key once, as key = "value"`, syntax.Position.Line)
	}
	if values["signature"] == nil {
		return nil, errors.New("a scheme needs a [signature] table")
	}
	file := &table{values: values, fault: new(error)}
	file.allow("name", "signature", "time", "id", "secret")
	s := &Scheme{text: text, name: cmp.Or(file.text("name"), "custom")}
	if len(s.name) > maxName || strings.ContainsFunc(s.name, unicode.IsControl) {
		file.fail("name", "must be one line of at most %d bytes", maxName)
	}
	s.readSignature(file.table("signature"))
	if t := file.table("time"); t.values != nil {
		s.readTime(t)
	}
	if t := file.table("id"); t.values != nil {
		s.readID(t)
	}
	if t := file.table("secret"); t.values != nil {
		s.readSecret(t)
	}
	if err := cmp.Or(*file.fault, s.consistent()); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Scheme) readSignature(t *table) {
	t.allow("header", "prefix", "separator", "over", "hash", "encoding")
	t.need("header", "over")
	s.signature = place{header: t.header(), prefix: t.printable("prefix")}
	s.separator = t.printable("separator")
	s.encoding = choose(t, "encoding", "hex", encodings())
	s.hash = choose(t, "hash", "sha256", map[string]func() hash.Hash{
		"sha1": sha1.New, "sha256": sha256.New, "sha384": sha512.New384, "sha512": sha512.New,
	})
	var err error
	if s.over, err = parseTemplate(t.text("over")); err != nil {
		t.fail("over", "%v", err)
	}
	switch {
	case !slices.Contains([]string{"", " ", ",", ";", "|", "&"}, s.separator):
		t.fail("separator", "must be a space or one of , ; | &")
	case s.separator != "" && strings.Contains(s.signature.prefix, s.separator):
		t.fail("prefix", "cannot hold the separator")
	}
}

func (s *Scheme) readTime(t *table) {
	t.allow("header", "prefix", "format", "window", "future")
	t.need("window")
	s.time, s.format = s.readPlace(t), choose(t, "format", "seconds", timeFormats())
	s.window, s.future = t.span("window"), value[bool](t, "future", "true or false")
}

func (s *Scheme) readID(t *table) {
	t.allow("header", "prefix", "field", "new", "remember")
	t.need("remember")
	s.idField, s.newID, s.remember = t.printable("field"), cmp.Or(t.printable("new"), "{uuid}"), t.span("remember")
	switch {
	case s.idField == "":
		s.id = s.readPlace(t)
	case t.text("header")+t.text("prefix") != "":
		t.fail("field", "puts the id in the body, so it takes no header or prefix")
	}
	if !newIDPattern.MatchString(s.newID) {
		t.fail("new", "must be {uuid} or {random}, after at most 32 letters, digits, - or _")
	}
}

func (s *Scheme) readSecret(t *table) {
	t.allow("prefix", "encoding")
	t.need("encoding")
	s.secretPrefix, s.secretEncoding = t.printable("prefix"), choose(t, "encoding", "base64", encodings())
}

// readPlace reads where a time or an id is: in a header of its own, or among the items of the signature's.
func (s *Scheme) readPlace(t *table) place {
	p := place{header: t.header(), prefix: t.printable("prefix")}
	if p.header != "" && !sameHeader(p.header, s.signature.header) {
		return p
	}
	switch p.header = s.signature.header; {
	case p.prefix == "":
		t.fail("header", "is needed, or else a prefix that marks it in the signature's header")
	case s.separator == "":
		t.fail("prefix", "puts it in the signature's header, which then needs signature.separator")
	case strings.Contains(p.prefix, s.separator):
		t.fail("prefix", "cannot hold the separator")
	case p.overlaps(s.signature) || p.overlaps(s.time):
		t.fail("prefix", "cannot be told from another prefix of that header")
	}
	return p
}

// consistent checks what no one table can.
func (s *Scheme) consistent() error {
	switch {
	case s.over.has(timePart) && s.window == 0:
		return errors.New("signature.over has {time}, so the scheme needs a [time] table")
	case s.over.has(idPart) && s.remember == 0:
		return errors.New("signature.over has {id}, so the scheme needs an [id] table")
	case s.id.header != "" && s.id.header != s.signature.header && sameHeader(s.id.header, s.time.header):
		return errors.New("id.header is also the time's")
	case slices.ContainsFunc(s.over, func(p piece) bool {
		return p.part == headerPart && sameHeader(p.text, s.signature.header)
	}):
		return errors.New("signature.over cannot hold the signature's own header")
	case slices.ContainsFunc(s.over, func(p piece) bool { return p.part == headerPart && setByTransport(p.text) }):
		return errors.New("signature.over names a header that is set as the request is sent; for Host, write {host}")
	}
	return nil
}

func setByTransport(header string) bool {
	return slices.Contains([]string{"host", "content-length", "transfer-encoding"}, strings.ToLower(header))
}

// A table is one of a file's. All share the first fault, so that reading goes straight through.
type table struct {
	path   string // its name and a dot; empty at the top
	values map[string]any
	fault  *error
}

func (t *table) fail(key, format string, args ...any) {
	*t.fault = cmp.Or(*t.fault, fmt.Errorf("%s%s %s", t.path, key, fmt.Sprintf(format, args...)))
}

func (t *table) allow(keys ...string) {
	for _, key := range slices.Sorted(maps.Keys(t.values)) {
		if !slices.Contains(keys, key) {
			*t.fault = cmp.Or(*t.fault,
				fmt.Errorf("%.40q is not a key of a scheme; here there are %s", t.path+key, strings.Join(keys, ", ")))
		}
	}
}

func (t *table) need(keys ...string) {
	for _, key := range keys {
		if t.values[key] == nil || t.values[key] == "" {
			t.fail(key, "is needed")
		}
	}
}

func value[T any](t *table, key, kind string) T {
	v, ok := t.values[key].(T)
	if !ok && t.values[key] != nil {
		t.fail(key, "must be %s", kind)
	}
	return v
}

func (t *table) table(key string) *table {
	return &table{key + ".", value[map[string]any](t, key, "a table, headed ["+key+"]"), t.fault}
}

func (t *table) text(key string) string { return value[string](t, key, "text in quotes") }

// printable reads text that goes into a header.
func (t *table) printable(key string) string {
	text := t.text(key)
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		t.fail(key, "must be printable ASCII")
	} else if key == "prefix" && strings.HasPrefix(text, " ") {
		t.fail(key, "cannot start with a space")
	}
	return text
}

func (t *table) header() string {
	name := t.text("header")
	if name != "" && !httpguts.ValidHeaderFieldName(name) || setByTransport(name) {
		t.fail("header", `must be the name of a header that a sender can set, such as "X-Signature"`)
	}
	return name
}

func (t *table) span(key string) time.Duration {
	const kind = `a duration from 1s to 8760h, such as "5m"`
	span, err := time.ParseDuration(value[string](t, key, kind))
	if err != nil || span < time.Second || span > maxSpan {
		t.fail(key, "must be %s", kind)
	}
	return span
}

func choose[T any](t *table, key, otherwise string, choices map[string]T) T {
	choice, ok := choices[cmp.Or(t.text(key), otherwise)]
	if !ok {
		t.fail(key, "must be one of %s", strings.Join(slices.Sorted(maps.Keys(choices)), ", "))
	}
	return choice
}
