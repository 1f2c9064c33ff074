package scenario

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/shell"
)

// Control is a flag that a task lets the student change.
type Control struct {
	Flag    string
	Help    string
	Value   string   // at the start; where the task gives the flag several times, its values, quoted as in a shell
	Options []string // the values to pick from, if they are few
	Switch  bool     // Value is "true" or "false"
}

// Controls returns the flags of the task's allow, in its order.
func (t *Task) Controls() (controls []Control) {
	if t.lock == nil {
		return nil
	}
	for _, name := range t.lock.flags {
		param, _ := t.lock.param(name)
		control := Control{Flag: name, Help: param.Help, Value: valueOf(param), Switch: param.Switch}
		if len(param.Words) <= 1 {
			control.Options = param.Options
		}
		controls = append(controls, control)
	}
	return controls
}

// ValuesOf returns what the [Control]s are set to in an attempt's action, by flag.
func (t *Task) ValuesOf(a action.Action) map[string]string {
	values := map[string]string{}
	for _, param := range command.ParamsOf(a) {
		if t.lock != nil && slices.Contains(t.lock.flags, param.Name) {
			values[param.Name] = valueOf(param)
		}
	}
	return values
}

func valueOf(param command.Param) string {
	if len(param.Words) > 1 {
		return shell.Join(param.Words)
	}
	return strings.Join(param.Words, "")
}

// AddsLinks reports whether the task's allow lets the student add links.
func (t *Task) AddsLinks() bool { return t.lock != nil && t.lock.links }

// With returns the attempt that is the task's command with some [Control]s set, by flag, and
// with links added between nodes, by id. An empty value leaves its flag out.
func (t *Task) With(ctx context.Context, values map[string]string, links [][2]string) (Attempt, error) {
	if t.lock == nil {
		if len(values)+len(links) > 0 {
			return Attempt{}, errors.New("a task with no allow has no controls")
		}
		return Attempt{Run: t.Step.Run}, nil
	}
	line := command.LineOf(t.lock.start)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !slices.Contains(t.lock.flags, name) {
			return Attempt{}, t.lock.refuse("changing --%s", name)
		}
		param, _ := t.lock.param(name)
		if values[name] == valueOf(param) {
			continue
		}
		words, err := wordsOf(param, strings.TrimSpace(values[name]))
		if err != nil {
			return Attempt{}, fmt.Errorf("%s: %w", spelt(param), err)
		}
		line = line.With(param, words...)
	}
	a, err := ParseLine(lineText(line))
	switch {
	case err != nil:
		return Attempt{}, err
	case len(links) == 0:
		return Attempt{Run: lineText(command.LineOf(a))}, nil
	case !t.lock.links:
		return Attempt{}, t.lock.refuse("adding links")
	}
	return t.withLinks(ctx, a, links)
}

// wordsOf is the inverse of valueOf.
func wordsOf(param command.Param, value string) ([]string, error) {
	switch {
	case value == "":
		return nil, nil
	case len(param.Words) > 1:
		return shell.Split(value)
	}
	return []string{value}, nil
}

// lineText returns a line as a step's run has it.
func lineText(line command.Line) string { return shell.Join(line.Args()) }
