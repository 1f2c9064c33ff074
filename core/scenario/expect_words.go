package scenario

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// exactly tells a scenario's author how got breaks the claim.
func (e Expectation) exactly(got gjson.Result) string {
	if !got.Exists() {
		return "the result has no " + e.Path
	}
	return fmt.Sprintf("%s is %.200s, expected %s", e.Path, got.Raw, e.wanted())
}

// inWords tells a student how got breaks the claim.
func (e Expectation) inWords(got gjson.Result) string {
	if !got.Exists() {
		return "the result has no " + spoken(e.Path)
	}
	return fmt.Sprintf("%s is %.200s, and should be %s", spoken(e.Path), e.rounded(got), e.wanted())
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

// spoken reads classes.high.served_share as "served share (classes, high)".
// Places in a list count from 1.
func spoken(path string) string {
	var parts []string
	for part := range strings.SplitSeq(path, ".") {
		last := len(parts) - 1
		switch place, err := strconv.Atoi(part); {
		case last >= 0 && err == nil:
			parts[last] += fmt.Sprintf(" no. %d", place+1)
		case last >= 0 && part == "#":
			parts[last] = "number of " + parts[last]
		default:
			if name, timed := strings.CutSuffix(part, "_s"); timed {
				part = name + " in seconds"
			}
			parts = append(parts, strings.ReplaceAll(part, "_", " "))
		}
	}
	last := len(parts) - 1
	if last == 0 {
		return parts[0]
	}
	return parts[last] + " (" + strings.Join(parts[:last], ", ") + ")"
}
