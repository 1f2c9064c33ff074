package scenario

import (
	"context"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
)

// AllowLinks is the word of a task's allow that lets the student add links to the network.
const AllowLinks = "links"

// LockedError refuses an attempt that changes what its task does not allow. It is worded for the student.
type LockedError struct {
	Change  string // as in "changing --kill"
	Allowed string // as in "add links"
}

func (e *LockedError) Error() string {
	return fmt.Sprintf("%s is not part of this task: you may only %s", e.Change, e.Allowed)
}

// lock is a task's allow, applied to the command that the student starts from. It compares
// parsed actions, so the spelling, the order of flags and a default written out make no difference.
type lock struct {
	start  action.Action
	params []command.Param // of start
	flags  []string        // the names of those that may change
	links  bool
}

// lock returns nil for a step with no allow, where an attempt is any command with any files.
func (s Step) lock() (*lock, error) {
	if s.Allow == nil {
		return nil, nil
	}
	start, err := ParseLine(s.Run)
	if err != nil {
		return nil, err
	}
	l := &lock{start: start, params: command.ParamsOf(start)}
	_, hasNetwork := start.(networked)
	for _, name := range s.Allow {
		switch _, known := l.param(name); {
		case known:
			l.flags = append(l.flags, name)
		case name == AllowLinks && hasNetwork:
			l.links = true
		case name == AllowLinks:
			return nil, fmt.Errorf("allow: %s reads no network to add links to", l.command())
		case strings.HasPrefix(name, "-"):
			return nil, fmt.Errorf("allow: write %q by its long name, with no dashes", name)
		default:
			return nil, fmt.Errorf("allow: %s has no flag %q", l.command(), name)
		}
	}
	return l, nil
}

func (l *lock) command() string { return command.LineOf(l.start).Command }

func (l *lock) param(name string) (command.Param, bool) {
	if i := slices.IndexFunc(l.params, func(p command.Param) bool { return p.Name == name }); i >= 0 {
		return l.params[i], true
	}
	return command.Param{}, false
}

// frees reports whether a parameter may differ. With links, those that say where the network is and
// how its file is read may, since it is the networks that are compared.
func (l *lock) frees(name string) bool {
	return slices.Contains(l.flags, name) || l.links && slices.Contains(networkParams(), name)
}

func (l *lock) refuse(change string, args ...any) error {
	var names, allowed []string
	for _, name := range l.flags {
		param, _ := l.param(name)
		names = append(names, spelt(param))
	}
	if last := len(names) - 1; last > 0 {
		allowed = append(allowed, "change "+strings.Join(names[:last], ", ")+" and "+names[last])
	} else if last == 0 {
		allowed = append(allowed, "change "+names[0])
	}
	if l.links {
		allowed = append(allowed, "add links")
	}
	return &LockedError{Change: fmt.Sprintf(change, args...), Allowed: strings.Join(allowed, ", and ")}
}

func spelt(p command.Param) string {
	if p.Positional {
		return "the " + p.Name
	}
	return "--" + p.Name
}

// checkLine refuses another command, or another value for a locked parameter.
func (l *lock) checkLine(a action.Action) error {
	line := command.LineOf(a)
	if reflect.TypeOf(a) != reflect.TypeOf(l.start) {
		return l.refuse("running %s in place of %s", line.Command, l.command())
	}
	for i, param := range command.ParamsOf(a) {
		same := func(now, was string) bool {
			return now == was || namesFile(line, param.Name) && was != "" && slashed(now) == slashed(was)
		}
		if !l.frees(param.Name) && !slices.EqualFunc(param.Words, l.params[i].Words, same) {
			return l.refuse("changing %s", spelt(param))
		}
	}
	return nil
}

// namesFile reports whether a parameter's words are paths and nothing else.
func namesFile(line command.Line, name string) bool {
	return slices.ContainsFunc(line.Fields, func(f command.Field) bool {
		return f.Name == name && f.IsPath() && f.Path != command.PathAt
	})
}

// reads reports whether a field names a file or folder that its command reads.
func reads(f command.Field) bool { return f.IsPath() && f.Path != command.PathOut }

// checkFile refuses a file of an attempt unless a free parameter names it and nothing locked can read it.
// It may stand in for the file that the same parameter starts with, or else be new.
func (l *lock) checkFile(task *Scratch, a action.Action, name string) error {
	freely := func(f command.Field) bool { return reads(f) && l.frees(f.Name) && slashed(f.Value) == name }
	locked := func(f command.Field) bool { return f.IsPath() && !l.frees(f.Name) && reaches(f.Value, name) }
	fields := command.LineOf(a).Fields
	if slices.ContainsFunc(fields, freely) && !slices.ContainsFunc(fields, locked) {
		top, _, _ := strings.Cut(name, "/")
		isNew := !task.has(top) && !strings.HasPrefix(path.Base(name), ".")
		if isNew || slices.ContainsFunc(command.LineOf(l.start).Fields, freely) {
			return nil
		}
	}
	if task.has(name) {
		return l.refuse("changing the file %s", name)
	}
	return l.refuse("adding the file %s", name)
}

// reaches reports whether a command that is given a path may read a file: the same one on any
// disk, one inside it, or one that is named after it as a sidecar is.
func reaches(given, name string) bool {
	fold := func(path string) string { return norm.NFC.String(strings.ToLower(slashed(path))) }
	given, name = fold(given), fold(name)
	return given == "." || given == name || strings.HasPrefix(name, given+"/") || strings.HasPrefix(name, given+".")
}

// checkSolution holds the teacher's solution to the task's allow. Its files are the scenario's own.
func (s Step) checkSolution(ctx context.Context, in *Scratch, solution action.Action) error {
	l, err := s.lock()
	if l == nil {
		return err
	}
	if err := l.checkLine(solution); err != nil {
		return err
	}
	_, err = l.addedLinks(ctx, in, in, solution)
	return err
}
