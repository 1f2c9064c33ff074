package recorder

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/scenario"
)

// Figure is one value of a result.
type Figure struct {
	Path   string // as a scenario's expect has it
	Name   string // in words
	Value  json.RawMessage
	Number bool
	Usual  bool // the result says that it repeats, so a step expects it unless told otherwise
}

// figuresOf returns the figures that repeat, and then the others, nearest the top of the JSON first.
// Where a command was given secrets, its answer may hold them, so no other text is taken.
func figuresOf(result action.Result, secret bool) (figures []Figure) {
	const most, longest = 200, 400
	repeatable, ok := result.(action.Repeatable)
	if !ok {
		return nil
	}
	add := func(path string, value gjson.Result, usual bool) {
		if !slices.ContainsFunc(figures, func(f Figure) bool { return f.Path == path }) {
			number := value.Type == gjson.Number
			name := scenario.FigureName(path, number)
			figures = append(figures, Figure{path, name, json.RawMessage(value.Raw), number, usual})
		}
	}
	document, _ := action.JSON(result) // what has no JSON has no figures
	for _, pattern := range repeatable.RepeatableFigures() {
		for _, path := range expand(document, pattern) {
			if value := gjson.GetBytes(document, path); exact(value) && len(value.Raw) <= longest {
				add(path, value, true)
			}
		}
	}
	queue := partsOf(part{value: gjson.ParseBytes(document)})
	for ; len(queue) > 0 && len(figures) < most; queue = queue[1:] {
		switch next := queue[0]; {
		case next.value.Type == gjson.JSON:
			queue = append(queue, partsOf(next)...)
		case next.value.Type == gjson.Number, next.value.IsBool(), !secret && isName(next.value):
			add(next.path, next.value, false)
		}
	}
	return figures
}

// part is a value within a JSON document.
type part struct {
	path  string
	value gjson.Result
}

// partsOf returns the first members of an object, or the length and the first items of a list.
func partsOf(whole part) (parts []part) {
	const mostMembers, mostItems = 40, 6
	add := func(key string, value gjson.Result) {
		parts = append(parts, part{strings.TrimPrefix(whole.path+"."+key, "."), value})
	}
	if whole.value.IsArray() {
		add("#", whole.value.Get("#"))
	}
	whole.value.ForEach(func(key, value gjson.Result) bool {
		if whole.value.IsArray() {
			add(key.String(), value)
			return len(parts) <= mostItems
		}
		if key.Str != "" && gjson.Escape(key.Str) == key.Str {
			add(key.Str, value)
		}
		return len(parts) < mostMembers
	})
	return parts
}

// isName reports whether a value is a short text, and so no time, hash or key.
// Nor is it a path, which a scenario changes.
func isName(value gjson.Result) bool {
	const longest = 18
	return exact(value) && len(value.Str) <= longest && !strings.ContainsAny(value.Str, `/\`)
}

// usualClaims returns what a step should expect, to give its result again.
func usualClaims(figures []Figure) (expect scenario.Expectations) {
	for _, f := range figures {
		if f.Usual {
			expect = append(expect, scenario.Expectation{Path: f.Path, Value: f.Value})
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
		inexact := func(item gjson.Result) bool { return !exact(item) }
		return value.IsArray() && len(items) > 0 && !slices.ContainsFunc(items, inexact)
	default:
		return true
	}
}
