package recorder

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// addSolution gives a task its solution's line, and returns the files that only the solution reads.
// A solution can write nothing first, so a file that the user changed for it gets a second name.
func (p *plan) addSolution(s *step) (own []file, err error) {
	if s.Solution.Refusal != nil {
		return nil, fmt.Errorf("its solution cannot be saved: %w", s.Solution.Refusal)
	}
	if s.solution, _, err = p.stored.adapt(*s.Solution); err != nil {
		return nil, err
	}
	for _, f := range s.Solution.before.files {
		old, known := p.state[f.path]
		if atStart, read := s.before.find(f.path); read {
			old, known = atStart, true
		}
		switch {
		case known && old.same(f):
		case !known && !p.seen.Covers(f.path) && !s.before.scope.Covers(f.path) && p.available(f):
			own = append(own, f)
		case f.held() && slices.Contains(s.Solution.before.scope, f.path):
			own = append(own, s.rename(f))
		default:
			return nil, fmt.Errorf("a task cannot hold the change to %s that its solution needs", filepath.Base(f.path))
		}
	}
	return own, nil
}

// rename points the solution at a copy of a file, whose path lies in no folder of the user's.
func (s *step) rename(f file) file {
	original, extension := f.path, filepath.Ext(f.path)
	name := strings.TrimSuffix(filepath.Base(original), extension) + "-solved" + extension
	f.path = filepath.Join("solution", strconv.Itoa(s.index), name) // the user's paths are absolute
	for i, field := range s.solution.Fields {
		if field.IsPath() && field.Value == original {
			s.solution.Fields[i].Value = f.path
		}
	}
	return f
}

func (s step) reads(f file) bool {
	return slices.Contains(s.before.files, f) || s.Solution != nil && slices.Contains(s.Solution.before.files, f)
}

// Changes names the flags and arguments in which another action of the same command differs,
// by their words or by what their files hold.
func (e Entry) Changes(other Entry) (names []string) {
	values := func(entry Entry, name string) (all []string) {
		for _, field := range entry.resolved.Fields {
			if field.Name == name {
				all = append(all, field.Value)
			}
		}
		return all
	}
	for _, field := range slices.Concat(e.resolved.Fields, other.resolved.Fields) {
		before, _ := e.before.find(field.Value)
		after, _ := other.before.find(field.Value)
		same := slices.Equal(values(e, field.Name), values(other, field.Name)) && before.same(after)
		if !same && !slices.Contains(names, field.Name) {
			names = append(names, field.Name)
		}
	}
	return names
}
