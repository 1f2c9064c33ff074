package format

import (
	"cmp"
	"encoding/xml"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/internal/feature"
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

// keys are the declarations of the file being read.
type keys struct {
	byID                                      map[scopedID]*declared
	nodeDefaults, edgeDefaults, graphDefaults defaults
}

func newKeys() keys { return keys{byID: map[scopedID]*declared{}} }

type scopedID struct {
	scope scope
	id    string
}

// declared is a key of the file being read.
type declared struct {
	key
	used bool // something has a value for it, if only by default
}

// declare reads a <key>.
func (ks *keys) declare(doc *document, element *xml.StartElement) error {
	id, typeName := attribute(element, "id"), attribute(element, "attr.type")
	k := &declared{key: key{
		scope: cmp.Or(scope(attribute(element, "for")), forAll),
		name:  cmp.Or(attribute(element, "attr.name"), id),
		kind:  kindOfType(typeName),
	}}
	if yType := attribute(element, "yfiles.type"); yType != "" {
		k.name = yFiles + yType
		doc.passOverOthers(feature.Declarations, element, "id", "for", "yfiles.type")
	} else {
		doc.passOverOthers(feature.Declarations, element, "id", "for", "attr.name", "attr.type")
	}
	if isSpecialType(typeName) {
		doc.passedOver |= feature.Declarations
	}
	ks.byID[scopedID{k.scope, id}] = k
	return doc.children(func(child *xml.StartElement) error {
		content, isMarkup, err := doc.content()
		switch {
		case content == "":
		case child.Name.Local == "desc" && content == jsonNote:
			k.kind = topology.JSON
		case child.Name.Local == "default":
			ks.setDefault(k, k.attr(content, isMarkup))
		default:
			doc.passedOver |= feature.Declarations
		}
		return err
	})
}

func (ks *keys) setDefault(k *declared, value topology.Attr) {
	scopes := map[scope]*defaults{forNode: &ks.nodeDefaults, forEdge: &ks.edgeDefaults, forGraph: &ks.graphDefaults}
	for s, d := range scopes {
		if k.scope == s || k.scope == forAll {
			d.add(value)
			k.used = true
		}
	}
}

// lookUp finds the key that a <data> names. Files typed by hand often declare
// none, and then the id is the name.
func (ks *keys) lookUp(within scope, id string) key {
	for _, s := range []scope{within, forAll, forGraph, forNode, forEdge} {
		if k, ok := ks.byID[scopedID{s, id}]; ok {
			k.used = true
			return k.key
		}
	}
	return key{name: id}
}

// someUnused reports whether a key would be missing from a file written from the values.
func (ks *keys) someUnused() bool {
	for _, k := range ks.byID {
		if !k.used {
			return true
		}
	}
	return false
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

// isSpecialType reports whether values of a type, such as a date or a list, are kept as mere text.
func isSpecialType(name string) bool {
	return kindOfType(name) == topology.Text && name != "string" && name != ""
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
