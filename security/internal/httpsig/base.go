package httpsig

import (
	"errors"
	"fmt"
	"slices"
)

// usualLine is room for a line of the base, on average.
const usualLine = 40

// Base returns the signature base of m: the exact bytes that are signed.
func (s *Signature) Base(m *Message) ([]byte, error) {
	base := make([]byte, 0, len(s.input)+len(m.Target)+usualLine*len(s.components))
	for i := range s.components {
		c := &s.components[i]
		value, err := c.value(m)
		if err == nil && !printable(value) {
			err = errors.New("it has a character that is not printable ASCII")
		}
		if err != nil {
			return nil, fmt.Errorf("component %q%s: %w", c.name, c.params, err)
		}
		base = append(c.appendLine(base, value), '\n')
	}
	last := component{name: "@signature-params"}
	return last.appendLine(base, s.input), nil
}

func (c *component) appendLine(base []byte, value string) []byte {
	return append(append(c.appendID(base), ": "...), value...)
}

// printable keeps a value from forging further lines of the base.
func printable(value string) bool {
	for i := range len(value) {
		if b := value[i]; (b < ' ' && b != '\t') || b > '~' {
			return false
		}
	}
	return true
}

// Covers reports whether s covers all of a derived component or a header
// field, named in lower case. One member of a field, or a trailer of the same
// name, leaves the field open to change and does not count.
func (s *Signature) Covers(name string) bool {
	for i := range s.components {
		if c := &s.components[i]; c.name == name && c.member == "" && !c.trailer {
			return true
		}
	}
	return false
}

// CoversTrailer reports whether the base needs fields that follow the body.
func (s *Signature) CoversTrailer() bool {
	return slices.ContainsFunc(s.components, func(c component) bool { return c.trailer })
}
