package history

import (
	"crypto/rand"
	"errors"
	"path/filepath"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/internal/record"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

// No leaf may cause a panic, and one that is taken must have no second spelling.
func FuzzLeaves(f *testing.F) {
	dir := f.TempDir()
	db, err := bolt.Open(filepath.Join(dir, "db"), 0o600, nil)
	if err != nil {
		f.Fatal(err)
	}
	defer db.Close()
	store := Store{DB: db, Keys: signedlog.Keyring{Store: signedlog.KeyFolder(dir), Rand: rand.Reader}, Now: time.Now}
	f.Add(string(folderLeaf(record.ID{1}, "/a b")))
	f.Add(string(trustLeaf(signedlog.Signer{Key: "key", Name: "a partner"})))
	f.Add(string(attachLeaf("/a", "/b")))
	f.Add(string(record.Hold{Version: new(record.Version), Reason: record.Altered}.Record()))
	f.Fuzz(func(t *testing.T, text string) {
		undo := errors.New("undo")
		err := newHistory(store, Scope{}).Commit(func(b *Batch) error {
			if b.Append([]byte(text)) == nil && b.Append([]byte(text+"more 1\n")) == nil {
				t.Errorf("%q is taken with a further line", text)
			}
			return undo
		})
		if !errors.Is(err, undo) {
			t.Error(err)
		}
	})
}
