package homework

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/internal/files"
)

func TestMain(m *testing.M) {
	ChildMain()
	os.Exit(m.Run())
}

const endless = "queue sim --class high:1:200 --duration 100000h"

func testLesson(t *testing.T) *scenario.Scenario {
	t.Helper()
	lesson, err := scenario.Load(files.Host{}, "testdata/lesson.toml")
	if err != nil {
		t.Fatal(err)
	}
	return lesson
}

// ownTemp gives the test a temporary folder of its own, which must be empty at its end.
func ownTemp(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	t.Setenv("TMP", dir)
	t.Cleanup(func() {
		if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
			t.Errorf("left behind: %v, %v", left, err)
		}
	})
	return dir
}

func TestEachLimitStopsAnAttemptAndLeavesNothing(t *testing.T) {
	ownTemp(t)
	const ample, ring = 1 << 30, "net generate ring --out x.graphml --nodes "
	for _, each := range []struct {
		want, run string
		limits    Limits
	}{
		{"it ran for more than 50 ms", endless, Limits{50 * time.Millisecond, ample, ample}},
		{"it needed more than 48 MiB of memory", ring + "1000000", Limits{time.Hour, 48 << 20, ample}},
		{"it wrote more than 64 KiB", ring + "5000", Limits{time.Hour, ample, 64 << 10}},
	} {
		got, err := Check(t.Context(), testLesson(t), 3, scenario.Attempt{Run: each.run}, each.limits)
		if err != nil || got != stopped(each.want) {
			t.Errorf("%s: %+v, %v", each.run, got, err)
		}
	}
}

func TestCancellingEndsTheChild(t *testing.T) {
	dir := ownTemp(t)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for ctx.Err() == nil { // until the attempt has a scratch, after the story's and the task's
			if scratches, _ := filepath.Glob(filepath.Join(dir, "*", "trustbench-scenario-*")); len(scratches) == 3 {
				return
			}
			time.Sleep(10 * time.Millisecond)
		}
	}()
	_, err := Check(ctx, testLesson(t), 3, scenario.Attempt{Run: endless}, DefaultLimits())
	if !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestAChildWhoseParentDiesCleansUpAndEnds(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "child")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	c, err := startChild(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	defer c.end()
	j := job{Lesson: testLesson(t), Step: 3, Attempt: scenario.Attempt{Run: endless}, Limits: DefaultLimits(), Dir: dir}
	if _, err := c.begin(j); err != nil {
		t.Fatal(err)
	}
	if err := c.jobs.Close(); err != nil { // as the system does for a process that is killed
		t.Fatal(err)
	}
	for c.replies.Decode(new(reply)) == nil { // the attempt may fail as its folder goes
		continue
	}
	if _, err := os.Stat(dir); !errors.Is(err, os.ErrNotExist) {
		t.Error("the folder is still there:", err)
	}
}

func TestALessonThatCannotReachItsTaskIsAnError(t *testing.T) {
	lesson := testLesson(t)
	lesson.Steps[0].Run = "dna record missing.txt"
	_, err := Check(t.Context(), lesson, 3, scenario.Attempt{Run: "queue paper"}, DefaultLimits())
	if err == nil || !strings.Contains(err.Error(), "lesson.toml: step 1: ") {
		t.Error(err)
	}
}

func TestTheDiskIsWatchedOutsideTheScratchToo(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "bank.db"), make([]byte, 2000), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	exceeded := false
	if watchDisk(ctx, dir, 1999, func() { exceeded = true }); !exceeded {
		t.Error("2,000 bytes were not seen")
	}
}
