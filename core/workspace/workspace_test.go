package workspace

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"golang.org/x/sync/errgroup"
)

func TestRacingFirstUsesGetOnePrivateKey(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	keys := make([][]byte, 16)
	var users errgroup.Group
	for i := range keys {
		users.Go(func() error {
			ws, err := At(dir)
			if err != nil {
				return err
			}
			keys[i], err = ws.EditFile("key", func(old []byte) ([]byte, error) {
				if old != nil {
					return nil, nil
				}
				return []byte(rand.Text()), nil
			})
			return err
		})
	}
	if err := users.Wait(); err != nil {
		t.Fatal(err)
	}
	stored, _ := os.ReadFile(filepath.Join(dir, "key"))
	for _, key := range keys {
		if len(key) == 0 || string(key) != string(stored) {
			t.Errorf("got key %q, but %q is stored", key, stored)
		}
	}
	if info, _ := os.Stat(filepath.Join(dir, "key")); runtime.GOOS != "windows" && info.Mode() != 0o600 {
		t.Errorf("mode %v", info.Mode())
	}
}
