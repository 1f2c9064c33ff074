package scenario

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/files"
)

func TestAWrongQuestionOrTaskIsNamed(t *testing.T) {
	const (
		ask  = "ask = 'Which?'\n"
		two  = ask + "choices = ['a', 'b']\n"
		task = "task = true\nexpect.ok = true\nrun = 'queue paper'\nsolution = 'queue paper'\n"
		sim  = "task = true\nexpect.ok = true\nrun = 'queue sim --class a:1:5'\n"
	)
	for _, each := range [][2]string{
		{two + "answer = 3", "answer is 3, but the choices count from 1 to 2"},
		{two + "answer = -1", "answer is -1"},
		{two + "answer = 0", "choices need an answer"},
		{two + "answer = 'a'", `"step.answer"`},
		{ask + "answer = 1", "an answer needs choices"},
		{"choices = ['a', 'b']\nanswer = 1", "choices need an ask"},
		{ask + "choices = ['a']\nanswer = 1", "2 to 9 choices, not 1"},
		{ask + "choices = []", "2 to 9 choices, not 0"},
		{ask + "choices = ['a', ' ']\nanswer = 1", "choice 2 is empty"},
		{ask + "choices = ['a', 'b', 'a']\nanswer = 1", "choices 1 and 3 are the same"},
		{ask + "answer = 1\nchoices = ['a', '" + strings.Repeat("é", 201) + "']", "more than 200 characters"},
		{"explain = '" + strings.Repeat("x", 33<<10) + "'", "explain: "},
		{task + "hint = '" + strings.Repeat("x", 33<<10) + "'", "hint: "},
		{"focus = [" + strings.Repeat("'a',", 101) + "]", "at most 100"},
		{"pause_at = 3", "pause_at needs a run"},
		{"run = 'queue paper'\npause_at = -3", "-3 is no tick or time"},
		{"run = 'queue paper'\npause_at = nan", "NaN is no tick or time"},
		{"goal = 'Win'", "need task = true"},
		{"run = 'queue paper'\nallow = 'seed'", "need task = true"},
		{task + "allow = []", "allow is empty"},
		{task + "allow = 'wrokers'", `queue paper has no flag "wrokers"`},
		{task + "allow = '--workers'", "with no dashes"},
		{task + "allow = 'links'", "queue paper reads no network"},
		{"task = true\nexpect.ok = true\nsolution = 'queue paper'\nallow = 'seed'", "allow needs a run"},
		{sim + "allow = 'policy'\nsolution = 'queue sim --class a:1:5 --workers 2'",
			"allow forbids the solution: changing --workers is not part of this task: you may only change --policy"},
		{sim + "allow = 'policy'\nsolution = 'queue paper'", "allow forbids the solution: running queue paper"},
	} {
		_, err := Read("test.toml", strings.NewReader("[[step]]\n[[step]]\n"+each[0]))
		if err == nil || !strings.HasPrefix(err.Error(), "test.toml: step 2: ") ||
			!strings.Contains(err.Error(), each[1]) {
			t.Errorf("%.100q: got %v, want %s", each[0], err, each[1])
		}
	}
	if _, err := Read("test.toml", strings.NewReader("packed = true\n[[step]]\n"+two+"answer = 1")); err == nil {
		t.Error("a students' copy with an answer was read")
	}
}

// The files are lessons of release 0.1.0, as they were. Among them are tasks with no allow, one whose solution is
// another command, and one whose solution has a file of its own.
func TestScenariosOfTheFirstFormatPlayAndPack(t *testing.T) {
	changed := map[string][]int{"network-partition.toml": {2, 4, 6}} // the leaders, as the changelog says
	names, err := filepath.Glob("testdata/0.1.0/*.toml")
	if err != nil || len(names) == 0 {
		t.Fatal(names, err)
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			s, err := Load(files.Host{}, name)
			if err != nil {
				t.Fatal(err)
			}
			if got, want := failingSteps(t, s), changed[filepath.Base(name)]; !slices.Equal(got, want) {
				t.Errorf("steps %v fail, want %v", got, want)
			}
			var tasks []int
			if s.Steps[len(s.Steps)-1].Task {
				tasks = []int{len(s.Steps)}
			}
			if students, _ := packed(t, s); !slices.Equal(failingSteps(t, students), tasks) {
				t.Errorf("in the students' copy, the steps that do not pass are not %v", tasks)
			}
		})
	}
}

func failingSteps(t *testing.T, s *Scenario) (numbers []int) {
	t.Helper()
	for player := start(t, s); !player.Done(); {
		played, err := player.Next(t.Context(), true)
		if err != nil {
			t.Fatal(err)
		}
		if !played.OK {
			numbers = append(numbers, len(player.Played))
		}
	}
	return numbers
}
