package scenario

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/input"
	"github.com/trustbench/trustbench/internal/mask"
	"github.com/trustbench/trustbench/provenance"
)

// The limits on the files of one attempt.
const (
	maxAttemptBytes = 4 << 20
	maxAttemptFiles = 1000
)

var errAttemptTooLarge = errors.New("your files for a task may hold 4 MiB in 1,000 files, and these are more")

// Attempt is a student's try at a task: one command, and the files that it reads and the task does not have.
type Attempt struct {
	Run   string            `json:"run"`
	Files map[string][]byte `json:"files,omitempty"` // by their paths in the scratch folder
}

// AttemptOf returns the attempt of an action that a student ran in a copy of the task's scratch. What earlier
// commands left in that copy's ledger or server is no part of it, so only [Task.Try] can say if it solves the task.
func (t *Task) AttemptOf(ctx context.Context, a action.Action, in *Scratch) (Attempt, error) {
	return (&gathering{task: t, from: in.Env.Files}).attempt(ctx, a)
}

// AttemptFrom is [Task.AttemptOf] for an action that names a student's own files. A path that leaves the
// working folder becomes its last part, and one that does not exist is taken for the task's.
func (t *Task) AttemptFrom(ctx context.Context, a action.Action, own files.System) (Attempt, error) {
	g := &gathering{task: t, from: own}
	for _, name := range t.inputs {
		path, err := own.Resolve(name)
		if err != nil {
			return Attempt{}, err
		}
		g.inputs = append(g.inputs, path)
	}
	return g.attempt(ctx, a)
}

// gathering collects the files of an attempt.
type gathering struct {
	task   *Task
	from   files.System
	inputs []string // where the scenario's own inputs lie in from

	files map[string][]byte
	bytes int
}

func (g *gathering) attempt(ctx context.Context, a action.Action) (Attempt, error) {
	line := command.LineOf(a)
	for i, field := range line.Fields {
		if !field.IsPath() {
			continue
		}
		if !filepath.IsLocal(field.Value) {
			line.Fields[i].Value = filepath.Base(field.Value)
		}
		if reads(field) && field.Path != command.PathName {
			if err := g.addAll(ctx, field, slashed(line.Fields[i].Value)); err != nil {
				return Attempt{}, err
			}
		}
	}
	return Attempt{Run: lineText(line), Files: g.files}, nil
}

// addAll adds the file or folder that a field names, under the name that it has in the scratch.
func (g *gathering) addAll(ctx context.Context, field command.Field, name string) error {
	free := g.task.lock == nil || g.task.lock.frees(field.Name)
	switch info, err := g.from.Stat(field.Value); {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.IsDir():
		return g.add(ctx, field.Value, name, info, free)
	}
	top, err := g.from.Resolve(field.Value)
	if err != nil {
		return err
	}
	return provenance.Walk(g.from, top, func(file string, entry fs.DirEntry) error {
		if !entry.Type().IsRegular() || ctx.Err() != nil {
			return ctx.Err()
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		within, err := filepath.Rel(top, file)
		if err != nil {
			return err
		}
		return g.add(ctx, file, path.Join(name, filepath.ToSlash(within)), info, free)
	})
}

func (g *gathering) add(ctx context.Context, file, name string, info fs.FileInfo, free bool) error {
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file", file)
	}
	fits := info.Size() <= int64(maxAttemptBytes-g.bytes) && len(g.files) < maxAttemptFiles
	needed := !sameContent(ctx, g.task.scratch.Env.Files, name, g.from, file)
	if g.isInput(file) {
		// Here the task was laid out from this very file, which the student may have edited, so only the
		// teacher's copy can tell. If the two differ, it is the story that has changed the task's.
		needed = !needed && free && fits
	}
	if _, have := g.files[name]; have || !needed {
		return nil
	}
	if !fits {
		return fmt.Errorf("%s: %w", file, errAttemptTooLarge)
	}
	source, err := files.Open(g.from, file)
	if err != nil {
		return err
	}
	defer source.Close()
	content, err := io.ReadAll(io.LimitReader(source, info.Size()))
	if err != nil {
		return err
	}
	if secret, _ := mask.HoldsPrivateKey(input.Text(bytes.NewReader(content))); secret { // memory can be read
		return fmt.Errorf("%s holds a private key, which is never handed in", file)
	}
	if g.files == nil {
		g.files = map[string][]byte{}
	}
	g.files[name], g.bytes = content, g.bytes+len(content)
	return nil
}

func (g *gathering) isInput(file string) bool {
	if len(g.inputs) == 0 {
		return false
	}
	path, err := g.from.Resolve(file)
	return err == nil && slices.ContainsFunc(g.inputs, func(in string) bool { return files.Within(in, path) })
}

// has reports whether anything in the folder has that name.
func (s *Scratch) has(name string) bool {
	_, err := s.root.Lstat(name)
	return err == nil
}

// holds reports whether a file of the folder has exactly that content.
func (s *Scratch) holds(name string, content []byte) bool {
	if info, err := s.root.Stat(name); err != nil || info.Size() != int64(len(content)) {
		return false
	}
	have, err := s.root.ReadFile(name)
	return err == nil && bytes.Equal(have, content)
}

// sameContent reports whether two files can be read and are equal.
func sameContent(ctx context.Context, sysA files.System, a string, sysB files.System, b string) bool {
	infoA, errA := sysA.Stat(a)
	infoB, errB := sysB.Stat(b)
	if errA != nil || errB != nil || infoA.Size() != infoB.Size() || !infoA.Mode().IsRegular() {
		return false
	}
	sumA, errA := digest(ctx, sysA, a)
	sumB, errB := digest(ctx, sysB, b)
	return errA == nil && errB == nil && bytes.Equal(sumA, sumB)
}

func digest(ctx context.Context, sys files.System, name string) ([]byte, error) {
	file, err := files.Open(sys, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, input.Cancellable(ctx, file))
	return sum.Sum(nil), err
}
