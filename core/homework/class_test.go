package homework_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/scenariocmd"
	"github.com/trustbench/trustbench/core/homework"
	"github.com/trustbench/trustbench/core/report"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
)

const (
	lessonFile = "testdata/lesson.toml"
	formula    = `=HYPERLINK("#A1","Student 25")`
)

// A pupil is a made-up hand-in, and what it should get.
type pupil struct {
	handIn  *homework.HandIn
	spoil   func(text string) string
	name    string
	score   int
	problem string
}

func studentsCopy(t *testing.T, lesson *scenario.Scenario) *scenario.Scenario {
	t.Helper()
	students, err := lesson.StudentsCopy(t.Context(), files.Host{})
	if err != nil {
		t.Fatal(err)
	}
	return students
}

// class returns 24 honest hand-ins, of every mix of right and wrong, and six others.
func class(lesson, students *scenario.Scenario) (pupils []pupil) {
	linked := func(link string) scenario.Attempt {
		return scenario.Attempt{
			Run:   "net elect mine.csv --kill relay@200",
			Files: map[string][]byte{"mine.csv": []byte(lesson.Files["camp.csv"] + link)},
		}
	}
	made := func(choice int, link string, workers int) pupil {
		h := homework.New(students)
		h.Name, h.Choices[1], h.Tasks[2] = fmt.Sprintf("Student %02d", len(pupils)+1), choice, linked(link)
		h.Tasks[3] = scenario.Attempt{Run: fmt.Sprint(lesson.Steps[2].Run, " --workers ", workers)}
		return pupil{handIn: h, name: h.Name, spoil: func(text string) string { return text }}
	}
	for choice, first := range []int{0, 0, 1, 0} { // 0 is no answer
		for link, second := range map[string]int{"a,d": 1, "b,e": 1, "b,relay": 0} {
			for workers, third := range map[int]int{1: 0, 3: 1} {
				p := made(choice, link, workers)
				p.score = first + second + third
				pupils = append(pupils, p)
			}
		}
	}
	for _, change := range []func(*pupil){
		func(p *pupil) { p.handIn.Name, p.name, p.score = formula, formula, 3 },
		func(p *pupil) { // forged: it claims marks, names the solution's file, and answers what was not asked
			p.handIn.Choices = map[int]int{1: 7, 2: 2, 99: 1}
			p.handIn.Tasks = map[int]scenario.Attempt{
				1: {Run: "queue paper"}, 2: {Run: lesson.Steps[1].Solution}, 3: {Run: "serve"},
			}
			p.spoil = func(text string) string {
				claims := strings.NewReplacer(`"name"`, `"score": 3, "name"`, `"run"`, `"solved": true, "run"`)
				return claims.Replace(text)
			}
		},
		func(p *pupil) {
			p.spoil, p.name, p.problem = func(text string) string { return text[:200] }, "27.json", "damaged"
		},
		func(p *pupil) {
			p.spoil = func(text string) string { return text + strings.Repeat(" ", 9<<20) }
			p.name, p.problem = "28.json", "larger than 8.0 MiB"
		},
		func(p *pupil) {
			p.handIn.Tasks[3] = scenario.Attempt{Run: "queue sim --class high:1:200 --duration 100000h"}
			p.score, p.problem = 2, "step 3 was stopped: it ran for more than"
		},
		func(p *pupil) { // on a busy machine its time may end first
			p.handIn.Tasks[3] = scenario.Attempt{Run: "net generate ring --nodes 1000000 --out x.csv"}
			p.score, p.problem = 2, "step 3 was stopped"
		},
	} {
		p := made(2, "a,d", 3)
		change(&p)
		pupils = append(pupils, p)
	}
	return pupils
}

func TestThirtyHandInsAreMarkedAndTheBadOnesSpoilNothing(t *testing.T) {
	t.Parallel()
	lesson, err := scenario.Load(files.Host{}, lessonFile)
	if err != nil {
		t.Fatal(err)
	}
	dir, pupils := t.TempDir(), class(lesson, studentsCopy(t, lesson))
	for i, p := range pupils {
		var text strings.Builder
		if err := p.handIn.Write(&text); err != nil {
			t.Fatal(err)
		}
		name := filepath.Join(dir, fmt.Sprintf("%02d.json", i+1))
		if err := os.WriteFile(name, []byte(p.spoil(text.String())), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	grade := scenariocmd.Grade{
		Lesson: lessonFile, Dir: dir, Out: filepath.Join(dir, "marks.csv"),
		Limits: scenariocmd.Limits{TimeLimit: 5 * time.Second, MemoryLimit: 64 << 20},
	}
	graded, err := grade.Run(t.Context(), action.NewEnv(nil))
	if err != nil || len(graded.Students) != 30 {
		t.Fatal(graded, err)
	}
	for i, got := range graded.Students {
		want := pupils[i]
		if got.Name != want.name || got.Score != want.score || got.OutOf != 3 ||
			(got.Problem == "") != (want.problem == "") || !strings.Contains(got.Problem, want.problem) {
			t.Errorf("got %+v, want %s with %d and %q", got, want.name, want.score, want.problem)
		}
	}
	want := []homework.Choice{{Text: "One", Count: 6}, {Text: "Two", Count: 9}, {Text: "None", Count: 6}}
	if q := graded.Questions[0]; !slices.Equal(q.Choices, want) || q.Unanswered != 9 {
		t.Errorf("%+v", q)
	}
	if v := graded.View(); v.Verdict != view.Open || v.Failed || !strings.Contains(v.Sentence, "marked 26 hand-ins") {
		t.Errorf("%v: %s", v.Verdict, v.Sentence)
	}

	sheet, err := os.ReadFile(grade.Out)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(sheet))).ReadAll()
	asText := []string{"'" + formula, "25.json", "3", "3", "1", "1", "1", ""}
	if err != nil || len(rows) != 31 || !slices.Equal(rows[25], asText) {
		t.Errorf("%s%v", sheet, err)
	}
}

func TestTheMarksTellOfAChangeToWhatIsLockedAndShowChoicesAsPlainWords(t *testing.T) {
	t.Parallel()
	lesson, err := scenario.Load(files.Host{}, lessonFile)
	if err != nil {
		t.Fatal(err)
	}
	lesson.Steps[0].Choices[0] = "**One**, the `relay`"
	h, dir := homework.New(studentsCopy(t, lesson)), t.TempDir()
	h.Name, h.Choices[1], h.Tasks[2] = "Student 01", 2, scenario.Attempt{Run: "net elect camp.csv"}
	err = files.Save(files.Host{}, filepath.Join(dir, "01.json"), files.SaveOptions{}, h.Write)
	if err != nil {
		t.Fatal(err)
	}
	marks, err := homework.Grade(t.Context(), action.NewEnv(nil), lesson, dir, homework.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	got, graded := marks.Students[0], scenariocmd.Graded{Marks: marks}
	if got.Score != 1 || !strings.HasPrefix(got.Problem, "step 2 changes what is locked: changing --kill") {
		t.Errorf("%+v", got)
	}
	var answers strings.Builder
	if err := report.WriteCSV(t.Context(), &answers, graded.Answers()); err != nil {
		t.Fatal(err)
	}
	if graded.View().Verdict != view.Open || !strings.Contains(answers.String(), "1. One, the relay") {
		t.Errorf("%v\n%s", graded.View().Verdict, &answers)
	}
}
