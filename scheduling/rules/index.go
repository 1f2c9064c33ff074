package rules

import (
	"regexp"
	"slices"
	"strings"
)

// An index finds the first rule of a list that matches, without trying every rule on paths.
//
// Globs are kept in a trie of their segments. The trie only rules globs out: a path
// reaches every glob that matches it, and maybe a few more, which the matcher then judges.
type index struct {
	rules    []Rule
	pathless []candidate            // the rules that take any path
	exact    map[string][]candidate // by path
	root     *node                  // nil if there is no glob
}

// A candidate is one way in which a rule may match. Any list of them is in the rules' order.
type candidate struct {
	rule int
	glob *glob // that the path must match, if any
}

// A node stands for the first segments of some globs.
type node struct {
	literal  map[string]*node
	wild     map[affixes]*node
	lengths  [][2]int // of the affixes in wild, each pair once
	anyDepth *node    // after **
	ending   []candidate
}

// affixes are the text before a segment's first wildcard, and after its last.
type affixes struct{ prefix, suffix string }

// indexedDepth is how many segments of a glob the trie holds. It bounds the work that one glob can cause.
const indexedDepth = 16

// uncertain matches the segments of a glob that the trie takes for **. A bracket can hold or
// match a slash, a backslash hides what follows it, and U+FFFD matches any byte that is not UTF-8.
var uncertain = regexp.MustCompile(`(?s)[^/]*[\[\\\x{FFFD}](.*[\]\\\x{FFFD}])?[^/]*`)

func newIndex(rules []Rule) index {
	x := index{rules: rules, exact: map[string][]candidate{}}
	for i, rule := range rules {
		if rule.path == nil {
			x.pathless = append(x.pathless, candidate{rule: i})
			continue
		}
		for path := range rule.path.exact {
			x.exact[path] = append(x.exact[path], candidate{rule: i})
		}
		for g := range rule.path.globs {
			x.addGlob(candidate{i, &rule.path.globs[g]})
		}
	}
	return x
}

func (x *index) addGlob(c candidate) {
	if x.root == nil {
		x.root = new(node)
	}
	at := x.root
	for depth, segment := range strings.SplitN(uncertain.ReplaceAllString(c.glob.pattern, "**"), "/", indexedDepth+1) {
		if depth == indexedDepth || depth > 0 && segment == "" { // "/a/**/" matches "/a"
			segment = "**"
		}
		at = at.child(segment)
	}
	at.ending = append(at.ending, c)
}

// child returns the node after a glob's segment, which it adds if need be.
func (n *node) child(segment string) *node {
	first, last := strings.IndexAny(segment, "*?"), strings.LastIndexAny(segment, "*?")
	switch {
	case segment == "**":
		if n.anyDepth == nil {
			n.anyDepth = new(node)
		}
		return n.anyDepth
	case first < 0:
		return childIn(&n.literal, segment)
	}
	around := affixes{segment[:first], segment[last+1:]}
	if lengths := [2]int{len(around.prefix), len(around.suffix)}; !slices.Contains(n.lengths, lengths) {
		n.lengths = append(n.lengths, lengths)
	}
	return childIn(&n.wild, around)
}

func childIn[K comparable](children *map[K]*node, key K) *node {
	if *children == nil {
		*children = map[K]*node{}
	}
	if (*children)[key] == nil {
		(*children)[key] = new(node)
	}
	return (*children)[key]
}

// firstMatch returns the number of the first rule that matches, from 1, or 0.
func (x *index) firstMatch(seen *examined) int {
	none := len(x.rules)
	first := x.earliest(x.pathless, none, seen)
	if len(x.exact) > 0 {
		first = x.earliest(x.exact[seen.cleanedPath()], first, seen)
	}
	if x.root != nil {
		var room [16]*node
		for _, n := range x.root.reach(seen.cleanedPath(), room[:0]) {
			first = x.earliest(n.ending, first, seen)
		}
	}
	if first == none {
		return 0
	}
	return first + 1
}

// earliest returns the first of the candidates' rules that matches, if that comes before limit, and otherwise limit.
func (x *index) earliest(candidates []candidate, limit int, seen *examined) int {
	for _, c := range candidates {
		if c.rule >= limit {
			break
		}
		if x.rules[c.rule].holdsBesidePath(seen) && (c.glob == nil || c.glob.matches(seen.cleanedPath())) {
			return c.rule
		}
	}
	return limit
}

// reach appends the nodes that a whole path leads to. It follows all ways at once,
// as backtracking would take time exponential in the number of **.
func (n *node) reach(path string, reached []*node) []*node {
	var room [3][8]*node
	// A node after ** is reached by any further segments too, so it stays.
	staying, current, next := room[0][:0], append(room[1][:0], n), room[2][:0]
	for more := true; ; {
		for _, at := range current {
			for at = at.anyDepth; at != nil && !slices.Contains(staying, at); at = at.anyDepth {
				staying = append(staying, at)
			}
		}
		if current = append(current, staying...); !more || len(current) == 0 {
			return append(reached, current...)
		}
		var segment string
		segment, path, more = strings.Cut(path, "/")
		for _, at := range current {
			next = at.follow(segment, next)
		}
		current, next = next, current[:0]
	}
}

// follow appends the children that a path's segment leads to.
func (n *node) follow(segment string, children []*node) []*node {
	if child := n.literal[segment]; child != nil {
		children = append(children, child)
	}
	for _, lengths := range n.lengths {
		if end := len(segment) - lengths[1]; lengths[0] <= end {
			if child := n.wild[affixes{segment[:lengths[0]], segment[end:]}]; child != nil {
				children = append(children, child)
			}
		}
	}
	return children
}
