package change_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/provenance/change"
)

func linesOf(text string) change.Lines {
	var f change.Fingerprinter
	fmt.Fprint(&f, text)
	return f.Lines()
}

func joined(lines []string) change.Lines { return linesOf(strings.Join(lines, "\n")) }

func Example() {
	var f change.Fingerprinter
	fmt.Fprint(&f, "north\neast\nsouth\n")
	before := f.Lines()
	f.Reset()
	fmt.Fprint(&f, "NORTH\neast\nsouth\nwest\n")
	digit := change.Between(before, f.Lines())
	fmt.Printf("%d: %v\n", digit, digit)
	// Output: 6: insert and replace
}

func TestBetween(t *testing.T) {
	for _, c := range []struct {
		before, after string
		want          change.Digit
	}{
		{"", "", change.Unchanged},
		{"", "a", change.Insert},
		{"", "\n", change.Insert},
		{"a\n", "", change.Delete},
		{"a", "a\n", change.Insert},
		{"a\n", "a", change.Delete},
		{"a", "a\nb\n", change.Insert},
		{"a\n", "a\nb", change.Insert},
		{"a\nb\n", "a\r\nb\r\n", change.Replace},
		{"a\nb\nc\n", "b\nc\na\n", change.InsertDelete},
		{"0\n0\n0\n0\n", "1\n0\n0\n1\n", change.Replace},
		{"x\nx\ny\ny\n", "new\nx\nx\ny\nother\n", change.InsertReplace},
	} {
		if got := change.Between(linesOf(c.before), linesOf(c.after)); got != c.want {
			t.Errorf("%q to %q: %v, want %v", c.before, c.after, got, c.want)
		}
	}
}

// A kept line stands between any two edits, so the script implies one digit only.
func TestAnEditScriptGivesItsDigit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		count := 0
		fresh := func() (lines []string) {
			for range rapid.IntRange(1, 4).Draw(t, "lines") {
				count++
				// Some lines come twice, so that they cannot serve as anchors.
				lines = append(lines, slices.Repeat([]string{strconv.Itoa(count)}, rapid.IntRange(1, 2).Draw(t, "times"))...)
			}
			return lines
		}
		var before, after []string
		kinds := rapid.SliceOf(rapid.SampledFrom([]change.Digit{change.Insert, change.Delete, change.Replace})).Draw(t, "script")
		for i, kind := range kinds {
			if i > 0 || rapid.Bool().Draw(t, "keep the start") {
				kept := fresh()
				before, after = append(before, kept...), append(after, kept...)
			}
			if kind != change.Insert {
				before = append(before, fresh()...)
			}
			if kind != change.Delete {
				after = append(after, fresh()...)
			}
		}
		var want change.Digit
		for _, kind := range slices.Compact(slices.Sorted(slices.Values(kinds))) {
			want += kind
		}
		if len(kinds) == 0 {
			want = change.Unchanged
		}
		if got := change.Between(joined(before), joined(after)); got != want {
			t.Fatalf("%v to %v: %v, want %v", before, after, got, want)
		}
	})
}

// longTexts have distinct lines, a few lines in random order, and a few in rotation.
func longTexts(size int) map[string][]string {
	random := rand.New(rand.NewPCG(1, 2))
	texts := map[string][]string{}
	for name, line := range map[string]func(int) int{
		"distinct": func(i int) int { return i },
		"random":   func(int) int { return random.IntN(10) },
		"periodic": func(i int) int { return i % 7 },
	} {
		lines := make([]string, size)
		for i := range lines {
			lines[i] = strconv.Itoa(line(i))
		}
		texts[name] = lines
	}
	return texts
}

// edited makes each of the edits once, at places far apart.
func edited(lines []string, kinds ...change.Digit) []string {
	lines = slices.Clone(lines)
	for i, kind := range kinds {
		switch at := 10 + i*(len(lines)/2-20); kind {
		case change.Insert:
			lines = slices.Insert(lines, at, "inserted")
		case change.Delete:
			lines = slices.Delete(lines, at, at+1)
		default:
			lines[at] = "replaced"
		}
	}
	return lines
}

func TestLongTexts(t *testing.T) {
	for name, lines := range longTexts(20_000) {
		for want, kinds := range map[change.Digit][]change.Digit{
			change.Insert:              {change.Insert, change.Insert},
			change.Delete:              {change.Delete, change.Delete},
			change.Replace:             {change.Replace, change.Replace},
			change.InsertDelete:        {change.Insert, change.Delete},
			change.InsertReplace:       {change.Replace, change.Insert},
			change.DeleteReplace:       {change.Delete, change.Replace},
			change.InsertDeleteReplace: {change.Delete, change.Replace, change.Insert},
		} {
			if got := change.Between(joined(lines), joined(edited(lines, kinds...))); got != want {
				t.Errorf("%s lines: %v, want %v", name, got, want)
			}
		}
	}
}

// go-diff alone runs out of runes at about a million distinct lines.
func TestTwoMillionLines(t *testing.T) {
	if testing.Short() {
		t.Skip("compares two texts of 15 MB")
	}
	var text []byte
	for i := range int64(2_000_000) {
		text = append(strconv.AppendInt(text, i, 10), '\n')
	}
	after := strings.NewReplacer("\n5\n", "\n", "\n1999990\n", "\nother\n").Replace(string(text))
	if got := change.Between(linesOf(string(text)), linesOf(after)); got != change.DeleteReplace {
		t.Errorf("got %v, want %v", got, change.DeleteReplace)
	}
}

func BenchmarkBetween(b *testing.B) {
	for name, lines := range longTexts(2_000_000) {
		before, after := joined(lines), joined(edited(lines, change.Delete, change.Replace, change.Insert))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				change.Between(before, after)
			}
		})
	}
}

func TestLinesDoNotDependOnHowTheTextIsCut(t *testing.T) {
	var f change.Fingerprinter
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOf(rapid.StringMatching("[ab\n]{0,40}")).Draw(t, "pieces")
		f.Reset()
		for _, piece := range pieces {
			fmt.Fprint(&f, piece)
		}
		if want := linesOf(strings.Join(pieces, "")); !bytes.Equal(f.Lines(), want) {
			t.Fatalf("got %x, want %x", f.Lines(), want)
		}
	})
}

func TestOnlyTextWithinTheLimitHasLines(t *testing.T) {
	largest := strings.Repeat("x", change.MaxText)
	if linesOf("") == nil || linesOf(largest) == nil {
		t.Error("a text within the limit has no lines")
	}
	if linesOf("a\n\x00") != nil || linesOf(largest+"x") != nil {
		t.Error("binary or oversized content has lines")
	}
}

func TestFields(t *testing.T) {
	before := []change.Field{{Name: "what", Value: "rain"}, {Name: "who", Value: "lab"}}
	for want, after := range map[change.Digit][]change.Field{
		change.Unchanged:           before,
		change.Insert:              {{Name: "what", Value: "rain"}, {Name: "who", Value: "lab"}, {Name: "why", Value: "study"}},
		change.Delete:              {{Name: "who", Value: "lab"}},
		change.Replace:             {{Name: "what", Value: "snow"}, {Name: "who", Value: "lab"}},
		change.InsertDelete:        {{Name: "what", Value: "rain"}, {Name: "where", Value: "lab"}},
		change.InsertDeleteReplace: {{Name: "how", Value: "gauge"}, {Name: "what", Value: "snow"}},
	} {
		if got := change.Fields(before, after); got != want {
			t.Errorf("%v: %v, want %v", after, got, want)
		}
	}
}
