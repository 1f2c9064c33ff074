//go:build linux

package cli_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// fixtureFolder is where the files of the fixtures were recorded.
const fixtureFolder = "/tmp/trustbench-fixture/data"

// The workspace in testdata/format1 is never regenerated: every later version
// must open it. It holds two logs, a trusted signer, an import, a rename, a
// removal, a fragment, a merge, an audit and an attach, and no private key.
func firstFormat(t *testing.T) archive {
	a := newArchive(t)
	a.must(os.CopyFS(a.dir, os.DirFS("testdata/format1")))
	a.dna("key", "--new")
	a.dna("attach", fixtureFolder, "data")
	return a
}

func TestAWorkspaceOfTheFirstFormatOpens(t *testing.T) {
	a := firstFormat(t)
	if got := a.dna("verify", "data", "--receipt", "receipt"); !got.OK || got.Intact != 4 {
		t.Fatalf("%+v", got)
	}
	for line, want := range map[string]string{
		"trust":               "Partner",
		"log data/gone.txt":   `"03"`,
		"log data/merged.txt": `"027"`,
		"lineage data/notes/text.txt data/fragment.txt": `"ancestor"`,
	} {
		cmd := a.command(strings.Fields(line)...)
		if a.run(cmd, 0); !strings.Contains(fmt.Sprint(cmd.Stdout), want) {
			t.Errorf("%s lacks %s: %s", line, want, cmd.Stdout)
		}
	}
	a.write("data/rain.csv", "day,rain\n2,0\n")
	if got := a.dna("record", "data").Recorded; len(got) != 1 || got[0].CVersion != "0213" {
		t.Errorf("the imported chain goes on as %+v", got)
	}
	a.dna("export", "data/rain.csv", "--format", "sidecar", "--out", "rain.xml")
	a.dna("verify", "data/rain.csv", "--sidecar", "rain.xml")
}

// The workspace in testdata/format2 is never regenerated either. Beside what the first has, it holds
// a renamed folder, holds, a freeze, a known copy, passes and a repair, and its journal.
func TestAWorkspaceOfTheSecondFormatOpens(t *testing.T) {
	a := newArchive(t)
	a.must(os.CopyFS(a.dir, os.DirFS("testdata/format2")))
	if got := a.want(1, "workspace", "check"); got.get("[records,problems.#.path]") != `[42,["dna.key"]]` {
		t.Errorf("the check gives %s", got.text)
	}
	for name, want := range map[string]string{
		"notes/text.txt": "53746e4a74b3fdf7c771ffa9bd08ad595f23f069f61b336a29afb1c9bcc38f0a",
		"merged.txt":     "0bff312d8ac9cba0293da8b2a7188d091b1665c3635a2b05f5bf883c6841e36a",
		"rain.csv":       "1872514c53b0df7f11baf603ea4c205f7b4ed7cdb5fa473547703f7a9e394be0",
		"papers/a.txt":   "5cdfeba64abe2e80522aaff88083b650622af2282e0777a9b5dc788dfe4ed394",
		"gone.txt":       "8915b54f90eadfd97e99879c23e527ca2b00ca5d867d022661563dccf49d849f",
	} {
		if got := a.want(0, "dna", "log", fixtureFolder+"/"+name).get("versions.@reverse.0.dna"); got != `"`+want+`"` {
			t.Errorf("%s is at %s", name, got)
		}
	}
	checks := a.want(0, "dna", "log", fixtureFolder+"/mended.txt").get("checks.#.event")
	copies := a.ask("dna", "status").get("copies.#.name")
	if copies != `["Shelf"]` || !strings.Contains(checks, "repair") {
		t.Errorf("the copies are %s, and the checks %s", copies, checks)
	}

	a.dna("key", "--new")
	a.dna("attach", fixtureFolder, "data")
	a.write("data/sealed/deed.txt", "sealed, and then changed\n")
	got := a.run(a.command("verify", "data", "--receipt", "receipt"), 1)
	a.wantProblems(got, "held.txt corrupt", "deed.txt suspect")
	a.want(0, "workspace", "check")
}

// The file also holds dead pages, so a record is altered in all its copies.
func TestAFlippedBitInTheDatabaseFileIsCaught(t *testing.T) {
	a := firstFormat(t)
	sound, err := os.ReadFile(a.path("workspace/trustbench.db"))
	a.must(err)
	for _, text := range []string{"step 77", "event rename", "path fragment.txt", "why a survey", "Records office", "trustbench-fixture"} {
		flipped := []byte(text)
		flipped[len(flipped)-1] ^= 1
		a.write("workspace/trustbench.db", string(bytes.ReplaceAll(sound, []byte(text), flipped)))
		if got := a.run(a.command("verify", "data"), 1); len(got.Problems) != 1 || got.Problems[0].Kind != "forged" {
			t.Errorf("%s: %+v", text, got)
		}
	}
}

// readOnly takes away the right to write to the workspace, from this goroutine at least, until the test ends.
func (a archive) readOnly() {
	a.must(errors.Join(os.Chmod(filepath.Dir(a.dir), 0o755), os.Chmod(a.path("workspace"), 0o555)))
	a.Cleanup(func() { a.must(os.Chmod(a.path("workspace"), 0o700)) })
	names, _ := filepath.Glob(a.path("workspace/*"))
	for _, name := range names {
		a.must(os.Chmod(name, 0o444))
	}
	if os.Getuid() == 0 { // whom no mode binds
		runtime.LockOSThread()
		a.must(syscall.Setfsuid(65534))
		a.Cleanup(func() { a.must(syscall.Setfsuid(0)); runtime.UnlockOSThread() })
	}
}

func TestSlowEachFormatSaysTheSameReadOnlyWrittenToAndRebuilt(t *testing.T) {
	for _, format := range []string{"format1", "format2"} {
		fixture := func(t *testing.T) archive {
			a := newArchive(t)
			a.must(os.CopyFS(a.dir, os.DirFS("testdata/"+format)))
			return a
		}
		answers := func(a archive) (all []string) {
			for _, path := range slices.Sorted(maps.Keys(a.versions(fixtureFolder))) {
				all = append(all, a.want(0, "dna", "log", path).get("[versions,checks]"))
			}
			return append(all, a.want(0, "dna", "trust").get("trusted.#(own==false)#"))
		}
		want := answers(fixture(t))
		for name, prepare := range map[string]func(archive){
			"read-only":  archive.readOnly,
			"written to": func(a archive) { a.want(0, "dna", "key", "--new") },
			"rebuilt": func(a archive) {
				a.want(0, "dna", "key", "--new")
				a.must(os.Remove(a.path("workspace/trustbench.db")))
				a.want(0, "workspace", "check", "--repair")
			},
		} {
			t.Run(format+" "+name, func(t *testing.T) {
				a := fixture(t)
				prepare(a)
				if got := answers(a); len(got) < 6 || !slices.Equal(got, want) {
					t.Errorf("got %q, want %q", got, want)
				}
			})
		}
	}
}

func TestAWriteOfNotesAloneSignsTheKeysThatFormat1Trusted(t *testing.T) {
	a, partner := newArchive(t), newArchive(t)
	a.write("data/a", "one\n")
	a.want(0, "dna", "record", a.path("data"))
	key := strings.Trim(partner.want(0, "dna", "key").get("key"), `"`)
	a.write("workspace/dna.signers", string(a.read("workspace/dna.signers"))+"trusted "+key+" Partner\n")
	a.must(os.Chtimes(a.path("data/a"), time.Time{}, time.Now().Add(-time.Hour)))
	a.want(0, "dna", "record", a.path("data"))
	a.must(os.Remove(a.path("workspace/dna.signers")))
	a.want(0, "workspace", "check", "--repair")
	a.readOnly()
	if trusted := a.want(0, "dna", "trust").text; !strings.Contains(trusted, key) || a.ask("dna", "key").code != 0 {
		t.Errorf("got %s, and %+v", trusted, a.ask("dna", "key"))
	}
}
