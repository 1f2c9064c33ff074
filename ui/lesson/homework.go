package lesson

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/homework"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// workFile is where the workspace keeps the progress in a students' copy, as a hand-in.
// Another lesson with the same steps, or this one on other data, starts afresh.
func workFile(s *scenario.Scenario) string {
	sum := sha256.Sum256([]byte(s.Fingerprint() + s.Title + s.DataSum))
	return filepath.Join("homework", hex.EncodeToString(sum[:16])+homework.Extension)
}

func savedWork(ctx context.Context, user *action.Env, s *scenario.Scenario) (*homework.HandIn, error) {
	if !s.Packed { // a teacher's next class starts afresh
		students, err := s.StudentsCopy(ctx, user.Files)
		if err != nil {
			return nil, err
		}
		return homework.New(students), nil
	}
	w := user.Workspace
	saved, err := w.ReadFile(workFile(s))
	if errors.Is(err, fs.ErrNotExist) {
		return homework.New(s), nil
	} else if err != nil {
		return nil, err
	}
	work, err := homework.Read(bytes.NewReader(saved))
	if err != nil {
		path := filepath.Join(w.Dir(), workFile(s))
		return nil, fmt.Errorf("your answers so far cannot be read; to start again, delete %s: %w", path, err)
	}
	return work, nil
}

// saveWork writes at once, and not in a job, which closing the window would cancel.
func (l *Lesson) saveWork() {
	if !l.Packed {
		return
	}
	var saved bytes.Buffer
	err := l.work.Write(&saved)
	if err == nil {
		err = l.host.User.Env.Workspace.WriteFile(workFile(l.Scenario), saved.Bytes())
	}
	if err != nil {
		l.host.User.Fail(fmt.Errorf("your answers will not outlast this window: %w", err))
	}
}

// leftOffAt returns the last step that the student has answered, or the first.
func (c *Course) leftOffAt() (at int) {
	for i := range c.Steps {
		if c.work.Choices[i+1] != 0 || c.work.Tasks[i+1].Run != "" {
			at = i
		}
	}
	return at
}

// StartAgain forgets the student's answers, after asking, and goes to the first step.
func (l *Lesson) StartAgain() {
	if !l.Packed {
		l.host.Restart()
		return
	}
	const warning = "Your answers and your name will be forgotten. A hand-in that you have saved stays."
	l.host.User.Ask(warning, "Start again", func(yes bool) {
		if yes {
			l.work = homework.New(l.Scenario)
			l.saveWork()
			l.host.Restart()
		}
	})
}

// HandIn asks for the student's name, and saves their answers for the teacher.
func (l *Lesson) HandIn() {
	name := widgets.NewEntry(l.work.Name)
	name.Validator = func(text string) error {
		if strings.TrimSpace(text) == "" {
			return errors.New("give your name, as your teacher knows it")
		}
		return nil
	}
	widgets.ShowForm(l.host.User.Window, "Hand in", "Hand in", 44*theme.TextSize(), func() {
		l.work.Name = strings.TrimSpace(name.Text)
		l.saveWork()
		suggested := desk.FileName(l.work.Name, "hand-in", homework.Extension)
		l.host.User.ChooseTarget("Save your hand-in", suggested, l.saveHandIn)
	}, widget.NewFormItem("Your name", name), widget.NewFormItem("So far", widget.NewLabel(l.soFar())))
}

func (l *Lesson) saveHandIn(path string) {
	var handIn bytes.Buffer
	err := l.work.Write(&handIn)
	l.host.User.Work("Handing in", func(_ context.Context, env *action.Env) error {
		if err != nil {
			return err
		}
		return files.SaveBytes(env.Files, path, files.SaveOptions{Overwrite: true}, handIn.Bytes())
	}, func(err error) {
		if err == nil {
			l.host.User.Tell("Saved", "Send this file to your teacher:\n"+view.Printable(path))
		}
	})
}

// soFar tells a student what would be missing from the hand-in.
func (c *Course) soFar() string {
	var open []string
	points := 0
	count := func(step int, done bool) {
		points++
		if !done {
			open = append(open, fmt.Sprint(step))
		}
	}
	for i, s := range c.Steps {
		if s.IsQuestion() {
			count(i+1, c.work.Choices[i+1] != 0)
		}
		if s.Task {
			count(i+1, i < len(c.played) && c.played[i].task.solved())
		}
	}
	if len(open) == 0 {
		return "You have answered every question and solved every task."
	}
	done := fmt.Sprintf("You have done %d of %d questions and tasks.", points-len(open), points)
	return done + "\nStill open: step " + widgets.Excerpt(strings.Join(slices.Compact(open), ", "), 40) + "."
}
