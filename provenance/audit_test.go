package provenance

import (
	"bytes"
	"fmt"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/provenance/change"
	"github.com/trustbench/trustbench/provenance/internal/bucket"
	"github.com/trustbench/trustbench/provenance/internal/history"
	"github.com/trustbench/trustbench/provenance/internal/signedlog"
)

func described() RecordOptions {
	return RecordOptions{Metadata: Metadata{
		Copyright: "CC0", How: "gauge", What: "rainfall", When: "2026-03",
		Where: "the roof", Who: "the lab", Why: "a survey",
	}}
}

func (s *fixture) wantAudit(path string, want Marks, findings ...string) *AuditReport {
	s.Helper()
	report, err := s.Audit(s.Context(), path, AuditOptions{Auditor: "front desk"})
	s.must(err)
	var got []string
	for _, f := range report.Findings {
		got = append(got, fmt.Sprint(f.Part, " ", f.Kind))
	}
	if s.wantLines(got, findings); report.Marks != want {
		s.Fatalf("got %+v, want %+v", report.Marks, want)
	}
	return report
}

func TestAuditIsSignedAndMakesNoVersion(t *testing.T) {
	s := newFixture(t)
	s.write("a", "one\n")
	s.record(described(), "a")
	s.wantAudit("a", marks(100, 25, 25, 25, 25))
	s.rot("a", "0ne\n")
	report := s.wantAudit("a", marks(0, 0, 25, 25, 25), "integrity corrupt")
	sidecar, err := s.open().Sidecar(t.Context(), "a")
	s.must(err)
	if stored := sidecar.Audit; stored.Sum != report.Signed.Sum || stored.Auditor != "front desk" || stored.Score != 0 || len(s.log("a").Versions) != 1 {
		t.Errorf("stored %s", stored.Record())
	}
}

func TestAuditOfMetadata(t *testing.T) {
	s := newFixture(t)
	s.write("a", "one\n", "b", "two\n")
	s.record(described(), ".")
	s.record(RecordOptions{Metadata: Metadata{When: "2026-02-30", Who: "TBD"}, Clear: []string{"copyright", "why"}}, "a")
	findings := []string{"traceability unstated", "understandability invalid", "understandability invalid", "understandability unstated"}
	s.wantAudit("a", marks(77, 25, 25, 15, 12), findings...)
	s.wantAudit(".", marks(91, 25, 25, 21, 20), findings...)
	s.remove("b")
	s.wantAudit(".", marks(0, 0, 25, 21, 20), append([]string{"integrity missing"}, findings...)...)
}

func TestAuditFindsDigitsThatASignerGotWrong(t *testing.T) {
	for name, miswrite := range map[string]func(*Version){
		"a merge of one":      func(v *Version) { v.ContentDigit = change.Merge },
		"a second creation":   func(v *Version) { v.MetadataDigit = change.Create },
		"an insert of naught": func(v *Version) { v.ContentDigit = change.Insert },
		"a hidden edit":       func(v *Version) { v.Hash[0]++ },
		"a growing delete":    func(v *Version) { v.Hash[0]++; v.Size++; v.ContentDigit = change.Delete },
		"hidden metadata":     func(v *Version) { v.Metadata.Why = "another survey" },
	} {
		t.Run(name, func(t *testing.T) {
			s := newFixture(t)
			s.write("a", "one\n")
			first := s.record(described(), "a").Files[0]
			h, err := s.load(t.Context(), history.Scope{All: true})
			s.must(err)
			v := RecordOptions{}.draft(File, contentOf(first), h.Version(first.Sum))
			v.Object = first.Object
			miswrite(v)
			s.must(h.Commit(func(b *history.Batch) error {
				kept, _ := b.Notes.File(first)
				defer b.Notes.PutFile(v, kept)
				return b.Add(v, h.Node("a"), nil)
			}))
			s.write("a", "one\ntwo\n")
			s.record(RecordOptions{}, "a")
			s.wantAudit("a", marks(75, 25, 0, 25, 25), "linkability unlinked")
		})
	}
}

func TestAuditOfAnAlteredRecordIsZeroAndUnsigned(t *testing.T) {
	for _, edit := range [][2]string{{"size 4", "size 5"}, {"score 100", "score 99"}} {
		s := newFixture(t)
		s.write("a", "one\n")
		s.record(described(), "a")
		s.wantAudit("a", marks(100, 25, 25, 25, 25))
		s.must(s.config.DB.Update(func(tx *bolt.Tx) error {
			for n := int64(0); bucket.Get(tx, signedlog.LeavesBucket, n) != nil; n++ {
				altered := bytes.ReplaceAll(bucket.Get(tx, signedlog.LeavesBucket, n), []byte(edit[0]), []byte(edit[1]))
				s.must(tx.Bucket([]byte(signedlog.LeavesBucket)).Put(bucket.Key(n), altered))
			}
			return nil
		}))
		if s.wantAudit("a", Marks{}, "traceability forged").Signed != nil {
			t.Error("a broken log took an audit")
		}
	}
}

func TestAuditOfThePapersScheme(t *testing.T) {
	s, options := newFixture(t), described()
	options.Scheme = Paper
	s.write("a", "one\n")
	s.record(options, "a")
	s.wantAudit("a", marks(85, 25, 25, 10, 25), "traceability unknown-signer")
}

func TestAuditOfAnAncestorWhoseSignerIsNoLongerTrusted(t *testing.T) {
	sender, s := newSender(t, Signed), newFixture(t)
	s.write("got", sentText)
	s.must(s.Trust(sender.publicKey(), "sender"))
	s.receive(sender.sidecarOf("sent"), "got")
	s.record(described(), "got")
	s.wantAudit("got", marks(100, 25, 25, 25, 25))
	s.must(s.Distrust(sender.publicKey()))
	s.wantAudit("got", marks(85, 25, 25, 10, 25), "traceability unknown-signer")
}

func marks(score, integrity, linkability, traceability, understandability int) Marks {
	return Marks{
		Score: score, Integrity: integrity, Linkability: linkability,
		Traceability: traceability, Understandability: understandability,
	}
}
