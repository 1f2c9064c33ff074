package signedbag_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/trustbench/trustbench/internal/store"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/internal/signedbag"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A bag is a real one of two files, whose records lie apart in their log.
type bag struct {
	root *os.Root
	text []byte // of its tag file
	key  provenance.PublicKey
}

func newBag(t testing.TB) bag {
	dir := t.TempDir()
	ledger := provenance.Open(provenance.Config{DB: store.At(filepath.Join(dir, "db")), Keys: provenance.KeyFolder(dir)})
	for i, name := range []string{"d/a", "other/x", "d/b", "other/y"} {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, fmt.Append(nil, i), 0o666))
		_, err := ledger.Record(t.Context(), []string{filepath.Dir(path)}, provenance.RecordOptions{})
		must(t, err)
	}
	_, err := ledger.ExportBag(t.Context(), filepath.Join(dir, "d"), filepath.Join(dir, "bag"), nil)
	must(t, err)
	root, err := os.OpenRoot(filepath.Join(dir, "bag"))
	must(t, err)
	t.Cleanup(func() { root.Close() })
	text, err := root.ReadFile(signedbag.TagFile)
	must(t, err)
	signers, err := ledger.Trusted()
	must(t, err)
	return bag{root, text, signers[0].Key}
}

// believed returns what a tag file lists, if it passes.
func (b bag) believed(t testing.TB, text []byte) (entries []string) {
	must(t, b.root.WriteFile(signedbag.TagFile, text, 0o666))
	contents, problems, err := signedbag.Read(b.root, "bag", []provenance.PublicKey{b.key})
	if err != nil || problems != nil {
		return nil
	}
	for _, e := range contents.Entries {
		must(t, contents.Prove(e.Version).CheckLeaf(e.Record(), e.Signer))
		entries = append(entries, e.Path)
	}
	return entries
}

func TestNoChangedByteOfTheTagFilePasses(t *testing.T) {
	b := newBag(t)
	if got := b.believed(t, b.text); !slices.Equal(got, []string{".", "a", "b"}) {
		t.Fatalf("it lists %q", got)
	}
	for i := range b.text {
		text := bytes.Clone(b.text)
		text[i] ^= 1
		if b.believed(t, text) != nil {
			t.Errorf("it passes with byte %d changed, after %q", i, text[max(0, i-20):i])
		}
	}
}

func FuzzOnlyASignedListingPasses(f *testing.F) {
	b := newBag(f)
	f.Add(uint(40), uint(3), []byte("\n\nleaf 0 -1\n"))
	f.Add(uint(len(b.text)-50), uint(50), []byte("hash"))
	f.Fuzz(func(t *testing.T, at, cut uint, insert []byte) {
		size := uint(len(b.text))
		at %= size
		got := b.believed(t, slices.Concat(b.text[:at], insert, b.text[min(size, at+cut%size):]))
		if got != nil && !slices.Equal(got, []string{".", "a", "b"}) {
			t.Errorf("it lists %q", got)
		}
	})
}
