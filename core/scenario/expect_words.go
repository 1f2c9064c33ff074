package scenario

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/mask"
)

// exactly tells a scenario's author how got breaks the claim.
func (e Expectation) exactly(got gjson.Result) string {
	if !got.Exists() {
		return "the result has no " + e.Path
	}
	return fmt.Sprintf("%s is %.200s, expected %s", e.Path, mask.PrivateKeys(got.Raw), e.wanted())
}

// inWords tells a student how got breaks the claim.
func (e Expectation) inWords(got gjson.Result) string {
	if !got.Exists() {
		return "the result has no " + spoken(e.Path)
	}
	name := spoken(e.Path)
	if got.Type == gjson.Number {
		name = quantity(e.Path)
	}
	return fmt.Sprintf("the %s is %.200s, and should be %s", name, e.rounded(got), e.wanted())
}

// rounded writes a fraction to three figures, or to as many more as keep it
// from looking as if it met the claim.
func (e Expectation) rounded(got gjson.Result) string {
	const fewest, most = 3, 17
	if got.Type != gjson.Number || got.Num == math.Trunc(got.Num) {
		return got.Raw
	}
	for figures := fewest; figures < most; figures++ {
		if near := gjson.Parse(strconv.FormatFloat(got.Num, 'g', figures, 64)); !e.holds(near) {
			return strconv.FormatFloat(near.Num, 'f', -1, 64)
		}
	}
	return got.Raw
}

// spoken reads classes.high.served_share as "served share in class high".
// Places in a list count from 1.
func spoken(path string) string {
	var parts []string
	keys := strings.Split(path, ".")
	for i, part := range keys {
		last := len(parts) - 1
		switch place, err := strconv.Atoi(part); {
		case last >= 0 && err == nil:
			parts[last] = singular(parts[last]) + " " + strconv.Itoa(place+1)
		case last >= 0 && part == "#":
			parts[last] = "number " + view.When(!strings.HasSuffix(parts[last], "ed"), "of ") + parts[last]
		case last >= 0 && i < len(keys)-1 && singular(keys[i-1]) != keys[i-1]:
			parts[last] = singular(parts[last]) + " " + part
		default:
			if name, timed := strings.CutSuffix(part, "_s"); timed {
				part = name + " in seconds"
			}
			parts = append(parts, strings.ReplaceAll(part, "_", " "))
		}
	}
	slices.Reverse(parts)
	return strings.Replace(strings.Join(parts, " in "), " in overall", " overall", 1)
}

// singular knows only the collections whose members a lesson is likely to ask about.
func singular(name string) string {
	return cmp.Or(map[string]string{
		"classes": "class", "components": "component", "policies": "policy", "files": "file", "drills": "drill",
		"responses": "response", "checks": "check",
	}[name], name)
}

// quantity is [spoken] for a figure, where "nodes" or "served" alone would not read as one.
func quantity(path string) string {
	name := path[strings.LastIndex(path, ".")+1:]
	switch {
	case strings.Contains(name, "_"), name == "seed", name == "savings":
	case strings.HasSuffix(name, "ed"):
		return "number " + spoken(path)
	case strings.HasSuffix(name, "s") && !strings.HasSuffix(name, "ss") && !strings.HasSuffix(name, "us"):
		return "number of " + spoken(path)
	}
	return spoken(path)
}

// FigureName words the path of a claim, such as "served share in class high".
func FigureName(path string, number bool) string {
	if number {
		return quantity(path)
	}
	return spoken(path)
}
