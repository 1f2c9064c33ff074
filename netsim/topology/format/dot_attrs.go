package format

import (
	"strings"

	"github.com/trustbench/trustbench/netsim/topology"
)

// dotAttr is name=value. The value is as written, since its quotes say what kind it is.
type dotAttr struct {
	name, value string
	place       int // in the source
}

// isStyled reports whether a is a way of drawing that does not survive being read: HTML,
// a pin on a position, or an escape that aligns lines or stands for a name.
func (a dotAttr) isStyled() bool {
	for i := 0; i < len(a.value)-1; i++ {
		if a.value[i] == '\\' {
			i++
			if strings.ContainsRune("lrGETHL", rune(a.value[i])) {
				return true
			}
		}
	}
	return a.value[0] == '<' || a.name == "pos" && strings.HasSuffix(a.value, `!"`)
}

// latest keeps the last value given for each name, in the place of the first.
func latest(as []dotAttr) []dotAttr {
	if len(as) < 2 {
		return as
	}
	kept, places := make([]dotAttr, 0, len(as)), map[string]int{}
	for _, a := range as {
		if i, ok := places[a.name]; ok {
			kept[i] = a
		} else {
			places[a.name], kept = len(kept), append(kept, a)
		}
	}
	return kept
}

func dotAttrs(written []dotAttr) attrs {
	var as attrs
	for _, a := range latest(written) {
		switch {
		case a.value[0] == '"':
			as = append(as, topology.Attr{Name: a.name, Value: dotText(a.value, isDOTLabel(a.name))})
		case a.value[0] == '<' && isDOTLabel(a.name):
			as = append(as,
				topology.Attr{Name: a.name, Value: withoutTags(a.value)},
				topology.Attr{Name: a.name + "_html", Value: a.value})
		default:
			as = append(as, bareAttr(a.name, a.value))
		}
	}
	return as
}

// dotText returns what an id or a value says. In a label,
// Graphviz's escapes for line breaks and its entities are resolved too.
func dotText(raw string, isLabel bool) string {
	if !strings.HasPrefix(raw, `"`) {
		return raw
	}
	text := raw[1 : len(raw)-1]
	if strings.Contains(text, `\`) {
		var plain strings.Builder
		for i := 0; i < len(text); i++ {
			c := text[i]
			if c == '\\' && i+1 < len(text) {
				switch next := text[i+1]; {
				case next == '\\' || next == '"':
					c, i = next, i+1
				case isLabel && (next == 'n' || next == 'l' || next == 'r'):
					c, i = '\n', i+1
				}
			}
			plain.WriteByte(c)
		}
		text = plain.String()
	}
	if isLabel {
		return decodeEntities(text)
	}
	return text
}

func isDOTLabel(name string) bool { return strings.HasSuffix(name, "label") }

// withoutTags returns the words of an HTML label.
func withoutTags(markup string) string {
	var words []string
	for piece := range strings.SplitSeq(markup[1:len(markup)-1], ">") {
		text, _, _ := strings.Cut(piece, "<")
		words = append(words, strings.Fields(text)...)
	}
	return decodeEntities(strings.Join(words, " "))
}
