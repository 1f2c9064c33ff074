package scenario

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/internal/files"
)

// packed returns the students' copy as they will read it, and its text.
func packed(t *testing.T, s *Scenario) (*Scenario, string) {
	t.Helper()
	students, _, err := s.Pack(t.Context(), files.Host{})
	if err != nil {
		t.Fatal(err)
	}
	return read(t, students.Text()), students.Text()
}

func TestNoLessonsCopyHoldsAnAnswer(t *testing.T) {
	lessons, err := Lessons()
	if err != nil {
		t.Fatal(err)
	}
	for _, lesson := range lessons {
		students, text := packed(t, lesson)
		if students.Fingerprint() != lesson.Fingerprint() {
			t.Errorf("%s: its copy has another fingerprint", lesson.Name)
		}
		var plain struct{ Step []map[string]any }
		if _, err := toml.Decode(text, &plain); err != nil {
			t.Fatal(err)
		}
		for i, keys := range plain.Step {
			step := lesson.Steps[i]
			if keys["answer"] != nil || keys["explain"] != nil || keys["solution"] != nil ||
				(keys["expect"] != nil) != step.Task {
				t.Errorf("%s: step %d is %v", lesson.Name, i+1, keys)
			}
			if step.Task && strings.Contains(text, step.Solution) {
				t.Errorf("%s: its copy holds %q", lesson.Name, step.Solution)
			}
		}
	}
}

func TestOnlyTheSolutionsOwnFilesAreWithheld(t *testing.T) {
	for _, each := range []struct {
		step string
		want []string
	}{
		{"", []string{"mended.csv"}},
		{"[[step]]\nwrite.'mended.csv' = 'x'", []string{"mended.csv"}},
		{"[[step]]\nsay = 'An unmended.csv, or mended.csv.old'", []string{"mended.csv"}},
		{"[[step]]\nsay = 'Try `mended.csv`.'", nil},
		{"[[step]]\nsay = 'Try mended.csv.'", nil},
		{"[[step]]\nrun = 'net info ./mended.csv'", nil},
		{"[[step]]\nrun = 'dna record .'", nil},
	} {
		s := read(t, linksTask+each.step)
		students, withheld, err := s.Pack(t.Context(), files.Host{})
		gone := !strings.Contains(students.Text(), `"mended.csv" =`)
		if err != nil || !slices.Equal(withheld, each.want) || gone != (each.want != nil) {
			t.Errorf("%q: withheld %v, %v", each.step, withheld, err)
		}
		if !reflect.DeepEqual(s, read(t, linksTask+each.step)) {
			t.Errorf("%q: packing changed the lesson", each.step)
		}
	}
}

func TestTheFingerprintFollowsWhatAHandInRefersTo(t *testing.T) {
	const text = "[[step]]\nsay = 'Look'\nask = 'Who?'\nchoices = ['a', 'b']\nanswer = 1\nrun = 'queue paper'\n"
	for change, same := range map[[2]string]bool{
		{"Look", "See"}:                    true,
		{"answer = 1", "answer = 2"}:       true,
		{"'a', 'b'", "'b', 'a'"}:           false,
		{"Who", "Who not"}:                 false,
		{"[[step]]", "[[step]]\n[[step]]"}: false,
		{"queue paper", "net info a.csv"}:  false,
	} {
		changed := read(t, strings.Replace(text, change[0], change[1], 1))
		if got := changed.Fingerprint() == read(t, text).Fingerprint(); got != same {
			t.Errorf("%q: the same is %v", change, got)
		}
	}
}

func TestTheDataSumFollowsEveryFileThatStudentsGet(t *testing.T) {
	const text = `inputs = ["nets"]
[files]
"a.csv" = "a,b"
"key.csv" = "a,key"
[[step]]
say = "Look"
write = { "w.csv" = "a,w" }
rot = { "a.csv" = "a,r" }
[[step]]
task = true
run = "net info a.csv"
solution = "net info key.csv"
expect = { nodes = 2 }
`
	sum := func(text, inputName, input string) string {
		dir := t.TempDir()
		sys, s := files.Host{}, read(t, text)
		s.Name = filepath.Join(dir, "lesson.toml")
		err := errors.Join(os.Mkdir(filepath.Join(dir, "nets"), 0o700),
			os.WriteFile(filepath.Join(dir, "nets", inputName), []byte(input), 0o600))
		students, unpacked := s.StudentsCopy(t.Context(), sys)
		if err := errors.Join(err, unpacked); err != nil {
			t.Fatal(err)
		}
		return read(t, students.Text()).DataSum
	}
	first := sum(text, "n.csv", "a,n")
	for change, same := range map[[2]string]bool{
		{"Look", "See"}: true, {"a,key", "a,lock"}: true, {`"w.csv"`, `"./w.csv"`}: true,
		{"a,b", "a,c"}: false, {"a,w", "a,x"}: false, {"a,r", "a,s"}: false, {"w.csv", "x.csv"}: false,
		{"rot =", "[[step]]\nrot ="}: false,
	} {
		if got := sum(strings.Replace(text, change[0], change[1], 1), "n.csv", "a,n") == first; got != same {
			t.Errorf("%q: the same is %v", change, got)
		}
	}
	if sum(text, "n.csv", "a,m") == first || sum(text, "m.csv", "a,n") == first {
		t.Error("the sum does not follow an input's content and name")
	}
}

func TestAScenarioIsReadBackAsWritten(t *testing.T) {
	all, err := Lessons()
	if err != nil {
		t.Fatal(err)
	}
	all = append(all, read(t, `
inputs = ["a b", "c"]
[[step]]
run = "queue paper"
focus = "a"
pause_at = [0, 2.5, "90s", "vote"]
[step.expect]
big = 1e20
"a.min" = { min = -0.5 }
list = [1, "<\u007f>", true, { k = [] }]
range = { min = 1e-9, max = 3 }
`))
	for _, s := range all {
		back := read(t, s.Text())
		if back.Name = s.Name; !reflect.DeepEqual(back, s) {
			t.Errorf("%s was read back as\n%s", s.Name, back.Text())
		}
	}
}

func TestAnyTextIsReadBackAsWritten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.StringOf(rapid.RuneFrom([]rune("a'\"\\\n\r\t \x1b\x7f\ufeffé"))).Draw(t, "text")
		written := (&Scenario{Files: Contents{"f": want}, Steps: []Step{{}}}).Text()
		if got, err := Read("test.toml", strings.NewReader(written)); err != nil || got.Files["f"] != want {
			t.Fatalf("%s was read as %+v: %v", written, got, err)
		}
	})
}
