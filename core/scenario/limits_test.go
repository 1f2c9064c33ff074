package scenario

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/prose"
)

func TestTextPastALimitIsRefusedByItsKey(t *testing.T) {
	long := strings.Repeat("a", prose.MaxBytes+1)
	var claims strings.Builder
	for i := range maxClaims + 1 {
		fmt.Fprintf(&claims, "expect.n%d = 1\n", i)
	}
	for want, text := range map[string]string{
		"title: it is longer than 32 KiB":       "title = '" + long + "'\n[[step]]",
		"summary: it is longer than 32 KiB":     "summary = '" + long + "'\n[[step]]",
		"step 1: ask: it is longer than 32 KiB": "[[step]]\nask = '" + long + "'",
		"step 2: say: it is longer than 32 KiB": "[[step]]\n[[step]]\nsay = '" + strings.Repeat("- ", 120_000) + "x'",
		"say: its line 2 opens more than 16":    "[[step]]\nsay = \"a\\n" + strings.Repeat("> - ", 2000) + "x\"",
		"more than 5,000 words":                 "[[step]]\nrun = 'dna verify" + strings.Repeat(" a", maxWords) + "'",
		"more than 200 claims":                  "[[step]]\nrun = 'http send /ping'\n" + claims.String(),
	} {
		if _, err := Read("s.toml", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %.200v, want %s", err, want)
		}
	}
}

// allow leaves a scratch folder so much room, and returns a function that measures what it has taken since.
func allow(t *testing.T, s *Scratch, room int64) (grown func() int64) {
	t.Helper()
	size := func() int64 {
		fresh := quota{dir: s.dir}
		if err := fresh.measure(); err != nil {
			t.Fatal(err)
		}
		return fresh.used
	}
	before := size()
	s.quota.limit = before + room
	return func() int64 { return size() - before }
}

func TestAStepIsStoppedWhileItWrites(t *testing.T) {
	const room = 200 << 10
	for name, step := range map[string]string{
		"a command":  "run = 'net generate ring --nodes 5000 --out big.graphml'",
		"a write":    "write.big = '" + strings.Repeat("x", room) + "'",
		"deep paths": "write.'" + strings.Repeat("a/", 60) + "a' = ''",
	} {
		player := start(t, read(t, "[[step]]\n"+step))
		grown := allow(t, player.Scratch, room)
		if _, err := player.Next(t.Context(), true); !errors.Is(err, ErrScratchFull) || grown() != 0 {
			t.Errorf("%s: %v, and %d bytes are left behind", name, err, grown())
		}
	}
}

func TestAReplacedFileGivesItsRoomBack(t *testing.T) {
	player := start(t,
		read(t, strings.Repeat("[[step]]\nrun = 'net generate ring --nodes 50 --out a.json --force'\n", 10)))
	allow(t, player.Scratch, 40<<10)
	for !player.Done() {
		if _, err := player.Next(t.Context(), true); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTheHistoryCountsAndACopyKeepsTheLimit(t *testing.T) {
	player := start(t, read(t, "[[step]]\nrun = 'http send /ping -d "+strings.Repeat("x", 100<<10)+"'"))
	allow(t, player.Scratch, 100<<10)
	twin, err := player.Scratch.Copy(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer twin.Close()
	if _, err := player.Next(t.Context(), true); !errors.Is(err, ErrScratchFull) {
		t.Errorf("the story: %v", err)
	}
	if err := twin.write(Contents{"a": strings.Repeat("x", 100<<10)}, false); !errors.Is(err, ErrScratchFull) {
		t.Errorf("the copy: %v", err)
	}
}

func TestInputsAreCountedBeforeAnyIsCopied(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	in := func(name string) string { return filepath.Join(dir, name) }
	if err = errors.Join(err, os.Mkdir(in("data"), 0o700), os.WriteFile(in("data/a"), []byte("abc"), 0o600),
		os.WriteFile(in("data/b"), nil, 0o600), os.WriteFile(in("c"), []byte("c"), 0o600)); err != nil {
		t.Fatal(err)
	}
	s := &Scenario{Name: in("s.toml"), Inputs: []string{"data", "c"}}
	want := []Input{{Path: in("data"), Folder: true, Files: 2, Bytes: 3}, {Path: in("c"), Files: 1, Bytes: 1}}
	if got, err := s.Survey(t.Context(), action.NewEnv(nil)); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	if err := os.Truncate(in("c"), maxInputBytes); err != nil { // a sparse file
		t.Fatal(err)
	}
	if _, err := Start(t.Context(), action.NewEnv(nil), s); !errors.Is(err, errInputsTooLarge) {
		t.Error(err)
	}
}
