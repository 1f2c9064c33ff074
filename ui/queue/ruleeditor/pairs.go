package ruleeditor

import (
	"fmt"
	"strings"
)

type pair struct{ name, value string }

// parsePairs reads a list such as "a=1 | b=2".
func parsePairs(text, sign string) ([]pair, error) {
	var pairs []pair
	for _, item := range splitList(text) {
		name, value, found := strings.Cut(item, sign)
		if !found {
			return nil, fmt.Errorf("Write name%svalue, with | between several.", sign)
		}
		pairs = append(pairs, pair{strings.TrimSpace(name), strings.TrimSpace(value)})
	}
	return pairs, nil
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
