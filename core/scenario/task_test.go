package scenario

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/files"
)

const (
	// Two triangles that only the relay joins.
	camp    = "source,target\na,b\nb,c\nc,a\nc,relay\na,relay\nrelay,d\nrelay,e\nd,e\ne,f\nf,d\n"
	ratings = "id,trust\na,0.9\n"

	linksTask = `
[files]
"camp.csv" = """` + camp + `"""
"mended.csv" = """` + camp + `b,f"""
"ratings.csv" = """` + ratings + `"""
[[step]]
task = true
allow = "links"
run = "net elect camp.csv --kill relay@200 --ratings ratings.csv"
solution = "net elect mended.csv --kill relay@200 --ratings ratings.csv"
expect = { "components.#" = 1 }
`
	flagsTask = `
[[step]]
task = true
allow = ["policy", "workers"]
run = "queue sim --class high:1:200 --class low:0:2000 --policy strict --duration 2s"
solution = "queue sim --class high:1:200 --class low:0:2000 --workers 3 --duration 2s"
expect = { "classes.high.served_share" = { min = 0.99 } }
`
)

// taskOf returns the last step of a scenario, as its students meet it.
func taskOf(t *testing.T, s *Scenario) *Task {
	t.Helper()
	player := start(t, s)
	if err := player.SkipTo(t.Context(), len(s.Steps)); err != nil {
		t.Fatal(err)
	}
	task, err := player.Before(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := task.Close(); err != nil {
			t.Error(err)
		}
	})
	return task
}

func attemptOf(run string, namesAndTexts ...string) Attempt {
	attempt := Attempt{Run: run, Files: map[string][]byte{}}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		attempt.Files[pair[0]] = []byte(pair[1])
	}
	return attempt
}

// outcomeOf is "solved", "unsolved", what a lock refused, or an error's text.
func outcomeOf(t *testing.T, task *Task, attempt Attempt) string {
	t.Helper()
	played, err := task.Try(t.Context(), attempt)
	switch locked, refused := errors.AsType[*LockedError](err); {
	case refused:
		return locked.Change
	case err != nil:
		return err.Error()
	case played.OK:
		return "solved"
	}
	return "unsolved"
}

type trial struct {
	want    string
	attempt Attempt
}

func tryAll(t *testing.T, task *Task, trials []trial) {
	t.Helper()
	for _, each := range trials {
		if got := outcomeOf(t, task, each.attempt); got != each.want {
			t.Errorf("%s with %v: got %q, want %q",
				each.attempt.Run, slices.Sorted(maps.Keys(each.attempt.Files)), got, each.want)
		}
	}
}

func TestFlagsAreLockedByMeaning(t *testing.T) {
	const load = "queue sim --class high:1:200 --class low:0:2000 "
	tryAll(t, taskOf(t, read(t, flagsTask)), []trial{
		{"unsolved", attemptOf(load + "--policy strict --duration 2s")},
		{"solved", attemptOf(load + "--workers 3 --duration 2s")},
		{"solved", attemptOf("trustbench " + load + "--duration=2000ms --seed 1 --policy adaptive --workers=03")},
		{"changing --duration", attemptOf(load + "--workers 3")},
		{"changing --seed", attemptOf(load + "--workers 3 --duration 2s --seed 2")},
		{"changing --class", attemptOf("queue sim --class high:1:200 --workers 3 --duration 2s")},
		{"changing --class", attemptOf(load + "--class more:0:1 --workers 3 --duration 2s")},
		{"running queue paper in place of queue sim", attemptOf("queue paper")},
		{"adding the file x", attemptOf(load+"--workers 3 --duration 2s", "x", "")},
	})
}

func TestLinksMayOnlyBeAdded(t *testing.T) {
	const rest = " --kill relay@200 --ratings ratings.csv"
	const asDOT = "graph { f -- b; a -- b -- c -- a; c -- relay -- a; d -- relay -- e; d -- e -- f -- d; "
	elect := func(name, text string) Attempt { return attemptOf("net elect "+name+rest, name, text) }
	tryAll(t, taskOf(t, read(t, linksTask)), []trial{
		{"unsolved", attemptOf("net elect ./camp.csv --kill relay@200 --ratings ./ratings.csv")},
		{"solved", elect("camp.csv", camp+"a,d\n")},
		{"solved", elect("drawings/mine.dot", asDOT+"}")},
		{"solved", attemptOf("net elect m.csv"+rest, "m.csv", camp+"a,d\n", "ratings.csv", ratings)},
		{"changing --kill", attemptOf("net elect camp.csv --ratings ratings.csv")},
		{"changing --ratings", attemptOf("net elect mended.csv --kill relay@200")},
		{"adding the node z", elect("m.csv", camp+"a,z\nz,d\n")},
		{"removing the node d", elect("m.csv", "source,target\na,b\nb,c\nc,a\nc,relay\na,relay\n")},
		{"removing the link between b and c", elect("m.csv", strings.Replace(camp, "b,c\n", "b,f\n", 1))},
		{"changing the ratings", elect("m.dot", asDOT+"d [trust=1] }")},
		{"changing the labels", elect("m.dot", asDOT+"d [label=relay2] }")},
		{"giving the node d an attribute", elect("m.dot", asDOT+"d [rank_in_army=1] }")},
		{"changing the file ratings.csv", attemptOf("net elect mended.csv"+rest, "ratings.csv", "id,trust\nb,1\n")},
		{"changing the file ratings.csv", elect("ratings.csv", camp+"a,d\n")},
		{"changing the file mended.csv", elect("mended.csv", camp+"a,d\n")},
		{`"../m.csv": ` + files.ErrOutside.Error(), attemptOf("net elect camp.csv"+rest, "../m.csv", "")},
	})
}

func TestAnAllowedFlagBringsNoFileThatALockedOneReads(t *testing.T) {
	tryAll(t, taskOf(t, read(t, `
[files]
"data/a.txt" = "alpha\n"
"b.txt" = "beta\n"
[[step]]
run = "dna record data b.txt"
[[step]]
rot = { "data/a.txt" = "ALPHA\n" }
task = true
allow = "against"
run = "dna verify data"
solution = "dna verify data --against sums.txt"
expect = { "ok" = true }
`)), []trial{
		{"unsolved", attemptOf("dna verify data")},
		{"changing the file data/a.txt", attemptOf("dna verify data", "data/a.txt", "alpha\n")},
		{"changing the file data/a.txt", attemptOf("dna verify data --against data/a.txt", "data/a.txt", "alpha\n")},
		{"changing the file b.txt", attemptOf("dna verify data --against b.txt", "b.txt", "")},
		{"adding the file data/.trustbenchignore",
			attemptOf("dna verify data --against data/.trustbenchignore", "data/.trustbenchignore", "*")},
		{"adding the file .trustbenchignore",
			attemptOf("dna verify data --against .trustbenchignore", ".trustbenchignore", "*")},
		{"adding the file DATA.dna.xml", attemptOf("dna verify data --against DATA.dna.xml", "DATA.dna.xml", "")},
		{"unsolved", attemptOf("dna verify data --against sums.txt", "sums.txt", strings.Repeat("0", 64)+"  a.txt\n")},
	})
}

const openTask = `
[files]
"a.txt" = "alpha\n"
[[step]]
run = "dna record a.txt"
[[step]]
task = true
run = "dna audit a.txt"
solution = "dna record a.txt --why Safety"
expect = { "recorded.0.mversion" = "01" }
`

func TestWithoutAllowAnythingMayChangeAndAttemptsAreApart(t *testing.T) {
	task := taskOf(t, read(t, openTask))
	tryAll(t, task, []trial{
		{"solved", attemptOf("dna record a.txt --why Safety")},
		{"solved", attemptOf("dna record a.txt --why Safety")},
		{"solved", attemptOf("dna record a.txt --who Me", "a.txt", "alpha\nbeta\n")},
		{"unsolved", attemptOf("queue paper")},
	})
	for run, want := range map[string]bool{"dna audit a.txt": false, "dna record a.txt": true} {
		played, err := task.Try(t.Context(), Attempt{Run: run})
		if err != nil || task.IsAttempt(played.Outcome) != want {
			t.Errorf("%s is an attempt: want %v (%v)", run, want, err)
		}
	}
}

func TestAnAttemptMeetsTheServerAsTheStoryLeftIt(t *testing.T) {
	tryAll(t, taskOf(t, read(t, `
[[step]]
run = "http send /transfer -d amount=5"
[[step]]
run = "queue paper"
[[step]]
task = true
solution = "http replay 1"
expect = { "responses.0.status" = 409 }
`)), []trial{{"solved", attemptOf("http replay 1")}, {"solved", attemptOf("http replay 1")}})
}

func TestControlsMakeAttempts(t *testing.T) {
	task := taskOf(t, read(t, flagsTask))
	controls := task.Controls()
	if len(controls) != 2 || controls[0].Value != "strict" || controls[1].Value != "1" || task.AddsLinks() ||
		!slices.Equal(controls[0].Options, []string{"fifo", "strict", "paper", "adaptive"}) {
		t.Fatalf("%+v", controls)
	}
	attempt, err := task.With(t.Context(), map[string]string{"policy": "", "workers": " 3"}, nil)
	if want := "queue sim --class high:1:200 --class low:0:2000 --duration 2s --workers 3"; err != nil ||
		!slices.Equal(slices.Sorted(strings.FieldsSeq(attempt.Run)), slices.Sorted(strings.FieldsSeq(want))) {
		t.Fatal(attempt.Run, err)
	}
	for name, values := range map[string]map[string]string{
		"a locked flag":      {"seed": "2"},
		"a flag in a value":  {"workers": "3 --seed 2"},
		"a value of no kind": {"workers": "many"},
	} {
		if attempt, err := task.With(t.Context(), values, nil); err == nil {
			t.Errorf("%s gave %s", name, attempt.Run)
		}
	}
}

func TestDrawnLinksMakeAnAttempt(t *testing.T) {
	task := taskOf(t, read(t, linksTask))
	for want, links := range map[string][][2]string{
		"solved":   {{"a", "d"}, {"d", "a"}, {"a", "b"}},
		"unsolved": {{"b", "relay"}},
	} {
		attempt, err := task.With(t.Context(), nil, links)
		if err != nil {
			t.Fatal(err)
		}
		tryAll(t, task, []trial{{want, attempt}})
	}
	if _, err := task.With(t.Context(), nil, [][2]string{{"a", "z"}}); err == nil {
		t.Error("a link to no node was added")
	}
}

func TestAnAttemptCarriesOnlyTheFilesThatDiffer(t *testing.T) {
	task := taskOf(t, read(t, linksTask))
	edited := attemptOf("", "camp.csv", camp+"a,d\n", "notes.txt", "mine")
	scratch, err := task.Scratch(t.Context(), edited)
	if err != nil {
		t.Fatal(err)
	}
	defer scratch.Close()
	a, _ := ParseLine(task.Step.Run)
	got, err := task.AttemptOf(t.Context(), a, scratch)
	want := attemptOf(lineText(command.LineOf(a)), "camp.csv", camp+"a,d\n")
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

// The student's copy of the task is laid out from the input that they edited, so the two do not differ.
func TestAnInputThatWasEditedInPlaceIsCarried(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"camp.csv": camp + "a,d\n", "ratings.csv": ratings} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s := read(t, linksTask)
	s.Name, s.Files, s.Inputs = filepath.Join(dir, "s.toml"), nil, []string{"camp.csv", "ratings.csv"}
	a, err := command.Parse([]string{
		"net", "elect", filepath.Join(dir, "camp.csv"), "--kill", "relay@200",
		"--ratings", filepath.Join(dir, "ratings.csv"),
	})
	if err != nil {
		t.Fatal(err)
	}
	attempt, err := taskOf(t, s).AttemptFrom(t.Context(), a, files.Host{})
	if err != nil || len(attempt.Files) != 1 {
		t.Fatalf("%q, %v", attempt, err)
	}
	tryAll(t, taskOf(t, read(t, linksTask)), []trial{{"solved", attempt}})
}

func TestASolutionThatRemovesALinkIsRefusedWhenPlayed(t *testing.T) {
	s := read(t, linksTask)
	s.Files["mended.csv"] = strings.Replace(camp, "b,c\n", "b,f\n", 1)
	_, err := start(t, s).Next(t.Context(), true)
	if err == nil || !strings.Contains(err.Error(), "step 1: allow forbids the solution: removing the link") {
		t.Error(err)
	}
}
