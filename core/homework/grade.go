package homework

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/scenario"
)

// Grade marks every hand-in in a folder, of which there must be one. A bad hand-in is that student's
// [Student.Problem], and never an error. Each attempt gets a child process, and equal ones share it.
func Grade(ctx context.Context, env *action.Env, lesson *scenario.Scenario, dir string, limits Limits) (*Marks, error) {
	g, err := newGrader(ctx, env, lesson, limits)
	if err != nil {
		return nil, err
	}
	g.folder = folder{sys: env.Files, dir: dir, lesson: lesson, studentsCopy: g.students.Text()}
	names, err := g.folder.list()
	if err != nil {
		return nil, err
	}

	// With fewer than two children one endless attempt would hold up the rest; with many, their memory would add up.
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(max(runtime.GOMAXPROCS(0), 2), 4))
	marks := &Marks{PassedOver: []Passed{}}
	group.Go(func() (err error) {
		marks.Faults, err = g.lessonFaults(ctx, env)
		return err
	})
	students, passed := make([]Student, len(names)), make([]*Passed, len(names))
	var done atomic.Int64
	for i, name := range names {
		group.Go(func() (err error) {
			students[i], passed[i], err = g.markFile(ctx, name)
			env.Progress("Marking", done.Add(1), int64(len(names)))
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	for i := range names {
		if passed[i] != nil {
			marks.PassedOver = append(marks.PassedOver, *passed[i])
		} else {
			marks.Students = append(marks.Students, students[i])
		}
	}
	if len(marks.Students) == 0 {
		return nil, fmt.Errorf("%s: there is no hand-in in this folder; those in folders inside it are not read", dir)
	}
	flagNamesakes(marks.Students)
	marks.Questions = countChoices(lesson, marks.Students)
	return marks, nil
}

// grader marks the hand-ins of one lesson. It is safe for concurrent use.
type grader struct {
	lesson   *scenario.Scenario
	students *scenario.Scenario // attempts are played on their copy, so that none can name the solution's files
	limits   Limits
	folder   folder

	mu      sync.Mutex
	checked map[attemptKey]func() (Verdict, error)
}

type attemptKey struct {
	step int
	sum  [sha256.Size]byte
}

func newGrader(ctx context.Context, env *action.Env, lesson *scenario.Scenario, limits Limits) (*grader, error) {
	// A child does not know the user's workspace, which no input may take in.
	if _, err := lesson.Survey(ctx, env); err != nil {
		return nil, err
	}
	students, _, err := lesson.Pack(ctx, env.Files)
	if err != nil {
		return nil, err
	}
	if len(blankMarks(lesson)) == 0 {
		return nil, fmt.Errorf("%s: there is nothing to mark, since no step has choices or is a task", lesson.Name)
	}
	checked := map[attemptKey]func() (Verdict, error){}
	return &grader{lesson: lesson, students: students, limits: limits, checked: checked}, nil
}

func (g *grader) markFile(ctx context.Context, name string) (Student, *Passed, error) {
	if err := ctx.Err(); err != nil {
		return Student{}, nil, err
	}
	steps := blankMarks(g.lesson)
	student := Student{Name: name, File: name, OutOf: len(steps), Steps: steps}
	h, passed, unread := g.folder.read(name)
	switch {
	case passed != nil:
		return Student{}, passed, nil
	case unread != nil:
		student.addProblem("not marked: " + abridged(unread.Error()))
		return student, nil, nil
	case strings.TrimSpace(h.Name) == "":
		student.addProblem("it gives no name")
	default:
		student.Name = h.Name
	}
	if h.Fingerprint != g.lesson.Fingerprint() {
		student.addProblem(g.otherLesson(h))
		return student, nil, nil
	}
	if doubt := g.versionDoubt(h); doubt != "" {
		student.addProblem(doubt)
	}
	err := g.mark(ctx, h, &student)
	return student, nil, err
}

func (g *grader) otherLesson(h *HandIn) string {
	if h.Lesson == g.lesson.Title {
		return "not marked: it is for another version of this lesson, with other steps, questions or commands"
	}
	return fmt.Sprintf("not marked: it is for another lesson, “%.100s”", h.Lesson)
}

// versionDoubt says why a hand-in that fits the steps may answer another lesson. It is marked all the
// same, since only the teacher knows whether a change was a correction.
func (g *grader) versionDoubt(h *HandIn) string {
	switch {
	case h.Lesson != g.lesson.Title:
		return fmt.Sprintf("it was made for “%.100s”, which has the same steps", h.Lesson)
	case h.DataSum == g.students.DataSum:
		return ""
	case h.DataSum == "":
		return "it does not show that it was made with this lesson's data files"
	}
	return "it was made with other data files than the lesson has now"
}

// mark goes by the lesson's steps, so whatever else a hand-in holds is never looked at.
func (g *grader) mark(ctx context.Context, h *HandIn, student *Student) error {
	for i := range student.Steps {
		mark := &student.Steps[i]
		step := g.lesson.Steps[mark.Step-1]
		choice := h.Choices[mark.Step]
		attempt, tried := h.Tasks[mark.Step]
		won := false
		switch {
		case mark.Kind == ForQuestion && choice == 0, mark.Kind == ForTask && !tried:
			mark.Detail = "not answered"
		case mark.Kind == ForQuestion && (choice < 0 || choice > len(step.Choices)):
			mark.Detail = fmt.Sprintf("there is no choice %d", choice)
		case mark.Kind == ForQuestion:
			mark.Choice, won = choice, choice == step.Answer
		default:
			verdict, err := g.check(ctx, mark.Step, attempt)
			if err != nil {
				return err
			}
			mark.Run, mark.Detail, won = abridged(attempt.Run), verdict.Detail, verdict.Solved
			if verdict.Stopped {
				student.addProblem(fmt.Sprintf("step %d was stopped: %s", mark.Step, verdict.Detail))
			} else if verdict.Locked {
				student.addProblem(fmt.Sprintf("step %d changes what is locked: %s", mark.Step, verdict.Detail))
			}
		}
		if won {
			mark.Points = 1
			student.Score++
		}
	}
	return nil
}

// check plays an attempt, unless an equal one has been played.
func (g *grader) check(ctx context.Context, step int, attempt scenario.Attempt) (Verdict, error) {
	text, err := json.Marshal(attempt)
	if err != nil {
		return Verdict{}, err
	}
	key := attemptKey{step, sha256.Sum256(text)}
	g.mu.Lock()
	once, begun := g.checked[key]
	if !begun {
		once = sync.OnceValues(func() (Verdict, error) { return Check(ctx, g.students, step, attempt, g.limits) })
		g.checked[key] = once
	}
	g.mu.Unlock()
	return once()
}

// flagNamesakes leaves it to the teacher which of two hand-ins with one name counts.
func flagNamesakes(students []Student) {
	byName := map[string][]int{}
	for i, student := range students {
		name := cases.Fold().String(norm.NFC.String(strings.Join(strings.Fields(student.Name), " ")))
		byName[name] = append(byName[name], i)
	}
	for _, same := range byName {
		for n, i := range same {
			if other := same[(n+1)%len(same)]; other != i {
				students[i].addProblem(students[other].File + " has the same name in it")
			}
		}
	}
}
