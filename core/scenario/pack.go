package scenario

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/files"
)

var errPacked = errors.New("this is the students' copy, which has no answers; give the lesson that it was packed from")

// Pack returns the students' copy: no answer, explanation or solution, no expect but a task's, and no
// file that only a solution reads. It names those files. The copy keeps s's name, and so finds its inputs.
func (s *Scenario) Pack(ctx context.Context, sys files.System) (students *Scenario, withheld []string, err error) {
	if s.Packed {
		return nil, nil, fmt.Errorf("%s: %w", s.Name, errPacked)
	}
	students = new(*s)
	students.Packed, students.Steps = true, slices.Clone(s.Steps)
	students.Summary = "" // which may tell how it ends
	for i := range students.Steps {
		step := &students.Steps[i]
		step.Answer, step.Explain, step.Solution = 0, "", ""
		if !step.Task {
			step.Expect = nil
		}
	}
	isAnswer := s.answerFiles()
	withhold := func(name string) bool {
		if !isAnswer(name) {
			return false
		}
		withheld = append(withheld, slashed(name))
		return true
	}
	without := func(contents Contents) Contents {
		contents = maps.Clone(contents)
		maps.DeleteFunc(contents, func(name, _ string) bool { return withhold(name) })
		return contents
	}
	students.Files = without(s.Files)
	for i, step := range students.Steps {
		students.Steps[i].Write, students.Steps[i].Rot = without(step.Write), without(step.Rot)
	}
	if students.Inputs, err = s.inputsWithout(sys, withhold); err != nil {
		return nil, nil, fmt.Errorf("%s: inputs: %w", s.Name, err)
	}
	if students.DataSum, err = students.sumData(ctx, sys); err != nil {
		return nil, nil, fmt.Errorf("%s: inputs: %w", s.Name, err)
	}
	slices.Sort(withheld)
	return students, slices.Compact(withheld), nil
}

// StudentsCopy returns s if it is one, and else packs it.
func (s *Scenario) StudentsCopy(ctx context.Context, sys files.System) (*Scenario, error) {
	if s.Packed {
		return s, nil
	}
	students, _, err := s.Pack(ctx, sys)
	return students, err
}

// answerFiles returns a test for the files that a solution reads, that no other command does, and that
// the students are not told of. A task may well ask them to choose among files that its text names.
func (s *Scenario) answerFiles() func(name string) bool {
	var solved, run, told []string
	for _, step := range s.Steps {
		solved, run = append(solved, pathsRead(step.Solution)...), append(run, pathsRead(step.Run)...)
		told = append(append(told, step.Say, step.Ask, step.Goal, step.Hint), step.Choices...)
	}
	words := map[string]bool{}
	for word := range strings.FieldsFuncSeq(strings.Join(told, " "), endsName) {
		words[path.Base(strings.TrimRight(word, "."))] = true
	}
	text := strings.Join(told, "\n")
	return func(name string) bool {
		name = slashed(name)
		covers := func(given string) bool { return given == "." || strings.HasPrefix(name+"/", given+"/") }
		base := path.Base(name)
		named := words[base] && path.Ext(base) != "" ||
			strings.ContainsFunc(base, endsName) && strings.Contains(text, base)
		// A solution that reads the whole folder singles out no file.
		inSolution := slices.ContainsFunc(solved, func(given string) bool { return given != "." && covers(given) })
		return inSolution && !slices.ContainsFunc(run, covers) && !named
	}
}

// WithAnswerFiles adds to an attempt the text files that it reads and that only the teacher's lesson
// has, so that a teacher can hand in the solution itself.
func (s *Scenario) WithAnswerFiles(attempt Attempt) Attempt {
	isAnswer, read := s.answerFiles(), pathsRead(attempt.Run)
	all := map[string][]byte{}
	for name, text := range s.Files {
		if isAnswer(name) && slices.Contains(read, slashed(name)) {
			all[slashed(name)] = []byte(text)
		}
	}
	maps.Copy(all, attempt.Files)
	return Attempt{Run: attempt.Run, Files: all}
}

// endsName reports whether a character parts a file's name from the sentence around it.
func endsName(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("`*\"'“”‘’,;:!?()[]", r)
}

func pathsRead(run string) (paths []string) {
	a, err := ParseLine(run)
	if err != nil {
		return nil // the step has no such line
	}
	for _, field := range command.LineOf(a).Fields {
		if reads(field) {
			paths = append(paths, slashed(field.Value))
		}
	}
	return paths
}

// inputsWithout returns the inputs that are not withheld. A folder that loses a file is listed by its others.
func (s *Scenario) inputsWithout(sys files.System, withhold func(name string) bool) (inputs []string, err error) {
	for _, in := range s.Inputs {
		var kept []string
		whole := true
		err := s.walkInput(sys, in, func(name string, entry fs.DirEntry) error {
			switch {
			case entry.IsDir():
			case withhold(name):
				whole = false
			default:
				kept = append(kept, name)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		if whole {
			kept = []string{in}
		}
		inputs = append(inputs, kept...)
	}
	return inputs, nil
}
