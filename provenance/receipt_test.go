package provenance

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

func (s *fixture) receipt() Receipt {
	r, err := s.Receipt(s.Context(), ".")
	s.must(err)
	return r
}

func (s *fixture) againstReceipt(r Receipt) []Problem {
	v, err := s.open().Verify(s.Context(), []string{"."}, VerifyOptions{Receipt: &r})
	s.must(err)
	return v.Problems
}

func TestAReceiptCatchesTheKeysOwner(t *testing.T) {
	for _, newKey := range []string{"never", "before the receipt", "after the rollback"} {
		t.Run("new key "+newKey, func(t *testing.T) {
			s := newFixture(t)
			rotate := func(when string) {
				if when == newKey {
					_, err := s.NewKey(t.Context())
					s.must(err)
				}
			}
			s.write("a", "one")
			s.recordAll()
			early, copied := s.receipt(), t.TempDir()
			s.must(os.CopyFS(copied, os.DirFS(s.workspace)))
			s.write("a", "the truth")
			s.recordAll()
			rotate("before the receipt")
			late := s.receipt()
			s.wantProblems(s.againstReceipt(early))
			s.wantProblems(s.againstReceipt(late))

			s.workspace = copied
			s.must(os.Remove(filepath.Join(copied, signedlog.HeadFile)))
			s.Ledger = s.open()
			s.write("a", "one")
			s.wantIntact(1)
			s.wantProblems(s.againstReceipt(late), ". rolled-back")

			for _, content := range []string{"a lie", "and more records than before"} {
				s.write("a", content)
				s.recordAll()
			}
			rotate("after the rollback")
			s.wantIntact(1)
			s.wantProblems(s.againstReceipt(early))
			s.wantProblems(s.againstReceipt(late), ". rolled-back")
		})
	}
}

func TestAReceiptSurvivesResavingButNoChangedByte(t *testing.T) {
	s := newFixture(t)
	s.write("a", "one")
	s.recordAll()
	receipt := s.receipt()
	for _, text := range resaved(receipt.String()) {
		if got, err := ReadReceipt(strings.NewReader(text)); got != receipt {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	for i := range len(receipt.String()) {
		text := []byte(receipt.String())
		text[i] ^= 1
		r, err := ReadReceipt(strings.NewReader(string(text)))
		if err != nil || r == receipt { // a blank line may become other white space
			continue
		}
		if _, err := s.loadToVerify(t.Context(), history.Scope{}, VerifyOptions{Receipt: &r}); err == nil || !strings.Contains(err.Error(), "signature") {
			t.Errorf("byte %d: %v", i, err)
		}
	}
}
