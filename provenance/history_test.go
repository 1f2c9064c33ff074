package provenance

import (
	"crypto/sha256"
	"os"
	"testing"

	"pgregory.net/rapid"
)

// The workspace in testdata/format1 was written by the first release and is
// never regenerated. It holds two logs, and no private key.
func TestTheFirstFormatStillOpens(t *testing.T) {
	s := newFixture(t)
	s.must(os.CopyFS(s.workspace, os.DirFS("testdata/format1")))
	s.write("docs/renamed", "one\ntwo\n", "docs/copy", "one\ntwo\n", "merged", "one\ntwo\nthree\n", "paper", "four\nfive\n")
	v, err := s.Verify(t.Context(), []string{"."}, VerifyOptions{Scheme: Paper})
	if s.must(err); !v.OK() || v.Intact != 4 || v.Consistent != 1 {
		t.Fatalf("%+v", v)
	}
	_, err = s.NewKey(t.Context())
	s.must(err)
	s.write("merged", "one\nthree\n")
	s.wantVersions(s.recordAll().Files, "merged 01273/02572 edit")
	if got := s.log("merged").Latest().Metadata.Copyright; got != "CC0" {
		t.Errorf("copyright %q", got)
	}
	s.wantVersions([]*Version{s.log("gone").Latest().Version}, "gone 03/02 remove")
}

// Whatever happens to a folder, a replay of what was recorded finds just the
// files that are in it.
func TestReplayAgreesWithTheFolder(t *testing.T) {
	names := rapid.SampledFrom([]string{"a", "b", "d/a", "d/b", "d/e/a"})
	rapid.Check(t, func(rt *rapid.T) {
		s := newFixture(t)
		s.write("anchor", "always there")
		model := map[string]string{"anchor": "always there"}
		for range 3 {
			for range rapid.IntRange(1, 4).Draw(rt, "edits") {
				name, other := names.Draw(rt, "name"), names.Draw(rt, "other")
				content := rapid.SampledFrom([]string{"", "x\n", "x\ny\n", "\x00"}).Draw(rt, "content")
				if moved, ok := model[other]; ok && rapid.Bool().Draw(rt, "move") {
					content = moved
					s.remove(other)
					delete(model, other)
				}
				s.write(name, content)
				model[name] = content
			}
			s.wantProblems(s.record(RecordOptions{Accept: true, Confirm: func([]Problem) bool { return true }}, ".").Problems)
		}
		s.Ledger = s.open()
		s.wantIntact(len(model))
		latest, err := s.Latest(t.Context(), ".")
		s.must(err)
		for _, v := range latest {
			if content, ok := model[v.Name]; v.Kind == File && (!ok || v.Hash != sha256.Sum256([]byte(content))) {
				rt.Fatalf("%s has hash %s, but holds %q", v.Name, v.Hash, content)
			}
		}
		if again := s.recordAll(); len(again.Files)+len(again.Folders) > 0 {
			rt.Fatalf("recorded again: %+v", again)
		}
	})
}
