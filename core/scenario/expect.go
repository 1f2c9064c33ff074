package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/trustbench/trustbench/core/action"
)

// Expectations are claims about a result's JSON, in the order of their paths.
type Expectations []Expectation

// Expectation is a claim about the value at one dotted path.
type Expectation struct {
	Path     string
	Value    json.RawMessage // nil for a range
	Min, Max float64
}

// UnmarshalTOML reads a table from paths to values or to {min, max}. A path
// written without quotes arrives as nested tables, and means the same.
func (e *Expectations) UnmarshalTOML(data any) error {
	table, ok := data.(map[string]any)
	if !ok {
		return errors.New(`expect must be a table, such as { "ok" = true }`)
	}
	return e.add("", table)
}

func (e *Expectations) add(prefix string, table map[string]any) error {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		claim := Expectation{Path: prefix + key}
		var err error
		switch inner, nested := table[key].(map[string]any); {
		case !nested:
			claim.Value, err = json.Marshal(table[key])
		case len(inner) == 0:
			err = errors.New("the table is empty")
		case inner["min"] != nil || inner["max"] != nil:
			claim.Min, claim.Max, err = bounds(inner)
		default:
			if err := e.add(claim.Path+".", inner); err != nil {
				return err
			}
			continue
		}
		if err != nil {
			return fmt.Errorf("expect %q: %w", claim.Path, err)
		}
		*e = append(*e, claim)
	}
	return nil
}

func bounds(table map[string]any) (low, high float64, err error) {
	span := struct{ Min, Max float64 }{math.Inf(-1), math.Inf(1)}
	text, _ := json.Marshal(table) // what cannot be encoded fails to decode below
	decoder := json.NewDecoder(strings.NewReader(string(text)))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&span) != nil {
		return 0, 0, errors.New("a range has only the numbers min and max")
	}
	return span.Min, span.Max, nil
}

// Check returns a sentence for each claim that result does not bear out.
func (e Expectations) Check(result action.Result) (broken []string) {
	return e.check(result, Expectation.exactly)
}

// Explain is [Expectations.Check] for a student, in words and round figures.
func (e Expectations) Explain(result action.Result) (broken []string) {
	return e.check(result, Expectation.inWords)
}

func (e Expectations) check(result action.Result, tell func(Expectation, gjson.Result) string) (broken []string) {
	if len(e) == 0 {
		return nil
	}
	document, err := action.JSON(result)
	if err != nil {
		return []string{err.Error()}
	}
	for _, claim := range e {
		if got := gjson.GetBytes(document, literalPath(claim.Path)); !got.Exists() || !claim.holds(got) {
			broken = append(broken, tell(claim, got))
		}
	}
	return broken
}

// concern reports whether a result has any of the things that the claims are about.
func (e Expectations) concern(result action.Result) bool {
	document, err := action.JSON(result)
	return err == nil && slices.ContainsFunc(e, func(claim Expectation) bool {
		top, _, _ := strings.Cut(claim.Path, ".")
		return gjson.GetBytes(document, literalPath(top)).Exists()
	})
}

// literalPath keeps gjson's queries and wildcards out of a path. Only # stays,
// as the length of a list.
func literalPath(path string) string {
	parts := strings.Split(path, ".")
	for i, part := range parts {
		if part != "#" {
			parts[i] = gjson.Escape(part)
		}
	}
	return strings.Join(parts, ".")
}

func (e Expectation) holds(got gjson.Result) bool {
	if e.Value == nil {
		return got.Type == gjson.Number && e.Min <= got.Num && got.Num <= e.Max
	}
	return reflect.DeepEqual(got.Value(), gjson.ParseBytes(e.Value).Value())
}

func (e Expectation) wanted() string {
	switch {
	case e.Value != nil:
		return string(e.Value)
	case math.IsInf(e.Min, -1):
		return fmt.Sprintf("at most %v", e.Max)
	case math.IsInf(e.Max, 1):
		return fmt.Sprintf("at least %v", e.Min)
	}
	return fmt.Sprintf("%v to %v", e.Min, e.Max)
}
