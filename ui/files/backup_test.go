package files

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/widgets"
)

func (s tester) dialogButton(text string) *widgets.Button {
	return dialogPart(s, func(b *widgets.Button) bool { return b.Text == text })
}

// submitForPassphrase fills a form whose job then asks for a passphrase.
func (s tester) submitForPassphrase(open func(), verb, path string) {
	open()
	s.settle()
	s.enter(path)
	test.Tap(s.dialogButton(verb))
	s.d.Until(func() bool { return s.d.Window.Canvas().Overlays().Top() != nil })
}

func TestABackupIsRestoredInAnotherWorkspaceWithItsPassphrase(t *testing.T) {
	s, dir := recordedFolder(t)
	backup := filepath.Join(t.TempDir(), "all.backup")
	s.submitForPassphrase(s.keys.askToBackUp, "Save", backup)
	if s.enter("otters", "otter"); !s.dialogButton("Back up").Disabled() {
		t.Error("two passphrases that differ are accepted")
	}
	s.enter("otters", "otters")
	s.answer("Back up")

	s = newTester(t, desktest.New(t))
	s.submitForPassphrase(s.keys.askToRestore, "Restore", backup)
	s.enter("otters")
	s.answer("Restore")
	s.open(dir)
	s.tap(s.browse.Primary)
	s.wantHeadline("All 2 files are intact")
}

func TestCancellingThePassphraseWritesNothing(t *testing.T) {
	s, _ := recordedFolder(t)
	folder := t.TempDir()
	s.submitForPassphrase(s.keys.askToBackUp, "Save", filepath.Join(folder, "all.backup"))
	s.answer("Cancel")
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestNoSaveDialogProposesATrackedFolder(t *testing.T) {
	s, dir := recordedFolder(t)
	write(t, filepath.Join(dir, "inner"), "c.txt", "four\n")
	s.record()
	s.d.Prefs.SetString("desk.folder", filepath.Join(dir, "inner"))
	s.keys.askToBackUp()
	s.settle()
	above, err := filepath.EvalSymlinks(filepath.Dir(dir))
	must(t, err)
	if proposed := s.entries()[1].Text; proposed != above {
		t.Errorf("the dialog proposes %s, want %s", proposed, above)
	}
	s.enter("", dir)
	test.Tap(s.dialogButton("Save"))
	if s.d.Settle(); len(s.d.Errors) != 1 || !strings.Contains(s.d.Errors[0].Error(), "would join the recorded folder") {
		t.Errorf("a backup into the collection gives %v", s.d.Errors)
	}
}

func TestALostDatabaseIsFoundAndRepairedOnTheKeysPage(t *testing.T) {
	s, dir := recordedFolder(t)
	must(t, os.Remove(s.d.Env.Workspace.DB().Path()))
	s.open(dir)
	s.wantHeadline("press Check workspace")
	s.tap(s.keys.check)
	if s.wantHeadline("trustbench.db is missing"); !s.keys.Drawer.Showing("Problems") {
		t.Error("the problems are not shown")
	}
	s.tap(s.keys.repair)
	s.wantHeadline("Repaired 1 file. The workspace is sound.")
	s.open(dir)
	s.tap(s.browse.Primary)
	s.wantHeadline("All 2 files are intact")
}
