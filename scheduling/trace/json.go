package trace

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/buger/jsonparser"
)

const (
	maxDepth = 8    // of objects within objects
	maxKeys  = 4096 // that are remembered; a log may have keys that never repeat
)

var errNotJSON = errors.New("is not one whole JSON object")

// A jsonLine picks the members that are wanted out of a line of JSON. A name such
// as request.uri finds a member within another, or one with a dot in its key.
type jsonLine struct {
	names  []string // that are wanted, folded
	values []jsonValue

	top   jsonKey
	keys  int
	bytes []byte // the line again, as the parser takes it
}

type jsonValue struct {
	raw  string // a string is without its quotes, but still escaped
	kind jsonparser.ValueType
}

// A jsonKey is what has been worked out about a key, so that names are compared
// once for a file and not on every line.
type jsonKey struct {
	key   string
	path  string // folded, and with a final dot
	value int    // its place among the wanted names, or -1
	holds bool   // whether a wanted name lies within it

	within map[string]*jsonKey
	lead   string   // on the last line, from the value before it to its own, as in ,"key":
	first  *jsonKey // within it, on the last line
	next   *jsonKey // after it, on the last line
}

func (l *jsonLine) find(c Column) field {
	name := foldName(c.label())
	i := slices.Index(l.names, name)
	if i < 0 {
		i, l.names, l.values = len(l.names), append(l.names, name), append(l.values, jsonValue{})
	}
	return func() string {
		if v := &l.values[i]; v.raw == "" || v.kind == jsonparser.Number {
			return v.raw
		}
		return l.values[i].text()
	}
}

// cut passes over whatever stands before the object, such as a container's name.
func (l *jsonLine) cut(line string) error {
	clear(l.values)
	object := line[max(strings.IndexByte(line, '{'), 0):]
	if size := l.follow(&l.top, object); size > 0 && size == len(object) {
		return nil
	}
	clear(l.values)
	l.bytes = append(l.bytes[:0], object...)
	if l.walk(&l.top, object, l.bytes, 1) != nil {
		return fmt.Errorf("%.60q %w", line, errNotJSON)
	}
	return nil
}

// walk reads one object, which it is given both as text and as bytes.
func (l *jsonLine) walk(parent *jsonKey, text string, bytes []byte, depth int) error {
	link, last := &parent.first, 0
	err := jsonparser.ObjectEach(bytes, func(key, value []byte, kind jsonparser.ValueType, end int) error {
		k, quote := *link, 0
		if k == nil || k.key != string(key) {
			k = l.lookUp(parent, key)
			*link = k
		}
		if kind == jsonparser.String {
			quote = 1
		}
		begin := end - quote - len(value)
		raw := text[begin : end-quote]
		if lead := text[last : begin-quote]; lead != k.lead {
			k.lead = strings.Clone(lead)
		}
		link, last = &k.next, end
		if k.value >= 0 {
			l.values[k.value] = jsonValue{raw, kind}
		}
		if k.holds && kind == jsonparser.Object && depth < maxDepth {
			return l.walk(k, raw, value, depth+1)
		}
		return nil
	})
	// The parser stops at the closing brace, and would not see a second object after it.
	if rest := text[min(max(last, len("{")), len(text)):]; err == nil && rest != "}" && strings.TrimSpace(rest) != "}" {
		return errNotJSON
	}
	return err
}

func (l *jsonLine) lookUp(parent *jsonKey, key []byte) *jsonKey {
	if k := parent.within[string(key)]; k != nil {
		return k
	}
	if l.keys++; l.keys > maxKeys {
		l.keys, l.top = 0, jsonKey{}
	}
	name := parent.path + foldName(string(key))
	k := &jsonKey{key: string(key), path: name + ".", value: slices.Index(l.names, name)}
	k.holds = slices.ContainsFunc(l.names, func(wanted string) bool { return strings.HasPrefix(wanted, k.path) })
	if parent.within == nil {
		parent.within = map[string]*jsonKey{}
	}
	parent.within[k.key] = k
	return k
}

// text joins a list with commas, as HTTP does with the values of a header.
func (v jsonValue) text() string {
	switch v.kind {
	case jsonparser.String:
		if strings.IndexByte(v.raw, '\\') < 0 {
			return v.raw
		}
		if plain, err := jsonparser.ParseString([]byte(v.raw)); err == nil {
			return plain
		}
		return unescape(v.raw) // without escape=json, nginx writes \xHH even here
	case jsonparser.Array:
		var items []string
		_, _ = jsonparser.ArrayEach([]byte(v.raw), func(item []byte, kind jsonparser.ValueType, _ int, _ error) {
			if kind != jsonparser.Array {
				items = append(items, jsonValue{string(item), kind}.text())
			}
		})
		return strings.Join(items, ", ")
	case jsonparser.Object, jsonparser.Null:
		return ""
	default:
		return v.raw
	}
}

// members is all of a line of JSON, for telling its format and for a preview.
type members struct {
	names  []string          // in order, as in request.uri
	values map[string]string // by folded name
}

func readMembers(object string) (members, error) {
	m := members{values: map[string]string{}}
	err := m.add("", []byte(object), 1)
	return m, err
}

func (m *members) add(path string, object []byte, depth int) error {
	return jsonparser.ObjectEach(object, func(key, value []byte, kind jsonparser.ValueType, _ int) error {
		name := path + string(key)
		if kind == jsonparser.Object && depth < maxDepth {
			return m.add(name+".", value, depth+1)
		}
		if len(m.names) < maxKeys && len(name) < maxKeys {
			m.names, m.values[foldName(name)] = append(m.names, name), jsonValue{string(value), kind}.text()
		}
		return nil
	})
}

func (m members) get(name string) string { return m.values[foldName(name)] }

// has reports whether any of the names is there.
func (m members) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { _, found := m.values[foldName(name)]; return found })
}
