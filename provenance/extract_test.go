package provenance

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/provenance/internal/scan"
)

func TestCopyLinesKeepsEveryByte(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"\n", "\r\n", "word", "\xff\n", strings.Repeat("x", scan.ChunkSize)}
	for range 100 {
		var text, got strings.Builder
		for range 1 + random.IntN(8) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		lines := slices.Collect(strings.Lines(text.String()))
		first := random.IntN(len(lines))
		last := first + 1 + random.IntN(len(lines)-first)
		count, err := copyLines(t.Context(), &got, strings.NewReader(text.String()), LineRange{first + 1, last})
		if err != nil || count != len(lines) || got.String() != strings.Join(lines[first:last], "") {
			t.Fatalf("lines %d-%d of %d: counted %d, copied %d bytes, %v", first+1, last, len(lines), count, got.Len(), err)
		}
	}
}
