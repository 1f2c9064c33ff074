//go:build linux

package cli_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"testing"
)

// scripted returns a text of distinct lines before and after a random script
// with just these kinds of edit. Kept lines part the edits, so that the script
// implies one digit only.
func scripted(random *rand.Rand, lines int, kinds string) (before, after string) {
	script := map[int]byte{}
	for len(script) < 3*len(kinds) {
		if at := 3 * random.IntN(lines/3); script[at] == 0 {
			script[at] = kinds[len(script)%len(kinds)]
		}
	}
	var old, edited []byte
	for i := range lines {
		start := len(old)
		old = append(strconv.AppendInt(old, int64(i), 36), '\n')
		if script[i] == 'i' || script[i] == 'r' {
			edited = fmt.Appendf(edited, "a new line at %d\n", i)
		}
		if script[i] == 0 || script[i] == 'i' {
			edited = append(edited, old[start:]...)
		}
	}
	return string(old), string(edited)
}

func TestSlowRandomEditScriptsGiveTheirDigits(t *testing.T) {
	a, random := newArchive(t), rand.New(rand.NewPCG(10, 10))
	digits := map[string]string{"i": "01", "d": "03", "id": "04", "r": "05", "ir": "06", "dr": "08", "idr": "09"}
	want, edits := map[string]string{}, map[string]string{}
	add := func(name string, lines int, kinds string) {
		before, after := scripted(random, lines, kinds)
		a.write("data/"+name, before)
		want[name], edits[name] = digits[kinds], after
	}
	for _, kinds := range []string{"i", "d", "id", "r", "ir", "dr", "idr"} {
		for i := range 20 {
			add(kinds+strconv.Itoa(i), 30+random.IntN(500), kinds)
		}
	}
	if !testing.Short() {
		add("long", 2_000_000, "dr")
	}
	a.dna("record", "data")
	for name, text := range edits {
		a.write("data/"+name, text)
	}
	a.write("data/new", "unlike any other\n")
	want["new"] = "0"
	steps := a.dna("record", "data").Recorded
	a.write("data/copy", "unlike any other\n")
	steps = append(steps, a.dna("record", "data/copy").Recorded...)
	a.write("data/merged", "both\n")
	steps = append(steps, a.dna("record", "data/merged", "--from", "data/new", "--from", "data/i0").Recorded...)
	want["copy"], want["merged"] = "02", "07"

	if len(steps) != len(want) {
		t.Errorf("%d versions, want %d", len(steps), len(want))
	}
	for _, step := range steps {
		if name := filepath.Base(step.Path); step.CVersion != want[name] {
			t.Errorf("%s has version %s, want %s", name, step.CVersion, want[name])
		}
	}
}
