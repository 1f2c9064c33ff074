package ruleeditor

import (
	"fmt"
	"strings"

	"github.com/trustbench/trustbench/ui/form"
)

type pair struct{ name, value string }

// parsePairs reads a list such as "a=1 | b=2".
func parsePairs(text, sign string) ([]pair, error) {
	var pairs []pair
	for _, item := range splitList(text) {
		name, value, found := strings.Cut(item, sign)
		if !found {
			return nil, fmt.Errorf("write name%svalue, with | between several", sign)
		}
		pairs = append(pairs, pair{strings.TrimSpace(name), strings.TrimSpace(value)})
	}
	return pairs, nil
}

// pairsKind is a field that holds such a list.
func pairsKind(sign, example string) form.Kind[[]pair] {
	return form.Kind[[]pair]{
		Example: example,
		Parse:   func(text string) ([]pair, error) { return parsePairs(text, sign) },
		Format: func(pairs []pair) string {
			var items []string
			for _, p := range pairs {
				items = append(items, p.name+sign+p.value)
			}
			return strings.Join(items, " | ")
		},
	}
}

// splitList splits at bars, since commas and semicolons belong to headers and globs.
func splitList(text string) []string {
	var items []string
	for item := range strings.SplitSeq(text, "|") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
