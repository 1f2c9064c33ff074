package format

import (
	"cmp"
	"encoding/xml"
	"errors"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/netsim/topology"
)

// scope is the kind of element that a GraphML key is declared for.
type scope string

const (
	forNode  scope = "node"
	forEdge  scope = "edge"
	forGraph scope = "graph"
	forFile  scope = "graphml"
	forAll   scope = "all"
)

// key declares an attribute. GraphML has no type for nested values, so their
// key is a string that is described as jsonNote.
type key struct {
	scope scope
	name  string
	kind  topology.Kind
}

const jsonNote = "JSON"

// maxDefaults stops a small file, with many defaults and many nodes, from filling memory.
const maxDefaults = topology.MaxLinks

// keys are the declarations of the file being read.
type keys struct {
	byID     map[scopedID]key
	defaults map[scope]attrs
	filled   int
}

type scopedID struct {
	scope scope
	id    string
}

// declare reads a <key>.
func (ks *keys) declare(doc *document, element xml.StartElement) error {
	id := attribute(element, "id")
	k := key{
		scope: cmp.Or(scope(attribute(element, "for")), forAll),
		name:  cmp.Or(attribute(element, "attr.name"), id),
		kind:  kindOfType(attribute(element, "attr.type")),
	}
	if yType := attribute(element, "yfiles.type"); yType != "" {
		k.name = yFiles + yType
	}
	err := doc.children(func(child xml.StartElement) error {
		content, isMarkup, err := doc.content()
		switch {
		case child.Name.Local == "desc" && content == jsonNote:
			k.kind = topology.JSON
		case child.Name.Local == "default" && content != "":
			for _, s := range []scope{forNode, forEdge, forGraph} {
				if k.scope == s || k.scope == forAll {
					ks.defaults[s] = append(ks.defaults[s], k.attr(content, isMarkup))
				}
			}
		}
		return err
	})
	ks.byID[scopedID{k.scope, id}] = k
	return err
}

// lookUp finds the key that a <data> names. Files typed by hand often declare
// none, and then the id is the name.
func (ks *keys) lookUp(within scope, id string) key {
	for _, s := range []scope{within, forAll, forGraph, forNode, forEdge} {
		if k, ok := ks.byID[scopedID{s, id}]; ok {
			return k
		}
	}
	return key{name: id}
}

// withDefaults adds the declared default of each attribute that as lacks.
func (ks *keys) withDefaults(s scope, as attrs) (attrs, error) {
	given := as
	for _, a := range ks.defaults[s] {
		if given.find(a.Name) < 0 {
			as = append(as, a)
		}
	}
	if ks.filled += len(as) - len(given); ks.filled > maxDefaults {
		return nil, errors.New("the keys' defaults are over the limit of 20,000,000 values")
	}
	return as, nil
}

// attr returns the attribute with the given content. Content that is not of
// the declared type is kept as text.
func (k key) attr(content string, isMarkup bool) topology.Attr {
	value, valid := strings.TrimSpace(content), false
	switch {
	case isMarkup:
		return topology.Attr{Name: k.name, Value: content, Kind: topology.XML}
	case k.kind == topology.Integer:
		valid = isWhole(strings.TrimPrefix(value, "-"))
	case k.kind == topology.Real:
		_, err := strconv.ParseFloat(value, 64)
		valid = err == nil
	case k.kind == topology.Boolean:
		truth, err := strconv.ParseBool(value)
		value, valid = strconv.FormatBool(truth), err == nil
	case k.kind == topology.JSON:
		value, valid = compactJSON(value)
	}
	if !valid {
		return topology.Attr{Name: k.name, Value: content}
	}
	return topology.Attr{Name: k.name, Value: value, Kind: k.kind}
}

func kindOfType(name string) topology.Kind {
	switch name {
	case "int", "long", "integer":
		return topology.Integer
	case "float", "double":
		return topology.Real
	case "boolean":
		return topology.Boolean
	}
	return topology.Text
}

// typeOfKind names a kind as both GraphML and GEXF do.
func typeOfKind(kind topology.Kind) string {
	switch kind {
	case topology.Integer:
		return "long"
	case topology.Real:
		return "double"
	case topology.Boolean:
		return "boolean"
	}
	return "string"
}

// declaration returns the <key> element for k.
func (k key) declaration(id string) string {
	start := `<key id="` + id + `" for="` + string(k.scope) + `" `
	if yType, ok := strings.CutPrefix(k.name, yFiles); ok && yType != "" && k.kind == topology.XML {
		return start + `yfiles.type="` + escape(yType) + `"/>`
	}
	start += `attr.name="` + escape(k.name) + `" attr.type="` + typeOfKind(k.kind)
	if k.kind == topology.JSON {
		return start + `"><desc>` + jsonNote + `</desc></key>`
	}
	return start + `"/>`
}
