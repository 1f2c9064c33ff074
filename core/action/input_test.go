package action

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnInputShowsProgressAndCanBeCancelled(t *testing.T) {
	name := filepath.Join(t.TempDir(), "five")
	if err := os.WriteFile(name, []byte("12345"), 0o600); err != nil {
		t.Fatal(err)
	}
	env := NewEnv(nil)
	var done, total int64
	env.Progress = func(_ string, d, t int64) { done, total = d, t }
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	in, err := env.Open(ctx, name, "Reading")
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	if _, err := io.ReadFull(in, make([]byte, 2)); err != nil || done != 2 || total != 5 {
		t.Errorf("%d of %d, %v", done, total, err)
	}
	cancel()
	if _, err := io.ReadAll(in); !errors.Is(err, context.Canceled) {
		t.Errorf("once cancelled: %v", err)
	}
	if _, err := env.Open(t.Context(), filepath.Dir(name), "Reading"); err == nil ||
		!strings.Contains(err.Error(), "a folder") {
		t.Errorf("a folder: %v", err)
	}
}
