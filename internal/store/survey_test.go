package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	bolt "go.etcd.io/bbolt"
)

// churn puts and deletes values of many sizes, and keeps in want what the file should then hold.
func churn(r *rand.Rand, want map[string]string) func(*bolt.Tx) error {
	return func(tx *bolt.Tx) error {
		for name, keys := range []int{2, 30, 900} {
			b, err := tx.CreateBucketIfNotExists(fmt.Append(nil, name))
			if err != nil {
				return err
			}
			deleting := r.IntN(4) == 0
			for n, end := r.IntN(keys), r.IntN(keys)+1; n < end; n++ {
				size := []int{9, 90, 200, 400, 5000}[r.IntN(5)] * name
				key, value := fmt.Sprintf("%0100d", n), fmt.Sprintf("%*d", size, n)
				if deleting {
					delete(want, fmt.Sprint(name, "/", key))
					err = b.Delete([]byte(key))
				} else {
					want[fmt.Sprint(name, "/", key)] = value
					err = b.Put([]byte(key), []byte(value))
				}
				if err != nil {
					return err
				}
			}
		}
		return nil
	}
}

func churned(t *testing.T, transactions int, after func(*DB)) (*DB, map[string]string) {
	db, r, want := At(filepath.Join(t.TempDir(), "test.db")), rand.New(rand.NewPCG(1, 2)), map[string]string{}
	for range transactions {
		must(t, db.Update(churn(r, want)))
		after(db)
	}
	return db, want
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func salvaged(t *testing.T, db *DB) map[string]string {
	got := map[string]string{}
	must(t, db.Salvage(func(bucket string, key, value []byte) { got[bucket+"/"+string(key)] = string(value) }))
	return got
}

func TestWhatBboltWritesIsSoundAndCanBeSalvaged(t *testing.T) {
	db, want := churned(t, 40, func(db *DB) { must(t, errors.Join(At(db.path).View(nothing), db.Check())) })
	if got := salvaged(t, db); !maps.Equal(got, want) {
		t.Errorf("%d entries were salvaged, of %d", len(got), len(want))
	}
}

// bbolt says which pages are in use, and of what kind.
func pagesInUse(t *testing.T, path string) (kinds map[string][]int) {
	opened, err := bolt.Open(path, 0o600, &bolt.Options{ReadOnly: true, PreLoadFreelist: true})
	must(t, err)
	defer opened.Close()
	kinds = map[string][]int{}
	must(t, opened.View(func(tx *bolt.Tx) error {
		for id := 0; ; id++ {
			info, err := tx.Page(id)
			if info == nil {
				return err
			}
			if info.Type != "free" {
				kinds[info.Type] = append(kinds[info.Type], id)
				id += info.OverflowCount
			}
		}
	}))
	return kinds
}

func TestAFlippedBitIsFoundBeforeAnythingIsWritten(t *testing.T) {
	db, _ := churned(t, 14, func(*DB) {})
	whole, err := os.ReadFile(db.path)
	must(t, err)
	r, size := rand.New(rand.NewPCG(3, 4)), os.Getpagesize()
	rewriteAll := func(tx *bolt.Tx) error {
		for name := range 3 {
			for n := 0; n < 900; n++ {
				if err := tx.Bucket(fmt.Append(nil, name)).Put(fmt.Appendf(nil, "%0100d", n), nil); err != nil {
					return err
				}
			}
		}
		return nil
	}
	kinds := pagesInUse(t, db.path)
	for kind, reach := range map[string]int{"meta": 80, "freelist": 24, "branch": 48, "leaf": 28} {
		for range 25 {
			id, bit := kinds[kind][r.IntN(len(kinds[kind]))], r.IntN(8*reach)
			spoilt := bytes.Clone(whole)
			spoilt[id*size+bit/8] ^= 1 << (bit % 8)
			must(t, os.WriteFile(db.path, spoilt, 0o600))
			for _, err := range []error{At(db.path).Check(), At(db.path).Update(rewriteAll)} {
				if !errors.Is(err, ErrDamaged) {
					t.Errorf("bit %d of the %s page %d: got %v", bit, kind, id, err)
				}
			}
			if after, _ := os.ReadFile(db.path); !bytes.Equal(after, spoilt) {
				t.Errorf("bit %d of the %s page %d: the file was changed", bit, kind, id)
			}
			salvaged(t, db)
		}
	}
}

func TestACycleIsNotFollowedEvenByOneWhoHasReadTheFileBefore(t *testing.T) {
	db, _ := churned(t, 14, func(*DB) {})
	whole, err := os.ReadFile(db.path)
	must(t, err)
	id := pagesInUse(t, db.path)["branch"][0]
	binary.NativeEndian.PutUint64(whole[id*os.Getpagesize()+headerSize+8:], uint64(id))
	must(t, errors.Join(os.WriteFile(db.path+"2", whole, 0o600), os.Rename(db.path+"2", db.path)))
	if err := db.View(nothing); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestALostFileIsNotMadeAnew(t *testing.T) {
	dir := t.TempDir()
	db := At(filepath.Join(dir, "test.db"), "journal")
	must(t, os.WriteFile(filepath.Join(dir, "journal"), nil, 0o600))
	if err := db.WithWait(Wait{}).View(nothing); !errors.Is(err, ErrDamaged) || !db.Exists() || present(db.path) {
		t.Errorf("got %v", err)
	}
}

func TestFormat1IsMigratedByTheFirstWriteThatSucceeds(t *testing.T) {
	db := At(filepath.Join(t.TempDir(), "test.db"))
	must(t, db.Update(func(tx *bolt.Tx) error {
		meta := tx.Bucket([]byte(metaBucket))
		return errors.Join(meta.Put([]byte(formatKey), []byte("1")), meta.Delete([]byte(formatAgainKey)))
	}))
	formatOf := func(db *DB) (format int) {
		must(t, db.View(func(tx *bolt.Tx) (err error) {
			format, err = db.format(tx)
			return err
		}))
		return format
	}
	failed := db.Update(func(*bolt.Tx) error { return os.ErrInvalid })
	if failed == nil || formatOf(db) != 1 || present(db.format1Path()) {
		t.Fatal("a write that failed has left a trace")
	}
	must(t, errors.Join(put(db, "b", "k", "v"), put(db, "b", "l", "w")))
	kept := At(db.format1Path())
	if formatOf(db) != 2 || formatOf(kept) != 1 || len(salvaged(t, kept)) != 0 || !db.Transient(kept.path) {
		t.Errorf("formats %d and %d; the old file holds %v", formatOf(db), formatOf(kept), salvaged(t, kept))
	}
}
