package scenario

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A figure is a number as a lesson writes it.
type figure struct {
	text      string
	value     float64
	precision float64 // the unit of its last digit
	percent   bool
}

var (
	numberWords = strings.Fields(
		"three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen")
	// A digit that is part of a name, as in a2, is no figure.
	figures = regexp.MustCompile(`(?i)\b(\d+(?:,\d{3})*(?:\.\d+)?)(%?)|\b(` + strings.Join(numberWords, "|") + `)\b`)
)

func figuresIn(text string) (found []figure) {
	for _, match := range figures.FindAllStringSubmatch(text, -1) {
		f := figure{text: match[0], precision: 1, percent: match[2] != ""}
		if f.value = float64(3 + slices.Index(numberWords, strings.ToLower(match[3]))); match[3] == "" {
			f.value, _ = strconv.ParseFloat(strings.ReplaceAll(match[1], ",", ""), 64)
			_, decimals, _ := strings.Cut(match[1], ".")
			f.precision = math.Pow10(-len(decimals))
		}
		found = append(found, f)
	}
	return found
}

// span returns the numbers that a claim admits.
func span(e Expectation) (low, high float64, isNumber bool) {
	if e.Value == nil {
		return e.Min, e.Max, true
	}
	value, err := strconv.ParseFloat(string(e.Value), 64)
	return value, value, err == nil
}

// pinnedBy reports whether a claim bears a figure out: all that it admits rounds to the figure, or the figure is one of its ends.
func (f figure) pinnedBy(e Expectation) bool {
	low, high, isNumber := span(e)
	if !isNumber {
		return f.isIn(string(e.Value))
	}
	if f.percent {
		low, high = 100*low, 100*high
	}
	within := func(x, of float64) bool { return math.Abs(x-f.value) <= of+1e-9 }
	return within(low, f.precision/2) && within(high, f.precision/2) || within(low, 0) || within(high, 0)
}

func (f figure) isIn(text string) bool {
	return slices.ContainsFunc(figuresIn(strings.ReplaceAll(text, ",", " ")), func(other figure) bool {
		return other.value == f.value || f.percent && math.Abs(100*other.value-f.value) < 1e-9
	})
}

// checkFigures wants each figure that a lesson states to be an input, expected, or else given.
func checkFigures(t *testing.T, lesson *Scenario, given map[string]string) {
	inputs, unused := slices.Collect(maps.Values(lesson.Files)), maps.Clone(given)
	var claims Expectations
	for i, step := range lesson.Steps {
		inputs = slices.AppendSeq(slices.AppendSeq(append(inputs, step.Run, step.Solution), maps.Values(step.Write)),
			maps.Values(step.Rot))
		claims = append(claims, step.Expect...)
		stated := []string{step.Say, step.Ask, step.Explain, step.Goal, step.Hint}
		if step.Answer > 0 {
			stated = append(stated, step.Choices[step.Answer-1])
		}
		for _, f := range figuresIn(strings.Join(stated, "\n")) {
			delete(unused, f.text)
			if given[f.text] == "" && !slices.ContainsFunc(inputs, f.isIn) && !slices.ContainsFunc(claims, f.pinnedBy) {
				t.Errorf("step %d states %s, which nothing checks", i+1, f.text)
			}
		}
	}
	for text := range unused {
		t.Errorf("%s is given, and the lesson does not state it", text)
	}
}

func TestAFigureIsPinnedOnlyByAClaimThatRoundsToIt(t *testing.T) {
	share := Expectation{Min: 0.705, Max: 0.714}
	for text, want := range map[string]bool{
		"71%": true, "70%": false, "71.0%": false, "0.71": true, "71": false, "seven": false,
	} {
		if got := figuresIn(text)[0].pinnedBy(share); got != want {
			t.Errorf("%s: pinned is %v", text, got)
		}
	}
}
