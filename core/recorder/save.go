package recorder

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/internal/files"
)

// Saved says what became of a recording.
type Saved struct {
	Steps    int
	Embedded int    // how many files the scenario itself holds
	Folder   string // beside the scenario, with its large and binary files; "" if there are none
	Notes    []Note // in the order of the entries
}

// Note is something that the user should know about one action.
type Note struct {
	Entry int // its index among those given to [Save]
	Kind  Kind
	Why   string
}

// Kind is what a [Note] is about.
type Kind int

// The kinds of note.
const (
	LeftOut Kind = iota // the action is not in the scenario
	Secrets             // it is, and this became of its secrets
	Differs             // it is, but gave another result when it was played
	Unlit               // it is, but its focus names something that its stage does not show
)

// EntryError is a fault in a task, for which nothing was saved.
type EntryError struct {
	Entry int // its index among those given to [Save]
	Err   error
}

func (e *EntryError) Error() string { return e.Err.Error() }
func (e *EntryError) Unwrap() error { return e.Err }

// Save plays the entries in a sandbox, and then writes them as a scenario, in
// place of any file at path. It replaces no other file. If no step is left, it
// writes nothing, and the notes say why. A task is never left out: it gives an [*EntryError].
func Save(ctx context.Context, env *action.Env, path, title string, entries []Entry) (Saved, error) {
	dir := filepath.Dir(path)
	root, err := env.Files.OpenRoot(dir)
	if err != nil {
		return Saved{}, err
	}
	defer root.Close()
	folder := unused(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))+"-inputs", func(name string) bool {
		_, err := root.Lstat(name)
		return err == nil
	})
	d := draft{env: env, path: path, title: title, folder: folder, failed: map[int]error{}, searched: map[string]bool{}}
	for {
		saved, done, err := d.try(ctx, entries)
		if done && err == nil {
			return saved, nil
		}
		if err = errors.Join(err, root.RemoveAll(folder)); err != nil {
			return Saved{}, err
		}
	}
}

// draft is a scenario on its way to a file.
type draft struct {
	env                 *action.Env
	path, title, folder string
	failed              map[int]error   // why an entry ended the scenario when it was played
	searched            map[string]bool // the large files that hold no key
}

// try saves the scenario, unless it finds more steps that must be left out.
func (d draft) try(ctx context.Context, entries []Entry) (saved Saved, done bool, err error) {
	p := newPlan(d.env.Files, entries, d.failed)
	for _, note := range p.notes {
		if note.Kind == LeftOut && entries[note.Entry].Solution != nil {
			return Saved{}, false, &EntryError{note.Entry, errors.New(note.Why)}
		}
	}
	if len(p.steps) == 0 {
		return Saved{Notes: p.notes}, true, nil
	}
	if found, err := d.leaveOutKeys(ctx, p); found || err != nil {
		return Saved{}, false, err
	}
	l := newLayout(p, ownFolder(d.env), d.folder)
	written := l.scenario(d.title, p).Text()
	read, err := scenario.Read(d.path, strings.NewReader(written))
	if err != nil {
		return Saved{}, false, errors.Unwrap(err) // without the name of a file that does not exist
	}
	saved = Saved{Steps: len(p.steps), Embedded: len(l.embedded)}
	for _, f := range l.beside {
		saved.Folder = d.folder
		if err := d.copyBeside(ctx, f, l.name(f.path)); err != nil {
			return Saved{}, false, err
		}
	}
	differences, failed, err := playThrough(ctx, d.env, read, p.steps)
	maps.Copy(d.failed, failed)
	if err != nil || len(failed) > 0 {
		return Saved{}, false, err
	}
	if err := playUnsolved(ctx, d.env, read, p.steps); err != nil {
		return Saved{}, false, err
	}
	saved.Notes = slices.Concat(p.notes, differences)
	slices.SortStableFunc(saved.Notes, func(a, b Note) int { return a.Entry - b.Entry })
	return saved, true, files.SaveBytes(d.env.Files, d.path, files.SaveOptions{Overwrite: true}, []byte(written))
}

// leaveOutKeys searches the large files, which were not read when they were
// used, and fails the steps that read one with a private key.
func (d draft) leaveOutKeys(ctx context.Context, p *plan) (found bool, err error) {
	for _, f := range p.initial {
		if f.held() || d.searched[f.path] {
			continue
		}
		source, err := d.env.Open(ctx, f.path, "Searching for keys")
		if err != nil {
			return false, err
		}
		holds, err := holdsPrivateKey(source)
		if err = errors.Join(err, source.Close()); err != nil {
			return false, err
		}
		d.searched[f.path] = !holds
		for _, s := range p.steps {
			if holds && s.reads(f) {
				d.failed[s.index], found = fmt.Errorf("%s holds a private key", filepath.Base(f.path)), true
			}
		}
	}
	return found, nil
}

func (d draft) copyBeside(ctx context.Context, f file, name string) error {
	sys, target := d.env.Files, filepath.Join(filepath.Dir(d.path), filepath.FromSlash(name))
	if err := errors.Join(ctx.Err(), sys.MkdirAll(filepath.Dir(target), 0o750)); err != nil {
		return err
	}
	var source io.Reader = strings.NewReader(f.bytes())
	if !f.held() {
		large, err := files.Open(sys, f.path)
		if err != nil {
			return err
		}
		defer large.Close()
		source = large
	}
	return files.Save(sys, target, files.SaveOptions{Overwrite: true}, func(w io.Writer) error {
		_, err := io.Copy(w, source)
		return err
	})
}
