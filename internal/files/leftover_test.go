package files

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/trustbench/trustbench/internal/testenv"
)

func TestLeftoversGoWhileASaveUnderWayStays(t *testing.T) {
	testenv.Unix(t, "locks that tell a save under way from a killed one")
	dir := t.TempDir()
	for _, name := range []string{UnfinishedName(), "notes.tmp"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	err := Save(Host{}, filepath.Join(dir, "saved"), SaveOptions{}, func(io.Writer) error {
		RemoveLeftovers(Host{}, dir)
		return nil
	})
	if left, _ := os.ReadDir(dir); err != nil || len(left) != 2 || left[0].Name() != "notes.tmp" || left[1].Name() != "saved" {
		t.Errorf("got %v, and the folder holds %v", err, left)
	}
}
