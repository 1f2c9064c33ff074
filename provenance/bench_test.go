package provenance

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/internal/files"
)

const benchFiles = 20_000

func smallFiles(b *testing.B) *fixture {
	s := newFixture(b)
	for i := range benchFiles {
		s.write(fmt.Sprintf("d%d/f%d.txt", i/100, i), strings.Repeat(fmt.Sprintf("a line of ordinary length in file %d\n", i), 1+i%200))
	}
	return s
}

func BenchmarkRecordSmallFiles(b *testing.B) {
	s := smallFiles(b)
	for b.Loop() {
		s.workspace = b.TempDir()
		s.Ledger = s.open()
		s.recordAll()
	}
}

func BenchmarkVerifySmallFiles(b *testing.B) {
	s := smallFiles(b)
	s.recordAll()
	for b.Loop() {
		s.wantIntact(benchFiles)
	}
}

func BenchmarkImportABagOfSmallFiles(b *testing.B) {
	s := smallFiles(b)
	key, err := s.PublicKey()
	s.must(err)
	dir := b.TempDir()
	s.config.Files = files.Host{}
	s.record(RecordOptions{}, s.dir)
	_, err = s.ExportBag(b.Context(), s.dir, filepath.Join(dir, "bag"), nil)
	s.must(err)
	for b.Loop() {
		partner := newFixture(b)
		partner.config.Files = files.Host{}
		got, err := partner.ImportBag(b.Context(), filepath.Join(dir, "bag"), partner.path("got"),
			ImportOptions{Trust: []PublicKey{key}})
		if s.must(err); got.Copied != benchFiles {
			b.Fatalf("copied %d files: %v", got.Copied, got.Problems)
		}
	}
}
