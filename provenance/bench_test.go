package provenance

import (
	"fmt"
	"strings"
	"testing"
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
