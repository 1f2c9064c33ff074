package httpsig

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/dunglas/httpsfv"
	"golang.org/x/net/http/httpguts"
)

// A component is one part of a message that a signature covers: a field, or a
// value derived from the start line, whose name begins with "@".
type component struct {
	name string
	// params is the serialized parameters, such as `;key="a"`; the fields
	// below are what they mean.
	params string

	strict  bool   // sf: the field is reserialized as a structured field
	binary  bool   // bs: each field line is wrapped as a byte sequence
	trailer bool   // tr: the field is a trailer
	member  string // key: only this member of a dictionary is covered
	query   string // name: the query parameter that is covered
}

func parseComponent(item httpsfv.Item) (component, error) {
	name, ok := item.Value.(string)
	if !ok || !validName(name) {
		return component{}, errors.New("a component must be a derived name or a lower-case field name, in quotes")
	}
	c := component{name: name}
	if _, named := item.Params.Get("name"); named != (name == "@query-param") {
		return c, errors.New(`"@query-param", and nothing else, takes a name`)
	}
	if len(item.Params.Names()) == 0 {
		return c, nil
	}
	for _, param := range item.Params.Names() {
		if !c.setParam(item.Params, param) {
			return c, fmt.Errorf("%q cannot have this %s parameter", name, param)
		}
	}
	if c.binary && (c.strict || c.member != "") {
		return c, fmt.Errorf("%q cannot be both bytes and a structured field", name)
	}
	id, err := httpsfv.Marshal(item)
	c.params = strings.TrimPrefix(id, `"`+name+`"`)
	return c, err
}

func validName(name string) bool {
	switch name {
	case "@method", "@target-uri", "@authority", "@scheme", "@request-target",
		"@path", "@query", "@query-param", "@status":
		return true
	}
	return httpguts.ValidHeaderFieldName(name) && name == strings.ToLower(name)
}

// setParam records one parameter and reports whether it is valid here.
func (c *component) setParam(params *httpsfv.Params, name string) (ok bool) {
	value, _ := params.Get(name)
	switch name {
	case "name":
		c.query, ok = value.(string)
		return ok
	case "key":
		c.member, _ = value.(string)
		ok = c.member != ""
	case "sf":
		c.strict, ok = true, value == true
	case "bs":
		c.binary, ok = true, value == true
	case "tr":
		c.trailer, ok = true, value == true
	}
	return ok && !c.derived()
}

func (c *component) derived() bool { return c.name[0] == '@' }

// appendID appends the component's identifier. A valid name needs no escapes.
func (c *component) appendID(text []byte) []byte {
	return append(append(append(append(text, '"'), c.name...), '"'), c.params...)
}

// value returns what the component stands for in m.
func (c *component) value(m *Message) (string, error) {
	switch {
	case !c.derived():
		return c.fieldValue(m)
	case (c.name == "@status") != (m.Status != 0):
		return "", errors.New("it belongs to the other kind of message")
	}
	switch c.name {
	case "@status":
		return strconv.Itoa(m.Status), nil
	case "@method":
		return m.Method, nil
	case "@scheme":
		return m.Scheme, nil
	case "@authority":
		return Authority(m.Scheme, m.Host), nil
	case "@request-target":
		return m.Target, nil
	}
	return c.uriValue(m)
}

func (c *component) uriValue(m *Message) (string, error) {
	target, err := m.originForm()
	if err != nil {
		return "", err
	}
	path, query, _ := strings.Cut(target, "?")
	switch c.name {
	case "@path":
		return path, nil
	case "@query":
		return "?" + query, nil
	case "@query-param":
		return queryParam(query, c.query)
	}
	if m.LiteralHost {
		return m.Scheme + "://" + m.Host + target, nil
	}
	return m.Scheme + "://" + Authority(m.Scheme, m.Host) + target, nil
}

// queryParam returns the one value of a query parameter (RFC 9421, 2.2.8).
func queryParam(query, name string) (string, error) {
	if len(query) > maxParsed {
		return "", errTooLong
	}
	var values []string
	for pair := range strings.SplitSeq(query, "&") {
		if key, value, _ := strings.Cut(pair, "="); pair != "" && reencode(key) == name {
			values = append(values, value)
		}
	}
	if len(values) != 1 {
		return "", fmt.Errorf("the query has it %d times, not once", len(values))
	}
	return reencode(values[0]), nil
}

// reencode decodes form-encoded text and encodes it again in the one spelling
// of the URL standard, which differs from Go's in three characters.
func reencode(text string) string {
	if decoded, err := url.QueryUnescape(text); err == nil {
		text = decoded
	} else {
		text = strings.ReplaceAll(text, "+", " ")
	}
	text = strings.ReplaceAll(url.QueryEscape(text), "+", "%20")
	return strings.ReplaceAll(strings.ReplaceAll(text, "%2A", "*"), "~", "%7E")
}
