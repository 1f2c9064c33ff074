package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/prose"
)

const (
	maxChoices     = 9 // a digit chooses one
	maxChoiceRunes = 200
	maxListed      = 100 // in focus, pause_at or allow
)

func (s *Scenario) validate() error {
	if err := cmp.Or(checkText("title", s.Title), checkText("summary", s.Summary)); err != nil {
		return err
	}
	if s.DataSum != "" && !s.Packed {
		return errors.New("only a students' copy has a data_sum")
	}
	if err := allLocal(slices.Concat(s.Inputs, s.Files.paths())); err != nil {
		return err
	}
	for i, step := range s.Steps {
		if err := step.validate(s.Packed); err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	return nil
}

func (s Step) validate(packed bool) error {
	switch {
	case packed && (s.Answer != 0 || s.Explain != "" || s.Solution != "" || !s.Task && len(s.Expect) > 0):
		return errors.New("a students' copy has no answer, explain or solution, and no expect but a task's")
	case !s.Task && s.Run == "" && len(s.Expect) > 0:
		return errors.New("expect needs a run")
	case len(s.Expect) > maxClaims:
		return fmt.Errorf("expect has more than %d claims, the limit for a step", maxClaims)
	case max(len(s.Focus), len(s.PauseAt), len(s.Allow)) > maxListed:
		return fmt.Errorf("focus, pause_at and allow may each list at most %d", maxListed)
	}
	err := cmp.Or(
		checkText("say", s.Say), checkText("ask", s.Ask), checkText("explain", s.Explain),
		checkText("goal", s.Goal), checkText("hint", s.Hint),
		s.validateQuestion(packed), s.validateTask(packed), s.validateStaging(),
	)
	if err != nil {
		return err
	}
	for _, line := range []string{s.Run, s.Solution} {
		if line == "" {
			continue
		}
		if _, err := ParseLine(line); err != nil {
			return err
		}
	}
	return cmp.Or(s.validateAllow(), allLocal(slices.Concat(s.Write.paths(), s.Rot.paths())))
}

func (s Step) validateQuestion(packed bool) error {
	switch count := len(s.Choices); {
	case s.Choices == nil && s.Answer == 0:
		return nil
	case s.Choices == nil:
		return errors.New("an answer needs choices")
	case s.Ask == "":
		return errors.New("choices need an ask")
	case count < 2 || count > maxChoices:
		return fmt.Errorf("a question has 2 to %d choices, not %d", maxChoices, count)
	case s.Answer == 0 && !packed:
		return fmt.Errorf("choices need an answer: the number of the right one, from 1 to %d", count)
	case s.Answer < 0 || s.Answer > count:
		return fmt.Errorf("answer is %d, but the choices count from 1 to %d", s.Answer, count)
	}
	for i, choice := range s.Choices {
		switch first := slices.Index(s.Choices, choice); {
		case strings.TrimSpace(choice) == "":
			return fmt.Errorf("choice %d is empty", i+1)
		case utf8.RuneCountInString(choice) > maxChoiceRunes:
			return fmt.Errorf("choice %d has more than %d characters, the limit for a choice", i+1, maxChoiceRunes)
		case first < i:
			return fmt.Errorf("choices %d and %d are the same", first+1, i+1)
		}
	}
	return nil
}

func (s Step) validateTask(packed bool) error {
	switch {
	case !s.Task && s.Solution != "":
		return errors.New("a solution needs task = true")
	case !s.Task && (s.Goal != "" || s.Hint != "" || s.Allow != nil):
		return errors.New("goal, hint and allow need task = true")
	case s.Task && packed && len(s.Expect) == 0:
		return errors.New("a task needs an expect")
	case s.Task && !packed && (s.Solution == "" || len(s.Expect) == 0):
		return errors.New("a task needs a solution and an expect")
	case s.Allow != nil && len(s.Allow) == 0:
		return errors.New("allow is empty, so all is locked; name a flag, or leave allow out to lock nothing")
	case s.Allow != nil && s.Run == "":
		return errors.New("allow needs a run, which the student starts from")
	}
	return nil
}

func (s Step) validateStaging() error {
	if len(s.PauseAt) > 0 && s.Run == "" && !s.Task {
		return errors.New("pause_at needs a run")
	}
	for _, moment := range s.PauseAt {
		if moment.Reading < 0 || math.IsNaN(moment.Reading) || math.IsInf(moment.Reading, 0) {
			return fmt.Errorf("pause_at: %v is no tick or time; they count from 0", moment.Reading)
		}
	}
	return nil
}

// validateAllow checks all that shows in the lines. Whether the solution only adds links shows when it is played.
func (s Step) validateAllow() error {
	l, err := s.lock()
	if l == nil || s.Solution == "" {
		return err
	}
	solution, err := ParseLine(s.Solution)
	if err != nil {
		return err
	}
	if err := l.checkLine(solution); err != nil {
		return fmt.Errorf("allow forbids the solution: %w", err)
	}
	return nil
}

func checkText(key, text string) error {
	if err := prose.Check(text); err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}

func allLocal(paths []string) error {
	for _, path := range paths {
		if !filepath.IsLocal(path) {
			return fmt.Errorf("%q: %w", path, files.ErrOutside)
		}
	}
	return nil
}
