package provenance

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/trustbench/trustbench/provenance/internal/bucket"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

func TestVerifyNamesEachProblem(t *testing.T) {
	s := newFixture(t)
	s.write("edited", "1", "rotted", "2", "gone", "3", "from", "4", "touched", "5")
	s.recordAll()
	s.write("edited", "x", "fresh", "6", "touched", "5")
	s.rot("rotted", "y")
	s.remove("gone")
	s.move("from", "to")
	s.must(os.Mkdir(s.path("hollow"), 0o755))
	v := s.verify(".")
	s.wantProblems(v.Problems, "edited changed", "fresh new", "gone missing", "hollow new", "rotted corrupt", "to moved")
	if v.OK() || v.Intact != 1 {
		t.Errorf("%+v", v)
	}
}

func TestNothingCheckedIsNotAPass(t *testing.T) {
	s := newFixture(t)
	s.wantProblems(s.verify(".").Problems, ". new")
	s.write("a", "one\n", "junk/.DS_Store", "")
	s.recordAll()
	s.wantProblems(s.verify("a", "nowhere").Problems, "nowhere new")
	s.wantProblems(s.verify("a", "junk").Problems, "junk missing")
	s.remove("a")
	s.wantProblems(s.verify(".").Problems, "a missing")
}

// threeVersions returns a fixture whose file "a" was recorded three times.
func threeVersions(t *testing.T) *fixture {
	s := newFixture(t)
	for _, content := range []string{"one\n", "one\ntwo\n", "two\n"} {
		s.write("a", content)
		s.record(RecordOptions{Metadata: Metadata{Why: "a reason"}}, "a")
	}
	return s
}

// within is a database that is one open transaction.
type within struct{ tx *bolt.Tx }

func (w within) View(fn func(*bolt.Tx) error) error   { return fn(w.tx) }
func (w within) Update(fn func(*bolt.Tx) error) error { return fn(w.tx) }

// replayAfter tampers with the database, replays it, and undoes the tampering.
func (s *fixture) replayAfter(tamper func(tx *bolt.Tx, try func() error)) {
	undo := errors.New("undo")
	err := s.config.DB.Update(func(tx *bolt.Tx) error {
		store := s.store()
		store.DB = within{tx}
		tamper(tx, func() error {
			_, err := history.Load(s.Context(), store, history.Scope{All: true})
			return err
		})
		return undo
	})
	if !errors.Is(err, undo) {
		s.Fatal(err)
	}
}

func wantBroken(t testing.TB, err error, kind ProblemKind, what ...any) {
	t.Helper()
	if fault, ok := errors.AsType[*BrokenError](err); !ok || fault.Kind != kind {
		t.Fatalf("%v: error %v, want %s", what, err, kind)
	}
}

func TestAnyChangedByteOfTheLogIsCaught(t *testing.T) {
	s := threeVersions(t)
	s.replayAfter(func(tx *bolt.Tx, try func() error) {
		for name, count := range map[string]int64{signedlog.LeavesBucket: 5, signedlog.HeadsBucket: 1} {
			for n := range count {
				value := bytes.Clone(bucket.Get(tx, name, n))
				s.must(tx.Bucket([]byte(name)).Put(bucket.Key(n), value))
				s.must(try())
				for i := range value {
					value[i] ^= 1
					wantBroken(t, try(), Forged, name, n, i)
					value[i] ^= 1
				}
			}
		}
	})
}

func TestDroppedReorderedAndRewrittenVersionsAreCaught(t *testing.T) {
	s := threeVersions(t)
	for name, tamper := range map[string]func(*bolt.Bucket) error{
		"drop the last": func(b *bolt.Bucket) error { return b.Delete(bucket.Key(4)) },
		"drop another":  func(b *bolt.Bucket) error { return b.Delete(bucket.Key(3)) },
		"drop all":      func(b *bolt.Bucket) error { return b.Tx().DeleteBucket([]byte(signedlog.LeavesBucket)) },
		"drop the head": func(b *bolt.Bucket) error { return b.Tx().DeleteBucket([]byte(signedlog.HeadsBucket)) },
		"repeat an old one": func(b *bolt.Bucket) error {
			return b.Put(bucket.Key(5), bytes.Clone(b.Get(bucket.Key(3))))
		},
		"swap": func(b *bolt.Bucket) error {
			third, fourth := bytes.Clone(b.Get(bucket.Key(3))), bytes.Clone(b.Get(bucket.Key(4)))
			return errors.Join(b.Put(bucket.Key(3), fourth), b.Put(bucket.Key(4), third))
		},
		"rewrite with a matching hash": func(b *bolt.Bucket) error {
			leaf, _ := signedlog.DecodeLeaf(b.Get(bucket.Key(4)))
			leaf.Text = bytes.Replace(leaf.Text, []byte("size 4"), []byte("size 5"), 1)
			leaf.Hash = tlog.RecordHash(leaf.Text)
			return b.Put(bucket.Key(4), leaf.Encode())
		},
	} {
		s.replayAfter(func(tx *bolt.Tx, try func() error) {
			s.must(tamper(tx.Bucket([]byte(signedlog.LeavesBucket))))
			wantBroken(t, try(), Forged, name)
		})
	}
}

func TestVerifyNamesTheFileWhoseRecordWasAltered(t *testing.T) {
	s := threeVersions(t)
	s.must(s.config.DB.Update(func(tx *bolt.Tx) error {
		altered := bytes.Replace(bucket.Get(tx, signedlog.LeavesBucket, 3), []byte("a reason"), []byte("an excuse"), 1)
		return tx.Bucket([]byte(signedlog.LeavesBucket)).Put(bucket.Key(3), altered)
	}))
	s.wantProblems(s.verify(".").Problems, "a forged")
	_, err := s.Record(t.Context(), []string{"a"}, RecordOptions{})
	wantBroken(t, err, Forged)
}

func (s *fixture) stored(name string) []byte {
	content, err := KeyFolder(s.workspace).ReadFile(name)
	s.must(err)
	return content
}

func (s *fixture) restore(name string, content []byte) {
	s.must(KeyFolder(s.workspace).WriteFile(name, content))
}

func TestAnOlderOrAStrangersDatabaseFails(t *testing.T) {
	s := threeVersions(t)
	older := s.stored("db")
	s.write("a", "three\n")
	s.record(RecordOptions{}, "a")
	s.write("a", "two\n")
	s.restore("db", older)
	s.wantProblems(s.verify("a").Problems, "a rolled-back")

	s.must(os.Remove(filepath.Join(s.workspace, "db")))
	s.wantProblems(s.verify("a").Problems, "a rolled-back")

	s.restore("db", threeVersions(t).stored("db"))
	s.wantProblems(s.verify("a").Problems, "a unknown-signer")
}

func TestAMissingKeyIsNeverReplacedSilently(t *testing.T) {
	s := threeVersions(t)
	oldKey := s.stored(signedlog.KeyFile)
	refused := func(why string) {
		t.Helper()
		s.write("a", "two\n"+why)
		if _, err := s.Record(t.Context(), []string{"a"}, RecordOptions{}); !errors.Is(err, ErrKeyMissing) {
			t.Fatalf("%s key: error %v", why, err)
		}
	}
	s.restore(signedlog.KeyFile, threeVersions(t).stored(signedlog.KeyFile))
	refused("another")
	s.must(os.Remove(filepath.Join(s.workspace, signedlog.KeyFile)))
	s.write("a", "two\n")
	s.wantIntact(1)
	refused("no")

	key, err := s.NewKey(t.Context())
	s.must(err)
	s.wantVersions(s.record(RecordOptions{}, "a").Files, "a 0131/0222 edit")
	s.wantIntact(1)
	if versions := s.log("a").Versions; versions[3].Signer != key.Fingerprint() || versions[2].Signer == key.Fingerprint() {
		t.Errorf("signers %s then %s", versions[2].Signer, versions[3].Signer)
	}
	if !strings.Contains(string(s.stored(signedlog.HeadFile)), key.Fingerprint().String()) {
		t.Error("the kept head is not the new log's")
	}
	s.restore(signedlog.KeyFile, oldKey)
	refused("the replaced")
}
