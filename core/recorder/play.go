package recorder

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/internal/film"
	"github.com/trustbench/trustbench/internal/scene"
)

// playThrough plays a scenario as its reader will, with each task solved. It returns notes on the
// steps that give another result, and by entry those that give an error.
func playThrough(ctx context.Context, env *action.Env, s *scenario.Scenario, steps []step) (
	notes []Note, failed map[int]error, err error,
) {
	player, err := scenario.Start(ctx, env, s)
	if err != nil {
		return nil, nil, err
	}
	defer func() { err = errors.Join(err, player.Close()) }()
	failed = make(map[int]error)
	for _, each := range steps {
		player.Filming = len(each.Script.Focus) > 0
		played, err := player.Next(ctx, true)
		switch {
		case ctx.Err() != nil:
			return nil, nil, ctx.Err()
		case err != nil && each.Solution != nil:
			return nil, nil, &EntryError{each.index, errors.Unwrap(err)}
		case err != nil:
			failed[each.index] = fmt.Errorf("it needs something from outside these steps (%w)", errors.Unwrap(err))
			if each.stored.Request != 0 { // the later requests' numbers no longer hold
				return nil, failed, nil
			}
			player.Skip()
		case !played.OK && each.Solution != nil:
			return nil, nil, &EntryError{each.index, fmt.Errorf("its solution does not solve it: %s", played.Detail)}
		case !played.OK:
			notes = append(notes, Note{Entry: each.index, Kind: Differs, Why: played.Detail})
		}
		if why := unlit(played.Film, each.Script.Focus); why != "" {
			notes = append(notes, Note{Entry: each.index, Kind: Unlit, Why: why})
		}
	}
	return notes, failed, nil
}

// playUnsolved plays a scenario as a student who solves no task. No task may be solved from the start.
func playUnsolved(ctx context.Context, env *action.Env, s *scenario.Scenario, steps []step) (err error) {
	if !slices.ContainsFunc(steps, func(each step) bool { return each.Solution != nil }) {
		return nil
	}
	player, err := scenario.Start(ctx, env, s)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, player.Close()) }()
	for _, each := range steps {
		switch played, err := player.Next(ctx, false); {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			why := fmt.Errorf("it cannot be played before a task is solved: %w", errors.Unwrap(err))
			return &EntryError{each.index, why}
		case each.Solution != nil && played.OK:
			why := errors.New("it is solved from the start; expect a figure that only the solution gives")
			return &EntryError{each.index, why}
		}
	}
	return nil
}

// unlit says which name of a focus a film has no spot for, if any.
func unlit(f *film.Film, focus []string) (why string) {
	if f == nil {
		return ""
	}
	names := spotNames(f, focus)
	for _, name := range focus {
		if len(names) == 0 {
			return "its stage has nothing to focus on"
		} else if !slices.Contains(names, name) {
			return fmt.Sprintf("its stage shows no %q, but %.200s", name, strings.Join(names, ", "))
		}
	}
	return ""
}

// spotNames returns what a film shows at its end, each name once. A large picture may need the focus to show one.
func spotNames(f *film.Film, focus []string) (names []string) {
	look := film.Look{Room: scene.Pt(film.Width, film.Height), Palette: scene.Light(), Focus: focus}
	seen := make(map[string]bool)
	for _, spot := range f.Frame(f.Length, look).Spots {
		if !seen[spot.Name] {
			names, seen[spot.Name] = append(names, spot.Name), true
		}
	}
	return names
}

// Focusable returns the names that the last of some entries can have in its focus. It saves
// them at path, which is the caller's to remove, and plays them, since only a step has a film.
func Focusable(ctx context.Context, env *action.Env, path string, entries []Entry) (_ []string, err error) {
	bare := slices.Clone(entries)
	for i := range bare {
		bare[i].Script, bare[i].Solution = scenario.Step{}, nil
	}
	saved, err := Save(ctx, env, path, "", bare)
	if err != nil {
		return nil, err
	}
	for _, note := range saved.Notes {
		if note.Kind == LeftOut && note.Entry == len(bare)-1 {
			return nil, fmt.Errorf("this step is left out: %s", note.Why)
		}
	}
	s, err := scenario.Load(env.Files, path)
	if err != nil {
		return nil, err
	}
	player, err := scenario.Start(ctx, env, s)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, player.Close()) }()
	if err := player.SkipTo(ctx, len(s.Steps)); err != nil {
		return nil, err
	}
	player.Filming = true
	played, err := player.Next(ctx, false)
	if err != nil {
		return nil, err
	}
	return spotNames(played.Film, nil), nil
}
