package recorder

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/scenario"
)

// expectations returns what a step should expect, to give this result again.
func expectations(result action.Result) (expect scenario.Expectations) {
	const longest = 400
	repeatable, ok := result.(action.Repeatable)
	if !ok {
		return nil
	}
	document, _ := action.JSON(result) // what has no JSON has no figures
	for _, pattern := range repeatable.RepeatableFigures() {
		for _, path := range expand(document, pattern) {
			if value := gjson.GetBytes(document, path); exact(value) && len(value.Raw) <= longest {
				expect = append(expect, scenario.Expectation{Path: path, Value: json.RawMessage(value.Raw)})
			}
		}
	}
	return expect
}

func expand(document []byte, pattern string) (paths []string) {
	const most = 6
	parent, field, starred := strings.Cut(pattern, ".*.")
	if !starred {
		return []string{pattern}
	}
	gjson.GetBytes(document, parent).ForEach(func(key, _ gjson.Result) bool {
		if gjson.Escape(key.Str) == key.Str {
			paths = append(paths, parent+"."+key.Str+"."+field)
		}
		return len(paths) < most
	})
	return paths
}

// exact reports whether a value says something, and is written alike in JSON and TOML.
func exact(value gjson.Result) bool {
	switch value.Type {
	case gjson.Null:
		return false
	case gjson.String:
		return value.Str != "" && !strings.Contains(value.Str, "\x7f")
	case gjson.Number:
		return value.Num == float64(value.Int())
	case gjson.JSON:
		items := value.Array()
		return value.IsArray() && len(items) > 0 && !slices.ContainsFunc(items, func(item gjson.Result) bool { return !exact(item) })
	default:
		return true
	}
}
