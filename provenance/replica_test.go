package provenance

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/internal/testenv"
)

func TestRotInARenamedFolderIsRepairedBeforeTheRenameIsRecorded(t *testing.T) {
	s := withCopy(t, "d/old/a", "one\n", "d/old/b", "two\n", "d/old/c", "six\n")
	s.move("d/old", "d/new")
	s.rot("d/new/a", "onE\n")
	s.write("d/new/b", "")
	s.verify("d")
	s.wantOpen("d", "d/new moved", "d/new/a corrupt", "d/new/b suspect")
	s.wantProblems(s.repair("d").Problems, "d/new moved", "d/new/b suspect")
	s.wantProblems(s.repair("d", "d/new/b").Problems, "d/new moved")
	s.wantProblems(s.record(RecordOptions{}, "d").Problems)
	s.wantFileHolds(s.path("d/new/a"), "one\n")
	s.wantFileHolds(s.path("d/new/b"), "two\n")
}

func TestACopyThatHasOnlyTheOldNamesIsMountedAndMends(t *testing.T) {
	s := withCopy(t, "d/old/a", "one\n", "d/old/b", "two\n", "d/old/c", "six\n")
	s.move("d/old", "d/new")
	found, err := s.Verify(t.Context(), nil, VerifyOptions{All: true})
	s.must(err)
	s.wantProblems(found.Problems, "d/new moved")
	s.record(RecordOptions{}, "d")
	s.rot("d/new/a", "onE\n")
	s.wantProblems(s.repair("d/new/a").Problems)
	s.rot("d/new/b", "twO\n")
	s.wantProblems(s.repair("usb").Problems, "usb/old/a behind", "usb/old/b behind", "usb/old/c behind")
	s.wantFileHolds(s.path("usb/new/b"), "two\n")
}

func TestAnEditOfACorruptFileIsNotReplacedThoughItKeepsTheSize(t *testing.T) {
	s := withCopy(t, "d/a", "one\n", "d/b", "two\n", "d/c", "six\n")
	s.rot("d/a", "onE\n")
	s.rot("d/b", "t")
	s.rot("usb/c", "siX\n")
	s.verify("d", "usb")
	s.write("d/a", "ten\n", "d/b", "t", "usb/c", "ten\n") // b is only touched
	s.verify("d", "usb")
	s.wantProblems(s.repair("d", "usb").Problems, "d/a corrupt", "usb/c corrupt")
	s.wantFileHolds(s.path("d/a"), "ten\n")
	s.wantFileHolds(s.path("d/b"), "two\n")
}

func TestDamageThatWasCopiedIsNoEdit(t *testing.T) {
	s := withCopy(t, "d/a", "one\n", "d/b", "two\n")
	s.rot("d/a", "onE\n")
	s.verify("d")
	s.write("usb/a", "onE\n")
	s.wantProblems(s.verify("usb").Problems, "usb/a corrupt")
	s.write("d/a", "one\n")
	s.wantProblems(s.repair("d", "usb").Problems)
}

func TestRotInACopyIsNotSignedOnceItTakesTheFoldersPlace(t *testing.T) {
	s := withCopy(t, "d/a", "one\n", "d/b", "two\n", "d/c", "six\n", "d/e", "ten\n")
	s.write("usb/a", "one\n", "usb/b", "two\n") // each copied on a day of its own
	s.verify("d", "usb")
	s.rot("usb/a", "onE\n")
	s.verify("usb")
	s.write("usb/a", "onE\n")
	s.rot("usb/b", "twO\n")
	s.remove("d")
	_, err := s.Attach(t.Context(), "d", "usb", AttachOptions{})
	s.must(err)
	recorded := s.record(RecordOptions{}, "usb")
	s.wantVersions(recorded.Files)
	s.wantProblems(recorded.Problems, "usb/a corrupt", "usb/b corrupt")
}

func TestNoBagIsImportedIntoACopy(t *testing.T) {
	partner, s := newFixture(t), withCopy(t, "d/a", "one\n")
	partner.write("d/b", "two\n")
	partner.record(RecordOptions{}, "d")
	partner.send(s)
	for _, folder := range []string{"usb", "usb/sub"} {
		if _, err := s.ImportBag(t.Context(), "bag", folder, ImportOptions{}); !errors.Is(err, ErrCopy) {
			t.Errorf("an import into %s gave %v", folder, err)
		}
	}
	s.wantNames("usb", "a")
}

func TestTheCopyOfASubfolderFollowsItsRenaming(t *testing.T) {
	s := newFixture(t)
	s.write("d/old/sub/a", "one\n", "d/old/sub/b", "two\n", "d/c", "six\n", "usb/a", "one\n", "usb/b", "two\n")
	s.write("d/"+IgnoreFile, "*.tmp\n", "usb/x.tmp", "ignored in the copy too\n")
	s.record(RecordOptions{}, "d")
	_, err := s.AddReplica(t.Context(), "d/old/sub", "usb", "")
	s.must(err)
	s.verify("usb")
	s.move("d/old", "d/new")
	s.record(RecordOptions{}, "d")
	s.rot("usb/a", "onE\n")
	found, err := s.Verify(t.Context(), nil, VerifyOptions{All: true})
	s.must(err)
	s.wantProblems(found.Problems, "usb/a corrupt")
	s.wantProblems(s.repair("usb").Problems)
}

func TestARebuiltLedgerStillTellsRotInACopyFromAnEdit(t *testing.T) {
	s := withCopy(t, "d/a", "one\n", "d/b", "two\n")
	s.write("usb/a", "one\n")
	s.verify("usb")
	old := s.Ledger
	s.workspace = t.TempDir()
	s.Ledger = s.open()
	s.must(old.config.DB.View(func(tx *bolt.Tx) error {
		return s.RebuildFrom(t.Context(), old, func(found func(string, []byte, []byte)) error {
			return tx.ForEach(func(name []byte, b *bolt.Bucket) error {
				return b.ForEach(func(key, value []byte) error { found(string(name), key, value); return nil })
			})
		})
	}))
	s.rot("usb/a", "onE\n")
	s.wantProblems(s.verify("usb").Problems, "usb/a corrupt")
}

func TestAHardLinkIsNoCopy(t *testing.T) {
	s := withCopy(t, "d/a", "one\n", "d/b", "two\n")
	s.remove("usb/a")
	s.must(os.Link(s.path("d/a"), s.path("usb/a")))
	s.wantProblems(s.verify("d", "usb").Problems, "usb/a shared")
	s.wantProblems(s.repair("usb").Problems, "usb/a shared")
	s.wantOpen("d", "usb/a shared")
}

func TestTwoCopiesThatAreOneAreNotTwo(t *testing.T) {
	testenv.Unix(t, "links")
	s := withCopy(t, "d/a", "one\n", "d/b", "two\n")
	s.write("nas/b", "two\n")
	s.must(os.Link(s.path("usb/a"), s.path("nas/a")))
	_, err := s.AddReplica(t.Context(), "d", "nas", "")
	s.must(err)
	s.wantProblems(s.verify("usb").Problems, "usb/a shared")
	s.wantProblems(s.verify("nas").Problems, "nas/a shared")
	s.wantOpen("d", "usb/a shared", "nas/a shared")

	s.remove("nas/a")
	s.repair("nas")
	s.wantProblems(s.verify("d", "usb", "nas").Problems)

	for _, disk := range []string{"disk", "other"} {
		s.write(disk+"/d/a", "one\n", disk+"/d/b", "two\n")
		_, err = s.AddReplica(t.Context(), "d", filepath.Join(disk, "d"), "")
		s.must(err)
	}
	s.remove("disk")
	s.must(os.Symlink("other", s.path("disk")))
	all, err := s.Verify(t.Context(), nil, VerifyOptions{All: true})
	s.must(err)
	s.wantProblems(all.Problems, "disk/d/a shared", "disk/d/b shared", "other/d/a shared", "other/d/b shared")
	if _, err := s.AddReplica(t.Context(), "d", filepath.Join("other", "d"), ""); err == nil {
		t.Error("a folder that a known copy leads to was taken for another copy")
	}
}

func TestACopyIsNamedAfterItsDiskAndFoundOnIt(t *testing.T) {
	s := newFixture(t)
	s.write("d/a", "one\n", "usb/d/a", "one\n")
	s.record(RecordOptions{}, "d")
	inner := filepath.Join("usb", "d")
	if _, err := s.AddReplica(t.Context(), "d", "usb", ""); err == nil || !strings.HasSuffix(err.Error(), inner) {
		t.Errorf("the disk itself gave %v, want to be pointed to %s", err, inner)
	}
	if added, err := s.AddReplica(t.Context(), "d", inner, ""); err != nil || added.Name != "usb" {
		t.Errorf("the copy is called %q (%v), want usb", added.Name, err)
	}
}
