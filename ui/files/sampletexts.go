package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/stage"
)

// textsFolder, beside the sample, holds each text that its files have had, so that
// the stage can show an edit after a restart too. A lesson's are kept only in memory.
const textsFolder = "texts"

// A snapshot is the small files of a sandbox.
type snapshot struct {
	texts  stage.Texts
	onDisk map[string]provenance.Hash // by path
}

// snapshot reads through a root that no link can leave. What cannot be read is left out.
func (s sandbox) snapshot(sys files.System) snapshot {
	const mostFiles, largest = 2000, 16 << 10
	shot := snapshot{texts: stage.Texts{}, onDisk: map[string]provenance.Hash{}}
	root, err := sys.OpenRoot(string(s))
	if err != nil {
		return shot
	}
	defer root.Close()
	_ = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if len(shot.onDisk) >= mostFiles {
			return fs.SkipAll
		}
		if err == nil && entry.Type().IsRegular() && isSmaller(entry, largest) {
			if content, err := root.ReadFile(name); err == nil {
				shot.onDisk[filepath.Join(string(s), name)] = shot.texts.Add(content)
			}
		}
		return nil
	})
	return shot
}

func isSmaller(entry fs.DirEntry, size int64) bool {
	info, err := entry.Info()
	return err == nil && info.Size() < size
}

// keepTexts adds what the sample's files hold now to the texts folder.
func (s sandbox) keepTexts(sys files.System) error {
	if s == lessonSandbox {
		return nil
	}
	root, err := sys.OpenRoot(string(s))
	if err != nil {
		return err
	}
	defer root.Close()
	err = root.MkdirAll(textsFolder, 0o700)
	for hash, text := range s.snapshot(sys).texts {
		name := filepath.Join(textsFolder, hash.String())
		if _, missing := root.Lstat(name); errors.Is(missing, os.ErrNotExist) {
			err = errors.Join(err, root.WriteFile(name, text, 0o600))
		}
	}
	return err
}
