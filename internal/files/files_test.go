package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/trustbench/trustbench/internal/testenv"
)

func TestAFailedSaveLeavesTheOldFileAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "net.graphml")
	if err := SaveBytes(Host{}, name, SaveOptions{}, []byte("old")); err != nil {
		t.Fatal(err)
	}
	if err := SaveBytes(Host{}, name, SaveOptions{}, []byte("new")); !errors.Is(err, fs.ErrExist) {
		t.Errorf("saving over a file: %v", err)
	}
	err := Save(Host{}, name, SaveOptions{Overwrite: true}, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return io.ErrShortWrite
	})
	content, _ := os.ReadFile(name)
	entries, _ := os.ReadDir(dir)
	if !errors.Is(err, io.ErrShortWrite) || string(content) != "old" || len(entries) != 1 {
		t.Errorf("error %v, content %.10q, %d files", err, content, len(entries))
	}
}

func TestAReplacedFileKeepsItsMode(t *testing.T) {
	name := filepath.Join(t.TempDir(), "ours.csv")
	if err := errors.Join(os.WriteFile(name, nil, 0o600), os.Chmod(name, 0o666), SaveBytes(Host{}, name, SaveOptions{Overwrite: true}, nil)); err != nil {
		t.Fatal(err)
	}
	if info, _ := os.Stat(name); info.Mode() != 0o666 {
		t.Errorf("mode %v", info.Mode())
	}
}

func TestSaveNamesItsTargetInAnError(t *testing.T) {
	name := filepath.Join(t.TempDir(), "absent", "out.csv")
	failed, ok := errors.AsType[*fs.PathError](SaveBytes(Host{}, name, SaveOptions{}, nil))
	if !ok || failed.Path != name {
		t.Errorf("got %v", failed)
	}
}

func TestHostResolvesFoldersButKeepsALinkToAFile(t *testing.T) {
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	t.Chdir(dir)
	if err := errors.Join(os.Mkdir("real", 0o700), os.WriteFile("real/a", nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	testenv.Symlink(t, "real", "alias")
	testenv.Symlink(t, "a", "real/b")
	for name, want := range map[string]string{"alias": "real", "alias/a": "real/a", "alias/b": "real/b", "alias/no/such": "real/no/such"} {
		if got, err := (Host{}).Resolve(name); err != nil || got != filepath.Join(dir, want) {
			t.Errorf("Resolve(%s) = %s, %v; want %s", name, got, err, want)
		}
	}
}
