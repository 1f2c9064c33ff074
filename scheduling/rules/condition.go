package rules

import (
	"net/netip"
	"slices"
	"sort"
	"strings"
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
	globs  []glob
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
		return c.exact[r.value(c.name)]
	}
}

func (c *condition) holdsForPath(path string) bool {
	for _, g := range c.globs {
		if g.matches(path) {
			return true
		}
	}
	return c.exact[path]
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

// ranges is a set of address ranges, in order and with none inside another.
type ranges []netip.Prefix

func newRanges(prefixes []netip.Prefix) (set ranges) {
	slices.SortFunc(prefixes, netip.Prefix.Compare) // of two that begin alike, the wider is first
	for _, prefix := range prefixes {
		if len(set) == 0 || !set[len(set)-1].Overlaps(prefix) {
			set = append(set, prefix.Masked())
		}
	}
	return set
}

func (set ranges) contains(address netip.Addr) bool {
	// A socket that takes both families reports an IPv4 peer as ::ffff:a.b.c.d.
	address = address.Unmap().WithZone("")
	after := sort.Search(len(set), func(i int) bool { return address.Less(set[i].Addr()) })
	return after > 0 && set[after-1].Contains(address)
}
