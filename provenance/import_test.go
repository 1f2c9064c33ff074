package provenance

import (
	"bytes"
	"testing"

	"github.com/trustbench/trustbench/provenance/internal/scan"
)

func (s *fixture) receive(sidecar []byte, path string, trust ...PublicKey) *Reception {
	s.Helper()
	r, err := s.Import(s.Context(), bytes.NewReader(sidecar), path, ImportOptions{Trust: trust})
	s.must(err)
	return r
}

func TestImportedChainGoesOnAndProvesItsOrigin(t *testing.T) {
	sender, receiver, third := newSender(t, Signed), newFixture(t), newFixture(t)
	sidecar := sender.sidecarOf("sent")
	receiver.write("own", "own\n")
	receiver.recordAll()
	receiver.write("got", sentText)
	receiver.wantProblems(receiver.receive(sidecar, "got").Problems, "got unknown-signer")
	receiver.wantProblems(receiver.receive(sidecar, "own", sender.publicKey()).Problems, "own changed")

	receiver.must(receiver.Trust(sender.publicKey(), "sender"))
	receiver.wantVersions([]*Version{receiver.receive(sidecar, "got").Version}, "got 0172/0272 receive")
	if receiver.receive(sidecar, "got").Signed {
		t.Error("the same import was signed twice")
	}
	if r := receiver.recordAll(); len(r.Files)+len(r.Folders) > 0 {
		t.Errorf("the import left %+v to record", r)
	}
	receiver.write("got", "a\nc\n")
	receiver.wantVersions(receiver.recordAll().Files, "got 01723/02722 edit")
	receiver.wantIntact(2)
	if got, want := receiver.log("got").Versions[0].Sum, sender.log("sent").Versions[0].Sum; got != want {
		t.Errorf("the chain starts at %s, want %s", got, want)
	}

	third.write("copy", "a\nc\n")
	onward := receiver.sidecarOf("got")
	third.wantProblems(third.checkWith(onward, "copy", receiver.publicKey()).Problems, "copy unknown-signer")
	third.wantProblems(third.receive(onward, "copy", receiver.publicKey(), sender.publicKey()).Problems)
	third.wantProblems(third.checkWith(third.sidecarOf("copy"), "copy", receiver.publicKey(), sender.publicKey()).Problems)
}

func TestFileThatComesBack(t *testing.T) {
	for want, editedMeanwhile := range map[string]bool{"sent 017212/027222 receive": false, "sent 017217/027227 receive": true} {
		sender, receiver := newSender(t, Signed), newFixture(t)
		receiver.write("got", sentText)
		receiver.receive(sender.sidecarOf("sent"), "got", sender.publicKey())
		receiver.write("got", sentText+"d\n")
		receiver.recordAll()
		if editedMeanwhile {
			sender.write("sent", "z\n")
			sender.recordAll()
		}
		sender.write("sent", sentText+"d\n")
		theirs, options := receiver.sidecarOf("got"), ImportOptions{Trust: []PublicKey{receiver.publicKey()}}
		if options.Accept = editedMeanwhile; editedMeanwhile {
			before := sender.log("sent").Latest().Sum
			sender.wantProblems(sender.receive(theirs, "sent", receiver.publicKey()).Problems, "sent conflict")
			if sender.log("sent").Latest().Sum != before {
				t.Error("a conflict was signed")
			}
		}
		back, err := sender.Import(t.Context(), bytes.NewReader(theirs), "sent", options)
		sender.must(err)
		sender.wantVersions([]*Version{back.Version}, want)
		sender.wantIntact(2)
		sender.wantProblems(sender.checkWith(sender.sidecarOf("sent"), "sent", receiver.publicKey()).Problems)
	}
}

func TestOnlyALostEditIsAConflict(t *testing.T) {
	sender, importer, recorder := newSender(t, Signed), newFixture(t), newFixture(t)
	key, first := sender.publicKey(), sender.sidecarOf("sent")
	importer.write("got", sentText)
	importer.receive(first, "got", key)
	recorder.write("got", sentText)
	recorder.recordAll()
	for _, update := range []string{"second\n", "the third\n"} {
		sender.write("sent", update)
		sender.recordAll()
		for _, s := range []*fixture{importer, recorder} {
			s.write("got", update)
			s.wantProblems(s.receive(sender.sidecarOf("sent"), "got", key).Problems)
		}
	}
	importer.write("got", sentText)
	importer.wantProblems(importer.receive(first, "got", key).Problems, "got conflict")
}

func TestSidecarSpansANewKey(t *testing.T) {
	sender := newSender(t, Signed)
	old := sender.publicKey()
	_, err := sender.NewKey(t.Context())
	sender.must(err)
	sender.write("sent", "new\n")
	sender.recordAll()
	partner := newFixture(t)
	partner.write("got", "new\n")
	partner.wantProblems(partner.checkWith(sender.sidecarOf("sent"), "got", old, sender.publicKey()).Problems)
}

func TestForgeryPassesOnlyThePapersScheme(t *testing.T) {
	s := newSender(t, Signed)
	s.write("sent", "doctored\n", "unrecorded", "x")
	for _, path := range []string{"sent", "unrecorded"} {
		paper, err := s.Forge(t.Context(), path, Paper)
		s.must(err)
		if v := s.checkWith(s.xmlOf(paper), path); !v.OK() || v.Consistent != 1 {
			t.Errorf("the paper forgery of %s gave %+v", path, v)
		}
		s.wantProblems(s.receive(s.xmlOf(paper), path).Problems, path+" unknown-signer")
		signed, err := s.Forge(t.Context(), path, Signed)
		s.must(err)
		s.wantProblems(s.checkWith(s.xmlOf(signed), path).Problems, path+" forged")

		paper.Versions[0].Paper.MD5[0]++
		for _, v := range paper.Versions {
			v.Sum = scan.ContentIn(v.Record()).Hash
		}
		s.wantProblems(s.checkWith(s.xmlOf(paper), path).Problems, path+" forged")
	}
	if _, err := s.Forge(t.Context(), "absent", Paper); err == nil {
		t.Error("a file that is not there was forged")
	}
}
