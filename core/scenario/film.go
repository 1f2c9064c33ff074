package scenario

import (
	"context"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/mask"
)

// largestEdit bounds the former text of a file that a film is shown.
const largestEdit = 64 << 10

// editsOf returns what a step is about to do to the files.
func (s *Scratch) editsOf(step Step) (edits []action.Edit) {
	add := func(contents Contents, rot bool) {
		for _, path := range contents.paths() {
			edit := action.Edit{Path: path, After: contents[path], Rot: rot}
			if info, err := s.root.Stat(path); err == nil && info.Size() <= largestEdit {
				before, _ := s.root.ReadFile(path) // writing it will say what is wrong with it
				edit.Before = string(before)
			}
			edits = append(edits, edit)
		}
	}
	add(step.Write, false)
	add(step.Rot, true)
	return edits
}

// setting returns a task as it is set, or nil if it has no command to start from.
func (s Step) setting(in *Scratch) *action.Setting {
	a, err := ParseLine(s.Run)
	if err != nil {
		return nil
	}
	return &action.Setting{Env: in.Env, Action: a}
}

// film returns the film of an outcome that was made in this scratch.
func (s *Scratch) film(ctx context.Context, o command.Outcome, step action.Setting) (*film.Film, error) {
	var made film.Film
	var err error
	if filmed, ok := o.Result.(action.Filmed); ok {
		step.Env = s.Env.WithContext(ctx)
		made, err = filmed.Film(ctx, step)
	} else {
		made = view.Still(o.Action.Title(), o.MaskedView())
	}
	if err != nil {
		return nil, err
	}
	raw := made.Frame
	made.Frame = func(at time.Duration, look film.Look) film.Frame {
		frame := raw(at, look)
		frame.Scene = frame.Scene.MapText(func(text string) string { return view.Printable(mask.PrivateKeys(text)) })
		return frame
	}
	return &made, nil
}
