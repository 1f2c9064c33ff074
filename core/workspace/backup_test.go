package workspace

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/internal/testenv"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func emptyWorkspace(t *testing.T) *Workspace {
	w, err := At(filepath.Join(t.TempDir(), "workspace"))
	must(t, err)
	return w
}

// stamp stores one mark in the database and beside it, as the ledger does its head.
func stamp(w *Workspace, mark string) error {
	return w.DB().Update(func(tx *bolt.Tx) error {
		bucket, err := tx.CreateBucketIfNotExists([]byte("test"))
		if err != nil {
			return err
		}
		return errors.Join(bucket.Put([]byte("mark"), []byte(mark)), w.WriteFile("keys/mark", []byte(mark)))
	})
}

func stamped(t *testing.T, mark string) *Workspace {
	w := emptyWorkspace(t)
	must(t, stamp(w, mark))
	return w
}

// markOf requires the database and the file to agree.
func markOf(t *testing.T, w *Workspace) string {
	t.Helper()
	mark, err := w.ReadFile("keys/mark")
	must(t, err)
	must(t, w.DB().View(func(tx *bolt.Tx) error {
		if stored := tx.Bucket([]byte("test")).Get([]byte("mark")); !bytes.Equal(stored, mark) {
			return fmt.Errorf("the database has %q and the file %q", stored, mark)
		}
		return nil
	}))
	return string(mark)
}

func backupOf(t *testing.T, w *Workspace) []byte {
	var archive bytes.Buffer
	_, err := w.Backup(t.Context(), &archive)
	must(t, err)
	return archive.Bytes()
}

func restore(t *testing.T, w *Workspace, archive []byte, force bool) (kept string, err error) {
	_, kept, err = w.Restore(t.Context(), bytes.NewReader(archive), RestoreOptions{Force: force})
	return kept, err
}

func TestARestoreKeepsNamesTimesAndPrivacy(t *testing.T) {
	testenv.AnyNames(t)
	const name = "samples/a b\n\xff"
	from, to, when := stamped(t, "one"), emptyWorkspace(t), time.Unix(1e9, 123456789)
	must(t, from.WriteFile(name, []byte("sample")))
	must(t, os.Chtimes(filepath.Join(from.Dir(), name), when, when))
	must(t, os.Symlink(filepath.Join(stamped(t, "linked").Dir(), "keys/mark"), filepath.Join(from.Dir(), "link")))
	must(t, to.DB().View(func(*bolt.Tx) error { return nil }))
	kept, err := restore(t, to, backupOf(t, from), false)
	must(t, err)
	info, err := os.Stat(filepath.Join(to.Dir(), name))
	must(t, err)
	linked, _ := to.ReadFile("link")
	beside, _ := filepath.Glob(to.Dir() + ".*")
	if markOf(t, to) != "one" || !info.ModTime().Equal(when) || info.Mode() != 0o600 || string(linked) != "linked" || kept != "" || beside != nil {
		t.Errorf("time %v, mode %v, link %q, kept %q, left %q", info.ModTime(), info.Mode(), linked, kept, beside)
	}
}

func TestDataIsReplacedOnlyByForceAndThenKept(t *testing.T) {
	w, archive := stamped(t, "old"), backupOf(t, stamped(t, "new"))
	if _, err := restore(t, w, archive, false); !errors.Is(err, ErrHoldsData) {
		t.Fatalf("got %v", err)
	}
	kept := map[string]string{}
	for _, mark := range []string{"old", "new"} { // twice within one second
		dir, err := restore(t, w, archive, true)
		must(t, err)
		kept[mark] = dir
	}
	for mark, dir := range kept {
		old, err := At(dir)
		must(t, err)
		if got := markOf(t, old); got != mark {
			t.Errorf("%s holds %q, want %q", dir, got, mark)
		}
	}
}

func TestABackupIsOfOneMomentWhileOthersWrite(t *testing.T) {
	w, done := stamped(t, "0"), make(chan struct{})
	var writer sync.WaitGroup
	defer writer.Wait()
	defer close(done)
	writer.Go(func() {
		for i := 1; ; i++ {
			select {
			case <-done:
				return
			default:
			}
			if err := stamp(w, strconv.Itoa(i)); err != nil {
				t.Error(err)
			}
		}
	})
	for marks := map[string]bool{}; len(marks) < 10 && !t.Failed(); {
		copied := emptyWorkspace(t)
		_, err := restore(t, copied, backupOf(t, w), false)
		must(t, err)
		marks[markOf(t, copied)] = true
	}
}

// pack makes an archive from names and contents in turn.
func pack(t *testing.T, entries ...string) []byte {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	out := tar.NewWriter(zipped)
	for i := 0; i < len(entries); i += 2 {
		must(t, out.WriteHeader(&tar.Header{Name: entries[i], Size: int64(len(entries[i+1]))}))
		_, err := out.Write([]byte(entries[i+1]))
		must(t, err)
	}
	must(t, errors.Join(out.Close(), zipped.Close()))
	return archive.Bytes()
}

func TestARefusedArchiveChangesNothing(t *testing.T) {
	const label, database = "trustbench backup 1\n", "workspace/trustbench.db"
	w, newer := stamped(t, "old"), stamped(t, "new")
	good := backupOf(t, newer)
	must(t, newer.DB().Update(func(tx *bolt.Tx) error { return tx.Bucket([]byte("meta")).Put([]byte("format"), []byte("99")) }))
	newerDatabase, err := newer.ReadFile(databaseName)
	must(t, err)
	for want, archives := range map[error][][]byte{
		ErrNotBackup:   {nil, []byte("some other file"), pack(t, "notes.txt", label)},
		ErrNewerBackup: {pack(t, labelName, "trustbench backup 2\n"), pack(t, labelName, label, database, string(newerDatabase))},
		ErrDamagedBackup: {
			good[:len(good)-1], good[:len(good)/2], pack(t, labelName, "?"), pack(t, labelName, label),
			pack(t, labelName, label, database, "text"), pack(t, labelName, label, "workspace/../outside", ""),
		},
	} {
		for i, archive := range archives {
			if _, err := restore(t, w, archive, true); !errors.Is(err, want) {
				t.Errorf("archive %d: got %v, want %v", i, err, want)
			}
		}
	}
	for i := len(good) - 1; i >= 10; i -= 29 { // gzip's own header says nothing of the content
		flipped := bytes.Clone(good)
		flipped[i] ^= 0xff
		if _, err := restore(t, w, flipped, true); err == nil {
			t.Fatalf("a change to byte %d passed", i)
		}
	}
	if beside, _ := os.ReadDir(filepath.Dir(w.Dir())); markOf(t, w) != "old" || len(beside) != 1 {
		t.Errorf("left %v", beside)
	}
}

func TestAKilledRestoreLeavesTheOldWorkspaceOrTheNew(t *testing.T) {
	testenv.Unix(t, "a way to exchange two folders in one step")
	const variable = "TRUSTBENCH_TEST_RESTORE"
	if dir := os.Getenv(variable); dir != "" {
		restoreForever(t, dir)
	}
	w := stamped(t, "first")
	for _, mark := range []string{"a", "b"} {
		must(t, os.WriteFile(w.Dir()+"-"+mark, backupOf(t, stamped(t, mark)), 0o600))
	}
	for kill := range 30 {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), variable+"="+w.Dir())
		out, err := child.StdoutPipe()
		must(t, errors.Join(err, child.Start()))
		said := make([]byte, 1)
		_, _ = out.Read(said)
		time.Sleep(time.Duration(kill) * 300 * time.Microsecond)
		must(t, child.Process.Kill())
		_ = child.Wait()
		if mark := markOf(t, w); said[0] != '.' || mark != "a" && mark != "b" {
			t.Fatalf("the child said %q and left %q", said, mark)
		}
	}
}

func restoreForever(t *testing.T, dir string) {
	w, err := At(dir)
	must(t, err)
	for {
		for _, mark := range []string{"a", "b"} {
			archive, err := os.ReadFile(dir + "-" + mark)
			must(t, err)
			_, err = restore(t, w, archive, true)
			must(t, err)
			fmt.Print(".")
		}
	}
}
