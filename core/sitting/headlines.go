package sitting

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/scenario"
)

// headlinePaths names the few figures of a command that are the same on every
// run and machine: no time, key, signed DNA or fraction. A * is each class.
func headlinePaths(command string) string {
	return map[string]string{
		"net info":     "nodes links components",
		"net elect":    "components.# components.0.leader flagged.# messages",
		"net generate": "nodes links",
		"net convert":  "nodes links",
		"net rank":     "nodes.0.id nodes.0.cut_off",
		"net sweep":    "rows.#",

		"dna record":  "recorded.# recorded.0.cversion unchanged problems.# problems.#.kind",
		"dna verify":  "ok intact problems.# problems.#.kind",
		"dna log":     "versions.#",
		"dna lineage": "relation",
		"dna explain": "scheme",
		"dna extract": "cversion",
		"dna audit":   "score problems.#",
		"dna attach":  "files matched",
		"dna export":  "files versions",
		"dna import":  "ok problems.#",
		"dna forge":   "paper.ok signed.ok",

		"http send":   "responses.0.status responses.0.code responses.1.status responses.1.code",
		"http replay": "responses.0.status responses.0.code",
		"http drill":  "drills.# drills.#.blocked",
		"http load":   "connections",
		"http size":   "longest_window_s",

		"queue paper":   "classes.*.served",
		"queue sim":     "classes.*.served",
		"queue replay":  "requests classes.*.served",
		"queue compare": "policies.#",
		"queue plan":    "workers rows.#",
	}[command]
}

// headlines returns what a step should expect, to give this result again.
func headlines(command string, result action.Result) (expect scenario.Expectations) {
	const longest = 400
	document, _ := action.JSON(result) // what has no JSON has no figures
	for _, pattern := range strings.Fields(headlinePaths(command)) {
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
