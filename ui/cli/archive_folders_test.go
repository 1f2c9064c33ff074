//go:build linux

package cli_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/trustbench/trustbench/provenance"
)

func TestACopyOfPartOfTheGoInstallation(t *testing.T) {
	a := newArchive(t)
	root, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	a.must(err)
	a.must(os.CopyFS(a.path("data"), os.DirFS(filepath.Join(strings.TrimSpace(string(root)), "src", "go"))))
	found, err := exec.CommandContext(t.Context(), "find", a.path("data"), "-type", "f").Output()
	a.must(err)
	a.dna("record", "data")
	a.wantIntact(strings.Count(string(found), "\n"))
	if again := a.dna("record", "data"); len(again.Recorded) > 0 {
		t.Errorf("recorded again: %+v", again)
	}
	versions, err := a.ledger().Latest(t.Context(), a.path("data"))
	a.must(err)
	for _, v := range versions {
		if content, _ := os.ReadFile(v.Path); v.Kind == provenance.File && sha256.Sum256(content) != v.Hash {
			t.Errorf("%s has another hash than %s", v.Path, v.Hash)
		}
	}
}

func TestOddNamesAndLinkLoopsAsArguments(t *testing.T) {
	a := newArchive(t)
	names := []string{" spaced ", "new\nline", "100%", "%41", "-dash", "a,b", "caf\u00e9", "cafe\u0301", "\xff\xfe", "\xff\xfd"}
	for _, name := range names {
		a.write(name, name)
		a.write("data/"+name+"/"+name, "inner "+name)
	}
	if got := a.dna(append([]string{"record", "--"}, names...)...); len(got.Recorded) != len(names) {
		t.Errorf("%+v", got)
	}
	if got := a.dna(append([]string{"verify", "--"}, names...)...); got.Intact != len(names) {
		t.Errorf("%+v", got)
	}
	for name, target := range map[string]string{"self": "self", "ping": "pong", "pong": "ping", "up": ".."} {
		a.must(os.Symlink(target, a.path("data/"+name)))
	}
	a.dna("record", "data")
	a.wantIntact(len(names) + 4)
	a.dna("verify", "data/self", "data/ping")
}

// unprivileged returns a way to run commands that file modes bind, as they do not bind root.
func (a archive) unprivileged() func(...string) *exec.Cmd {
	if os.Getuid() != 0 {
		return a.command
	}
	const nobody = 65534
	program, err := os.ReadFile("/proc/self/exe")
	a.must(err)
	a.must(os.WriteFile(a.path("trustbench"), program, 0o755))
	a.must(os.Chmod(filepath.Dir(a.dir), 0o755))
	a.must(os.Chown(a.dir, nobody, nobody))
	return func(args ...string) *exec.Cmd {
		cmd := a.command(args...)
		cmd.Path, cmd.SysProcAttr = a.path("trustbench"), &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		return cmd
	}
}

func TestUnreadableFilesAreReportedAndTheRestRecorded(t *testing.T) {
	a := newArchive(t)
	command := a.unprivileged()
	for _, name := range []string{"file", "folder/inner", "open"} {
		a.write("data/"+name, name)
	}
	a.run(command("record", "data"), 0)
	a.write("data/file", "edited")
	a.write("data/open", "edited")
	chmod := func(mode os.FileMode) {
		a.must(os.Chmod(a.path("data/file"), mode))
		a.must(os.Chmod(a.path("data/folder"), mode))
	}
	chmod(0)
	got := a.run(command("record", "data", "--accept"), 1)
	if a.wantProblems(got, "file unreadable", "folder unreadable"); len(got.Recorded) != 1 {
		t.Errorf("%+v", got)
	}
	a.wantProblems(a.run(command("verify", "data"), 1), "file unreadable", "folder unreadable")
	chmod(0o755)
	a.run(command("record", "data"), 0)
	a.wantIntact(3)
}

// Progress is first reported after the listing, while most files are unread.
func TestFilesThatVanishDuringARecording(t *testing.T) {
	const files = 2000
	a := newArchive(t)
	for i := range files {
		a.write(fmt.Sprintf("data/going/%d", i), fmt.Sprintln(i))
	}
	a.write("data/stays", "here\n")
	done, err := a.ledger().Record(t.Context(), []string{a.path("data")}, provenance.RecordOptions{
		Progress: func(provenance.Progress) { _ = os.RemoveAll(a.path("data/going")) },
	})
	if a.must(err); done.Skipped == 0 || done.Skipped+len(done.Files) != files+1 || len(done.Problems) > 0 {
		t.Fatalf("%d skipped, %d recorded, problems %v", done.Skipped, len(done.Files), done.Problems)
	}
	a.dna("record", "data", "--accept")
	a.wantIntact(1)
}
