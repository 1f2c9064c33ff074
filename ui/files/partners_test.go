package files

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk/desktest"
)

func TestAPartnersFileIsCheckedTrustedAndImported(t *testing.T) {
	partner, dir := recordedFolder(t)
	post, inbox := t.TempDir(), filepath.Join(t.TempDir(), "inbox")
	sidecar, key, list := filepath.Join(post, "a.xml"), filepath.Join(post, "key.pub"), filepath.Join(post, "list.sha256")
	partner.export("Sidecars", selectedRow, sidecar)
	partner.export("Checksum list", allOpen, list)
	partner.fill(partner.keys.askToShare, "Save", key)
	must(t, os.CopyFS(inbox, os.DirFS(dir)))

	s := newTester(t, desktest.New(t))
	s.open(inbox)
	s.verifyAgainst(byList, "List", list)
	wantRows(t, &s.model, "inbox: 2 files", " a.txt: agrees", " b.txt: agrees")
	s.verifyAgainst(bySidecar, "Check", selectedRow.String(), "Sidecar", sidecar)
	wantRows(t, &s.model, "inbox: 1 problem", " a.txt: unknown-signer", " b.txt: agrees")
	s.fill(s.keys.askToTrust, "Trust", key, "The station")
	s.fill(s.deliver.askToImport, "Import", "a.txt")
	s.wantChain("0 create", "2 received")
	s.wantDrawn("by The station", "signed by you")
}

func TestAFormOffersTheSidecarOfTheSelection(t *testing.T) {
	s, dir := recordedFolder(t)
	wantOffered := func(name, want string) {
		t.Helper()
		s.reveal(filepath.Join(dir, name))
		if got := s.check.form.Field("Sidecar").Entry.Text; got != want {
			t.Errorf("the sidecar of %s is %q, want %q", name, got, want)
		}
	}
	sidecars := filepath.Join(t.TempDir(), "all.sidecars")
	s.export("Sidecars", allOpen, sidecars)
	wantOffered(".", sidecars)
	s.check.form.Field("Check").Type(selectedRow.String())
	wantOffered("a.txt", filepath.Join(sidecars, "a.txt.dna.xml"))
	s.verifyAgainst(bySidecar)
	wantOffered("b.txt", filepath.Join(sidecars, "b.txt.dna.xml"))
	write(t, dir, "a.txt.dna.xml", "")
	wantOffered("a.txt", "a.txt.dna.xml")
}

func TestAPartnersListNeitherBreaksAChainNorInventsFiles(t *testing.T) {
	s, dir := recordedFolder(t)
	post := t.TempDir()
	write(t, post, "list", strings.Repeat("0", 64)+"  a.txt\n"+strings.Repeat("1", 64)+"  lost.txt\n")
	s.verifyAgainst(byList, "List", filepath.Join(post, "list"))
	wantRows(t, &s.model, "data: 3 problems", " a.txt: changed", " b.txt: new", " lost.txt: missing")
	s.wantChain("0 create")
	if s.reveal(filepath.Join(dir, "lost.txt")); s.browse.describe.Visible() {
		t.Error("a file that is not there can be given metadata")
	}
}

func TestABagIsCheckedAgainstItselfWhateverIsOpen(t *testing.T) {
	s, _ := recordedFolder(t)
	bag, err := filepath.Abs("../../provenance/checklist/testdata/bag")
	must(t, err)
	s.verifyAgainst(byBag, "Bag", bag)
	s.wantHeadline("All 4 files match the bag's manifests")
}

func TestAMovedFolderIsReattachedAndPassesItsReceipt(t *testing.T) {
	s, dir := recordedFolder(t)
	receipt, moved := filepath.Join(t.TempDir(), "data.receipt"), filepath.Join(t.TempDir(), "archive")
	s.export("Receipt", allOpen, receipt)
	must(t, os.Rename(dir, moved))
	s.fill(s.source.askToAttach, "Attach", "", moved)
	s.verifyAgainst(byReceipt)
	wantRows(t, &s.model, "archive: 2 files", " a.txt: intact", " b.txt: intact")
}

func TestFilesThatWerePassedOverAreNotCalledRead(t *testing.T) {
	s, dir := recordedFolder(t)
	run(s.runner, s.model.verify(filepath.Join(dir, "a.txt")))
	s.settle()
	s.verifyAgainst(byAge)
	s.wantVerdict(view.Open)
	wantRows(t, &s.model, "data: 2 files", " a.txt: intact lately", " b.txt: intact lately")
}

func TestAFailedCommandLosesNeitherItsValuesNorWhatWasFound(t *testing.T) {
	s, dir := recordedFolder(t)
	write(t, dir, "a.txt", "edited\n")
	s.tap(s.browse.Primary)
	mistyped := filepath.Join(dir, "recipt")
	s.TurnTo(&s.check.Page)
	s.check.against.Type(byReceipt.String())
	s.check.form.Field("Receipt").Type(mistyped)
	s.Primary()
	if s.d.Settle(); len(s.d.Errors) != 1 || s.check.receipt != mistyped {
		t.Errorf("after %v the form offers %q", s.d.Errors, s.check.receipt)
	}
	s.wantHeadline(s.check.prompt.Sentence)
	wantRows(t, &s.model, "data: 1 problem", " a.txt: changed", " b.txt: intact")
}

func TestAFileThatAListDoesNotCoverIsNotSaidToAgree(t *testing.T) {
	inbox := filepath.Join(t.TempDir(), "inbox")
	must(t, os.Mkdir(inbox, 0o700))
	write(t, inbox, "a.txt", "abc")
	write(t, inbox, "list", "900150983cd24fb0d6963f7d28e17f72  a.txt\n") // RFC 1321
	s := newTester(t, desktest.New(t))
	s.open(inbox)
	s.verifyAgainst(byList, "List", filepath.Join(inbox, "list"))
	wantRows(t, &s.model, "inbox: 2 files", " a.txt: agrees", " list: not recorded")
}

func TestAPartnersBagIsImportedWhole(t *testing.T) {
	partner, _ := recordedFolder(t)
	post := t.TempDir()
	bag, key, inbox := filepath.Join(post, "data.bag"), filepath.Join(post, "key.pub"), filepath.Join(post, "inbox")
	partner.export("Signed bag", allOpen, bag)
	partner.fill(partner.keys.askToShare, "Save", key)

	s := newTester(t, desktest.New(t))
	s.fill(s.deliver.askToImportBag, "Import", bag, inbox)
	if _, err := os.Stat(inbox); err == nil {
		t.Fatal("a stranger's bag was taken in")
	}
	s.fill(s.deliver.askToImportBag, "Import", bag, inbox, key)
	s.reveal(filepath.Join(inbox, "a.txt"))
	s.wantChain("0 create", "2 received")
	write(t, inbox, "b.txt", "mine\n")
	s.fill(s.deliver.askToImportBag, "Import", bag, inbox, key)
	s.reveal(filepath.Join(inbox, "b.txt"))
	if got := s.model.selected.state; got != "conflict" || acceptQuestion(&s.model) != "" {
		t.Errorf("b.txt is %s, and Accept asks %q", got, acceptQuestion(&s.model))
	}
}
