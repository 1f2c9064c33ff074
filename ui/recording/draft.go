package recording

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/core/recorder"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/form"
)

// draft is a scenario as far as the user has written it. It holds what was typed, right or wrong.
type draft struct {
	title  string
	steps  []*step
	newest int // the number of the last action that was taken in
}

// kind is what a step asks of a class.
type kind int

const (
	shown kind = iota
	question
	task
)

func kindNames() []string { return []string{shown: "Show", question: "Question", task: "Task"} }

// networkArgument names the file of a command that reads a network.
const networkArgument = "file"

// step is an action with its text. It keeps the text of every kind, so that a change of kind loses none.
type step struct {
	recorder.Entry
	dropped      bool
	kind         kind
	say, explain string
	focus        []string
	claims       []claim // about its own result

	ask     string
	choices []string
	answer  int // from 1; 0 until it is marked

	goal, hint string
	solution   *step
	allow      []string
	goals      []claim // about the solution's result

	note string // what the last play had to say of it
}

// claim is a figure that a step may expect: exactly, unless an end of a range is typed.
type claim struct {
	recorder.Figure
	wanted      bool
	least, most string
}

// takeIn adds the actions that were done since it was last called.
func (d *draft) takeIn(entries []recorder.Entry) {
	for _, entry := range entries {
		if entry.Number <= d.newest {
			continue
		}
		s := &step{Entry: entry, say: entry.Script.Say, choices: make([]string, 2), dropped: entry.Refusal != nil}
		for _, figure := range entry.Figures {
			s.claims = append(s.claims, claim{Figure: figure, wanted: figure.Usual})
		}
		d.steps, d.newest = append(d.steps, s), entry.Number
	}
}

// forget drops the steps whose actions the recorder has let go, unless the user has written in them.
func (d *draft) forget(upTo int) {
	d.steps = slices.DeleteFunc(slices.Clone(d.steps), func(s *step) bool {
		return s.Number <= upTo && s.typed() == "" && s.kind == shown && d.solvedBy(s) == nil
	})
}

// typed returns all the text that the user has written.
func (d *draft) typed() string {
	texts := []string{d.title}
	for _, s := range d.steps {
		texts = append(texts, s.typed())
	}
	return strings.Join(texts, "")
}

func (s *step) typed() string {
	say := view.When(s.say != s.Script.Say, s.say)
	return say + s.explain + s.ask + strings.Join(slices.Concat(s.focus, s.choices), "") + s.goal + s.hint
}

// solvedBy returns the task whose solution a step is, or nil.
func (d *draft) solvedBy(s *step) *step {
	for _, t := range d.steps {
		if t.kind == task && !t.dropped && t.solution == s {
			return t
		}
	}
	return nil
}

// kept returns the steps of the scenario, in its order.
func (d *draft) kept() (steps []*step) {
	solves := make(map[*step]bool)
	for _, t := range d.steps {
		if t.kind == task && !t.dropped {
			solves[t.solution] = true
		}
	}
	for _, s := range d.steps {
		if !s.dropped && !solves[s] {
			steps = append(steps, s)
		}
	}
	return steps
}

// swap exchanges a step with the one after it, or says why that one must come later.
func (d *draft) swap(i int) error {
	first, second := d.steps[i], d.steps[i+1]
	kept := d.kept()
	if at := slices.Index(kept, first); at >= 0 && slices.Contains(kept, second) {
		if err := second.MustFollow(first.Entry); err != nil {
			return fmt.Errorf("step %d must stay after step %d: %w", at+2, at+1, err)
		}
	}
	d.steps[i], d.steps[i+1] = second, first
	return nil
}

// solutionsFor returns the other actions of the same command, but for those that have another part.
func (d *draft) solutionsFor(t *step) (candidates []*step) {
	for _, s := range d.steps {
		free := s == t.solution || s.kind == shown && d.solvedBy(s) == nil
		if s != t && free && s.Refusal == nil && s.Line.Command == t.Line.Command {
			candidates = append(candidates, s)
		}
	}
	return candidates
}

// solveWith sets a task's solution, and allows what it changes. The figures that it changes are
// listed first. Those that were wanted of an earlier solution still are.
func (s *step) solveWith(solution *step) {
	var changed, same []claim
	for _, figure := range solution.Figures {
		c := claim{Figure: figure}
		if i := slices.IndexFunc(s.goals, func(old claim) bool { return old.Path == c.Path }); i >= 0 {
			c.wanted, c.least, c.most = s.goals[i].wanted, s.goals[i].least, s.goals[i].most
		}
		if s.valueAt(c.Path) == string(c.Value) {
			same = append(same, c)
		} else {
			changed = append(changed, c)
		}
	}
	s.solution, s.allow, s.goals = solution, s.changesIn(solution), slices.Concat(changed, same)
}

// changesIn returns what a task must allow for another run of its command to be an attempt.
func (s *step) changesIn(other *step) []string {
	names := s.Changes(other.Entry)
	for i, name := range names {
		names[i] = s.allowName(name)
	}
	return names
}

// allowName returns what a task's allow calls a parameter. A network is changed by adding links.
func (s *step) allowName(param string) string {
	if s.Line.Lab() == "net" && param == networkArgument {
		return scenario.AllowLinks
	}
	return param
}

// valueAt returns a figure of the step's own result, or "" if it has none there.
func (s *step) valueAt(path string) string {
	if i := slices.IndexFunc(s.Figures, func(f recorder.Figure) bool { return f.Path == path }); i >= 0 {
		return string(s.Figures[i].Value)
	}
	return ""
}

// expected returns the figures that the step may expect, as its kind is now.
func (s *step) expected() []claim {
	if s.kind == task {
		return s.goals
	}
	return s.claims
}

// finished returns the step for the recorder to save, or what it still lacks.
func (s *step) finished() (entry recorder.Entry, err error) {
	script := scenario.Step{Say: strings.TrimSpace(s.say), Explain: strings.TrimSpace(s.explain), Focus: s.focus}
	if script.Expect, err = expectationsOf(s.expected()); err != nil {
		return entry, err
	}
	entry = s.Entry
	switch s.kind {
	case shown:
	case question:
		err = s.addQuestion(&script)
	case task:
		if err = s.addTask(&script); err == nil {
			entry.Solution = &s.solution.Entry
		}
	}
	entry.Script = script
	return entry, err
}

// addQuestion passes over the choices that were left empty. A question with none is an open one.
func (s *step) addQuestion(script *scenario.Step) error {
	script.Ask = strings.TrimSpace(s.ask)
	for i, choice := range s.choices {
		if choice = strings.TrimSpace(choice); choice == "" {
			continue
		}
		script.Choices = append(script.Choices, choice)
		if s.answer == i+1 {
			script.Answer = len(script.Choices)
		}
	}
	switch {
	case script.Ask == "":
		return errors.New("write the question")
	case len(script.Choices) == 1:
		return errors.New("write a second choice")
	case len(script.Choices) > 0 && script.Answer == 0:
		return errors.New("tick the right choice")
	}
	return nil
}

func (s *step) addTask(script *scenario.Step) error {
	script.Goal, script.Hint, script.Allow = strings.TrimSpace(s.goal), strings.TrimSpace(s.hint), slices.Clone(s.allow)
	switch {
	case s.solution == nil:
		return errors.New("choose the task's solution")
	case script.Goal == "":
		return errors.New("write the task's goal")
	case len(script.Expect) == 0:
		return errors.New("tick the figures that show the task to be solved")
	case len(script.Allow) == 0:
		script.Allow = nil
	}
	return nil
}

func expectationsOf(claims []claim) (expect scenario.Expectations, err error) {
	for _, c := range claims {
		if !c.wanted {
			continue
		}
		if strings.TrimSpace(c.least+c.most) == "" {
			expect = append(expect, scenario.Expectation{Path: c.Path, Value: c.Value})
			continue
		}
		least, noLeast := bound(c.least, math.Inf(-1))
		most, noMost := bound(c.most, math.Inf(1))
		value, _ := strconv.ParseFloat(string(c.Value), 64) // only a number is offered a range
		switch err := cmp.Or(noLeast, noMost); {
		case err != nil:
			return nil, fmt.Errorf("the range of the %s: %w", c.Name, err)
		case value < least || value > most:
			return nil, fmt.Errorf("the %s is %s, which is outside its range", c.Name, c.Value)
		}
		expect = append(expect, scenario.Expectation{Path: c.Path, Min: least, Max: most})
	}
	return expect, nil
}

// bound reads one end of a range.
func bound(text string, open float64) (float64, error) {
	const largest = 1e15
	if strings.TrimSpace(text) == "" {
		return open, nil
	}
	return form.Number(-largest, largest).Parse(text)
}
