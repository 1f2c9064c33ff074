package format

import (
	"slices"
)

// subgraph is a pair of braces. One with a name may be opened again.
type subgraph struct {
	parent                     *subgraph
	named                      map[string]*subgraph
	nodeDefaults, edgeDefaults dotDefaults
	members                    []int32
	has                        map[int32]bool
}

func (s *subgraph) open(name string) *subgraph {
	if name != "" && s.named[name] != nil {
		return s.named[name]
	}
	if s.named == nil {
		s.named = map[string]*subgraph{}
	}
	s.named[name] = &subgraph{parent: s, has: map[int32]bool{}}
	return s.named[name]
}

// defaults returns those now in force for a node or an edge, or nil if there are none.
func (s *subgraph) defaults(kind dotToken) layers {
	if s == nil {
		return nil
	}
	own := s.edgeDefaults.values
	if kind == dotNodeKeyword {
		own = s.nodeDefaults.values
	}
	if len(own) == 0 {
		return s.parent.defaults(kind)
	}
	return append(s.parent.defaults(kind), own)
}

// dotDefaults are the defaults that one subgraph has set. Nodes and links share
// the list as it was when they were made, so it is copied before a value is replaced.
type dotDefaults struct {
	values []dotAttr
	places map[string]int
}

func (d *dotDefaults) set(as []dotAttr) {
	if d.places == nil {
		d.places = map[string]int{}
	}
	shared := true
	for _, a := range as {
		i, known := d.places[a.name]
		if !known {
			d.places[a.name], d.values = len(d.values), append(d.values, a)
			continue
		}
		if shared {
			d.values, shared = slices.Clone(d.values), false
		}
		d.values[i] = a
	}
}

// layers are the defaults of nested subgraphs, the outermost first.
type layers [][]dotAttr

func (l layers) count() (values int) {
	for _, layer := range l {
		values += len(layer)
	}
	return values
}

// under returns the defaults, followed by the attributes that prevail over them.
func (l layers) under(own []dotAttr) []dotAttr {
	if l == nil {
		return own
	}
	return append(slices.Concat(l...), own...)
}
