package history

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/trustbench/trustbench/core/workspace"
	"github.com/trustbench/trustbench/security"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fresh(t *testing.T) History { return In(must(workspace.At(filepath.Join(t.TempDir(), "ws")))) }

func entry(body string) Entry {
	return Entry{Source: Sent, Draft: Draft{Method: "POST", URL: "/a"}, Signed: &security.SignedRequest{
		Method: "POST", URL: "http://localhost/a", Body: []byte(body),
		Header: map[string][]string{"Cookie": {"id=hunter2"}, "X-Latin": {"caf\xe9"}},
	}}
}

func TestAnEntryComesBackFromABackupByteForByte(t *testing.T) {
	h, restored := fresh(t), fresh(t)
	added := must(h.Add(entry("\x00\xff")))
	var backup bytes.Buffer
	must(h.workspace.Backup(t.Context(), &backup))
	if _, _, err := restored.workspace.Restore(t.Context(), &backup, workspace.RestoreOptions{}); err != nil {
		t.Fatal(err)
	}
	for _, h := range []History{h, restored} {
		if got := must(h.Get(1)); !reflect.DeepEqual(got, added) {
			t.Errorf("got %+v, want %+v", got.Signed, added.Signed)
		}
		if mode := must(os.Stat(h.path(1))).Mode(); runtime.GOOS != "windows" && mode.Perm() != 0o600 {
			t.Errorf("the entry has mode %v", mode)
		}
	}
}

func TestTheOldestGoAtEitherLimit(t *testing.T) {
	h := fresh(t)
	h.maxEntries, h.maxBytes = 3, 100_000
	for i, step := range []struct {
		size int
		kept []int
	}{
		{0, []int{1}}, {0, []int{1, 2}}, {0, []int{1, 2, 3}}, {60_000, []int{2, 3, 4}},
		{60_000, []int{5}}, {200_000, []int{6}}, {0, []int{7}},
	} {
		must(h.Add(entry(strings.Repeat("x", step.size))))
		if got := must(h.numbers()); !slices.Equal(got, step.kept) {
			t.Fatalf("after request %d it holds %v, want %v", i+1, got, step.kept)
		}
	}
}

func TestClearLeavesNoCredentialAndReusesNoNumber(t *testing.T) {
	h := fresh(t)
	must(h.Add(entry("")))
	must(h.Clear())
	err := filepath.WalkDir(h.workspace.Dir(), func(path string, _ fs.DirEntry, err error) error {
		if content, _ := os.ReadFile(path); bytes.Contains(content, []byte("hunter2")) {
			t.Errorf("%s still holds the cookie", path)
		}
		return err
	})
	if _, gone := h.LastSent(); err != nil || !errors.Is(gone, ErrNoEntry) {
		t.Error(err, gone)
	}
	if number := must(h.Add(entry(""))).Number; number != 2 {
		t.Errorf("the next number is %d, want 2", number)
	}
}

func TestWritersAtOnceLoseNothing(t *testing.T) {
	h := fresh(t)
	var group sync.WaitGroup
	for range 16 {
		group.Go(func() { must(h.Add(entry(""))) })
	}
	group.Wait()
	if list := must(h.List()); len(list) != 16 || list[15].Number != 16 {
		t.Errorf("it holds %+v, want 1 to 16", list)
	}
}

func TestADamagedEntrySpoilsNoOther(t *testing.T) {
	h := fresh(t)
	must(h.AddAll([]Entry{entry(""), entry("")}))
	if err := os.Truncate(h.path(1), 40); err != nil {
		t.Fatal(err)
	}
	if list := must(h.List()); list[0].Source != Damaged || list[1].Source != Sent {
		t.Errorf("the list is %+v", list)
	}
	if _, err := h.Get(1); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("the damaged entry gave %v", err)
	}
}
