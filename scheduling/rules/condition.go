package rules

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A subject is the part of a request that a condition looks at.
type subject int

const (
	method subject = iota
	key
	port
	client
	destination
	urlPath
	header
	cookie
	column
)

// A condition holds if its subject has any of the listed values. It is data and
// not a closure, so that classifying keeps the request off the heap.
type condition struct {
	subject subject
	name    string // of the header, cookie or column

	exact  map[string]bool
	ports  []uint16
	ranges ranges
	globs  []string
}

func (c *condition) holds(r *examined) bool {
	switch c.subject {
	case method:
		return c.exact[r.Method]
	case key:
		return c.exact[r.Key]
	case port:
		return slices.Contains(c.ports, r.Destination.Port())
	case client:
		return c.ranges.contains(r.origin)
	case destination:
		return c.ranges.contains(r.Destination.Addr())
	case urlPath:
		return c.holdsForPath(r.cleanedPath())
	case header:
		if c.name == "Host" {
			return c.exact[strings.ToLower(r.Host)]
		}
		return slices.ContainsFunc(r.Header[c.name], func(value string) bool { return c.exact[value] })
	case cookie:
		return slices.ContainsFunc(r.Header["Cookie"], c.holdsForCookies)
	default:
		i := slices.IndexFunc(r.Columns, func(name string) bool { return strings.EqualFold(name, c.name) })
		return i >= 0 && i < len(r.Values) && c.exact[r.Values[i]]
	}
}

func (c *condition) holdsForPath(path string) bool {
	return path != "" && (c.exact[path] ||
		slices.ContainsFunc(c.globs, func(glob string) bool { return doublestar.MatchUnvalidated(glob, path) }))
}

func (c *condition) holdsForCookies(line string) bool {
	for pair := range strings.SplitSeq(line, ";") {
		name, value, _ := strings.Cut(strings.TrimSpace(pair), "=")
		if name == c.name && (c.exact[value] || c.exact[strings.Trim(value, `"`)]) {
			return true
		}
	}
	return false
}

// ranges is a set of address ranges. A look-up costs one probe for each
// different prefix length, however many ranges there are.
type ranges struct {
	prefixes map[netip.Prefix]bool
	lengths  []int
}

func (s *ranges) add(prefix netip.Prefix) {
	if s.prefixes == nil {
		s.prefixes = map[netip.Prefix]bool{}
	}
	s.prefixes[prefix.Masked()] = true
	if !slices.Contains(s.lengths, prefix.Bits()) {
		s.lengths = append(s.lengths, prefix.Bits())
	}
}

func (s *ranges) contains(address netip.Addr) bool {
	// A socket that takes both families reports an IPv4 peer as ::ffff:a.b.c.d.
	address = address.Unmap()
	for _, length := range s.lengths {
		if prefix, err := address.Prefix(length); err == nil && s.prefixes[prefix] {
			return true
		}
	}
	return false
}
