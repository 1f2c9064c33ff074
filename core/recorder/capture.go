package recorder

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
	"unique"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/dnacmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance"
)

// What is read for one action is bounded, so that recording never slows it much.
const (
	smallFile    = 256 << 10
	maxRead      = 8 << 20
	maxFiles     = 2000
	maxCopied    = 1 << 30
	fileOverhead = 64
)

// content is interned, since most actions read what the last one did.
type content = unique.Handle[string]

// file is a file as an action found it.
type file struct {
	path    string
	size    int64
	time    time.Time
	content content // zero for a large file, which is read only when the recording is saved
}

func (f file) held() bool { return f.content != content{} }

func (f file) bytes() string {
	if !f.held() {
		return ""
	}
	return f.content.Value()
}

func (f file) isText() bool {
	return f.held() && utf8.ValidString(f.bytes()) && !strings.Contains(f.bytes(), "\x00")
}

// looksLike reports whether size and time are the same, as after silent corruption.
func (f file) looksLike(g file) bool { return f.size == g.size && f.time.Equal(g.time) }

func (f file) same(g file) bool {
	if f.held() && g.held() {
		return f.content == g.content
	}
	return f.looksLike(g)
}

// snapshot is the files at and under some paths.
type snapshot struct {
	scope   dnacmd.Scope
	files   []file
	omitted []string // names of the files that are never saved
	err     error    // why it is incomplete

	read, size int64
}

func (s snapshot) find(path string) (f file, found bool) {
	if i := slices.IndexFunc(s.files, func(f file) bool { return f.path == path }); i >= 0 {
		return s.files[i], true
	}
	return file{}, false
}

// renamed returns a line with other names for its files.
func renamed(line command.Line, name func(path string) string) command.Line {
	line.Fields = slices.Clone(line.Fields)
	for i, field := range line.Fields {
		if field.IsPath() {
			line.Fields[i].Value = name(field.Value)
		}
	}
	return line
}

// resolved gives each file one name, however it was typed.
func resolved(env *action.Env, line command.Line) command.Line {
	return renamed(line, func(typed string) string {
		if path, err := env.Files.Resolve(typed); err == nil {
			return path
		}
		return typed
	})
}

// capture reads the paths of the line that have one of the roles.
func capture(ctx context.Context, env *action.Env, line command.Line, roles ...command.PathRole) snapshot {
	var s snapshot
	for _, field := range line.Fields {
		if !field.IsPath() || !slices.Contains(roles, field.Path) {
			continue
		}
		s.scope = append(s.scope, field.Value)
		switch info, err := env.Files.Stat(field.Value); {
		case errors.Is(err, fs.ErrNotExist): // which an action may be asked to find out
		case err != nil:
			s.err = err
		case info.IsDir():
			s.err = s.addFolder(ctx, env, field.Value)
		case !info.Mode().IsRegular():
			s.err = fmt.Errorf("%s is not a plain file", filepath.Base(field.Value))
		default:
			s.err = s.addFile(env.Files, field.Value, info)
		}
		if s.err != nil {
			return snapshot{err: s.err}
		}
	}
	return s
}

func (s *snapshot) addFolder(ctx context.Context, env *action.Env, folder string) error {
	own := ownFolder(env)
	return provenance.Walk(env.Files, folder, func(path string, entry fs.DirEntry) error {
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case path == own:
			return fs.SkipDir
		case entry.IsDir():
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		return s.addFile(env.Files, path, info)
	})
}

// ownFolder returns the workspace, which holds the user's keys and the tabs' drafts.
func ownFolder(env *action.Env) string {
	if env.Workspace == nil {
		return ""
	}
	path, _ := env.Files.Resolve(env.Workspace.Dir()) // if it cannot be reached, no path leads into it
	return path
}

func (s *snapshot) addFile(sys files.System, path string, info fs.FileInfo) error {
	f := file{path: path, size: info.Size(), time: info.ModTime()}
	s.size += f.size
	switch {
	case len(s.files)+len(s.omitted) == maxFiles:
		return fmt.Errorf("it reads more than %s", view.Count(maxFiles, "file"))
	case s.size > maxCopied:
		return errors.New("it reads more than 1 GiB")
	case !info.Mode().IsRegular() || !utf8.ValidString(path):
		s.omitted = append(s.omitted, filepath.Base(path))
		return nil
	case f.size > smallFile:
		s.files = append(s.files, f)
		return nil
	}
	text, err := readSmall(sys, path)
	if err != nil {
		return err
	}
	if holds, _ := holdsPrivateKey(strings.NewReader(text)); holds { // a string cannot fail to be read
		s.omitted = append(s.omitted, filepath.Base(path))
		return nil
	}
	s.read += f.size
	if s.read > maxRead {
		return errors.New("it reads more than 8 MiB of small files")
	}
	f.content = unique.Make(text)
	s.files = append(s.files, f)
	return nil
}

func readSmall(sys files.System, path string) (string, error) {
	source, err := files.Open(sys, path)
	if err != nil {
		return "", err
	}
	defer source.Close()
	text, err := io.ReadAll(io.LimitReader(source, smallFile))
	return string(text), err
}
