package recorder

import (
	"errors"
	"slices"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
)

// stored follows the history and the keys of the scenario's own workspace.
type stored struct {
	numbers map[int]int // from the user's history to the scenario's
	keys    []string
}

// adapt returns the entry's line with the scenario's own numbers and keys.
func (s *stored) adapt(e Entry) (line command.Line, rekeyed bool, err error) {
	line = e.resolved
	isKeySet := func(f command.Field) bool { return f.Path == command.PathKeys }
	line.Fields = slices.DeleteFunc(slices.Clone(line.Fields), isKeySet)
	rekeyed = len(line.Fields) < len(e.resolved.Fields)
	if e.used == (action.Stored{}) {
		return line, rekeyed, nil
	}
	own := action.Stored{Request: s.numbers[e.used.Request]}
	if e.used.Request != 0 && own.Request == 0 {
		return line, false, errors.New("the request that it replays is not sent by an earlier step")
	}
	if slices.Contains(s.keys, e.used.Key) {
		own.Key = e.used.Key
	}
	a, err := command.Parse(line.Args())
	if err != nil {
		return line, false, err
	}
	a.(action.Referrer).ReferTo(own)
	return command.LineOf(a), rekeyed, nil
}

// note takes in what a step that is kept adds to the workspace.
func (s *stored) note(e Entry) {
	if e.stored.Request != 0 && e.stored.Request != e.used.Request {
		s.numbers[e.stored.Request] = len(s.numbers) + 1
	}
	if e.stored.Key != "" {
		s.keys = append(s.keys, e.stored.Key)
	}
}
