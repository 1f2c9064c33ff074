//go:build linux

package cli_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

var killsEach = flag.Int("kills", 34, "how often each kind of work is killed")

// A job is work that a kill or a full disk may cut short, again and again.
type job struct {
	// next prepares a round, and returns its command line.
	next func(round int) []string
	// after is told how the round ended, and requires that nothing is lost. A kill has the code -1.
	after func(reply)
}

func jobs() map[string]func(archive) job {
	return map[string]func(archive) job{
		"record": recording, "import": importing, "import of a bag": importingBag, "migration": migrating,
		"workspace repair": repairingWorkspace, "dna repair": repairingFiles, "filling a copy": fillingCopy,
	}
}

// Every tenth round starts with no workspace, so that kills also hit the making of the database and of the key.
func recording(a archive) job {
	var reported []dnaAnswer
	return job{
		next: func(round int) []string {
			if round%10 == 0 {
				a.must(os.RemoveAll(a.path("workspace")))
				reported = nil
			}
			a.edit(12, round)
			return []string{"dna", "record", a.path("data")}
		},
		after: func(r reply) {
			if r.code == 0 {
				reported = append(reported, a.parse(r))
			}
			a.want(0, "workspace", "check")
			a.wantKept(reported...)
		},
	}
}

func importing(a archive) job {
	a.partner(1)
	a.copyOver("sound", "workspace")
	return job{
		next: func(int) []string {
			a.copyOver("workspace", "sound")
			return a.importArgs(0)
		},
		after: func(r reply) {
			a.want(0, "workspace", "check")
			if r.code != 0 {
				r = a.want(0, a.importArgs(0)...)
			}
			a.wantKept(a.parse(r))
			if got := a.want(0, "dna", "log", a.path("data/got/0")).get("versions.#"); got != "2" {
				a.Fatalf("the chain has %s versions", got)
			}
		},
	}
}

// Whatever is in the folder is whole, and a second import finishes the first with one step for each file.
func importingBag(a archive) job {
	const files = 6
	for i := range files {
		a.write(fmt.Sprint("theirs/", i%2, "/", i), strings.Repeat(fmt.Sprintln("line", i), 500))
	}
	a.want(0, "dna", "record", a.path("theirs"))
	a.want(0, "dna", "export", a.path("theirs"), "--format", "bag", "--out", a.path("bag"))
	a.want(0, "dna", "key", "--out", a.path("theirs.pub"))
	line := []string{"dna", "import", a.path("bag"), a.path("ours"), "--trust", a.path("theirs.pub")}
	return job{
		next: func(int) []string {
			a.must(errors.Join(os.RemoveAll(a.path("workspace")), os.RemoveAll(a.path("ours"))))
			return line
		},
		after: func(r reply) {
			for i := range files {
				name := fmt.Sprint(i%2, "/", i)
				if got, err := os.ReadFile(a.path("ours/" + name)); err == nil && !bytes.Equal(got, a.read("theirs/"+name)) {
					a.Fatalf("%s is half there after %+v", name, r)
				}
			}
			if r.code != 0 {
				a.want(0, line...)
			}
			a.want(0, "workspace", "check")
			intact := a.parse(a.want(0, "dna", "verify", a.path("ours"))).Intact
			if steps := a.want(0, "dna", "log", a.path("ours/1/5")).get("versions.#"); intact != files || steps != "2" {
				a.Fatalf("%d files are intact, and the last has %s versions", intact, steps)
			}
		},
	}
}

// The fixture has no private key, so its first write is the one that makes a key.
func migrating(a archive) job {
	a.must(os.CopyFS(a.path("sound"), os.DirFS("testdata/format1/workspace")))
	a.copyOver("workspace", "sound")
	want := a.versions(fixtureFolder)
	return job{
		next: func(int) []string {
			a.copyOver("workspace", "sound")
			return []string{"dna", "key", "--new"}
		},
		after: func(r reply) {
			if got := a.versions(fixtureFolder); !maps.Equal(got, want) {
				a.Fatalf("%d versions of %d are left", len(got), len(want))
			}
			if r.code != 0 {
				a.want(0, "dna", "key", "--new")
			}
			a.want(0, "workspace", "check")
			if trusted := a.want(0, "dna", "trust").text; !strings.Contains(trusted, "Partner") {
				a.Fatalf("the trusted keys are %s", trusted)
			}
			// With the database that was kept, the old workspace is whole again.
			a.copyOver("old/workspace", "sound")
			a.write("old/workspace/trustbench.db", string(a.read("workspace/trustbench.db.format1")))
			if got := (archive{a.T, a.path("old")}).versions(fixtureFolder); !maps.Equal(got, want) {
				a.Fatalf("the old database has %d versions of %d", len(got), len(want))
			}
		},
	}
}

func repairingWorkspace(a archive) job {
	for round := range 3 {
		a.edit(12, round)
		a.want(0, "dna", "record", a.path("data"))
	}
	a.copyOver("sound", "workspace")
	want := a.versions(a.path("data"))
	return job{
		next: func(round int) []string {
			a.copyOver("workspace", "sound")
			name := []string{"workspace/trustbench.db", "workspace/dna.journal"}[round%2]
			a.write(name, string(a.read(name)[:9000]))
			return []string{"workspace", "check", "--repair"}
		},
		after: func(r reply) {
			if log := a.ask("dna", "log", a.path("data/0/0")); log.get("versions.#") != "3" && !log.namesCheck() {
				a.Fatalf("log gives %+v", log)
			}
			if r.code != 0 {
				a.want(0, "workspace", "check", "--repair")
			}
			if got := a.versions(a.path("data")); !maps.Equal(got, want) {
				a.Fatalf("%d versions of %d are left", len(got), len(want))
			}
		},
	}
}

// Each file is either still rotten, or right with its rotten bytes kept.
func repairingFiles(a archive) job {
	const files = 6
	old := time.Now().Add(-time.Hour)
	fill := func(folder, word string) {
		for i := range files {
			name := fmt.Sprint(folder, "/", i)
			a.write(name, strings.Repeat(fmt.Sprintln(word, i), 500))
			a.must(os.Chtimes(a.path(name), old, old))
		}
	}
	fill("data", "right")
	fill("copy", "right")
	a.want(0, "dna", "record", a.path("data"))
	a.want(0, "dna", "replica", a.path("data"), a.path("copy"))
	a.copyOver("sound", "workspace")
	fill("rotten", "wrong")
	return job{
		next: func(int) []string {
			a.copyOver("workspace", "sound")
			fill("data", "wrong")
			return []string{"dna", "repair", a.path("data")}
		},
		after: func(r reply) {
			kept := map[string]bool{}
			a.must(fs.WalkDir(os.DirFS(a.dir), "workspace", func(name string, entry fs.DirEntry, err error) error {
				if err == nil && !entry.IsDir() && strings.HasPrefix(name, "workspace/damaged/") {
					kept[string(a.read(name))] = true
				}
				return err
			}))
			for i := range files {
				in := func(folder string) string { return string(a.read(fmt.Sprint(folder, "/", i))) }
				mended := in("data") == in("copy") && kept[in("rotten")]
				if !mended && (r.code == 0 || in("data") != in("rotten")) {
					a.Fatalf("file %d holds %.20q after %+v", i, in("data"), r)
				}
			}
			a.want(0, "workspace", "check")
			a.want(0, "dna", "repair", a.path("data"))
			if got := a.parse(a.want(0, "dna", "verify", a.path("data"))); got.Intact != files {
				a.Fatalf("%+v", got)
			}
		},
	}
}

// Enough files are missing for their folder to be built whole. It is there with all of them, or not at all.
func fillingCopy(a archive) job {
	const files = 40
	for i := range files {
		a.write(fmt.Sprint("data/many/", i), fmt.Sprintln("line", i))
	}
	a.write("data/kept", "kept\n")
	a.write("copy/kept", "kept\n")
	a.want(0, "dna", "record", a.path("data"))
	a.ask("dna", "replica", a.path("data"), a.path("copy"))
	a.copyOver("sound", "workspace")
	line := []string{"dna", "repair", a.path("copy")}
	return job{
		next: func(int) []string {
			a.copyOver("workspace", "sound")
			a.must(os.RemoveAll(a.path("copy/many")))
			return line
		},
		after: func(r reply) {
			_, absent := os.Stat(a.path("copy/many"))
			for i := 0; i < files && (absent == nil || r.code == 0); i++ {
				if name := fmt.Sprint("/many/", i); !bytes.Equal(a.read("copy"+name), a.read("data"+name)) {
					a.Fatalf("%s is half there after %+v", name, r)
				}
			}
			a.want(0, line...)
			if left, err := os.ReadDir(a.path("copy")); len(left) != 2 {
				a.Fatalf("the copy holds %v (%v)", left, err)
			}
		},
	}
}

func (a archive) parse(r reply) (answer dnaAnswer) {
	a.must(json.Unmarshal([]byte(r.text), &answer))
	return answer
}

func replyOf(cmd *exec.Cmd) reply {
	return reply{cmd.ProcessState.ExitCode(), fmt.Sprint(cmd.Stdout) + fmt.Sprint(cmd.Stderr)}
}

func TestSlowKillsLoseNothingThatWasReported(t *testing.T) {
	for name, prepare := range jobs() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a, random := newArchive(t), rand.New(rand.NewPCG(4, 200))
			job := prepare(a)
			window := 20 * time.Millisecond // settles where one run in five outlives it
			for round, kills := 0, 0; kills < *killsEach; round++ {
				cmd := a.process("trustbench", append([]string{"--json"}, job.next(round)...)...)
				a.must(cmd.Start())
				delay := window/2 + time.Duration(random.Int64N(int64(window)))
				timer := time.AfterFunc(delay, func() { _ = cmd.Process.Kill() })
				_ = cmd.Wait() // the process state says how it ended
				timer.Stop()
				switch r := replyOf(cmd); r.code {
				case 0:
					window = window * 80 / 100
				case -1:
					kills, window = kills+1, window*106/100
				default:
					t.Fatalf("round %d: %+v", round, r)
				}
				job.after(replyOf(cmd))
			}
		})
	}
}

// A limit on the size of a file fails a write as a full disk does. It rises until the work is done.
func TestSlowAFullDiskLosesNothing(t *testing.T) {
	for name, prepare := range jobs() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := newArchive(t)
			job := prepare(a)
			for round, blocks := 0, 0; ; round, blocks = round+1, blocks*3/2+1 {
				limit := fmt.Sprintf(`ulimit -f %d && exec trustbench --json "$@"`, blocks)
				cmd := a.process("sh", append([]string{"-c", limit, "sh"}, job.next(round)...)...)
				_ = cmd.Run() // the process state says how it ended
				r := replyOf(cmd)
				full := strings.Contains(r.text, "file too large") && !r.namesCheck()
				if r.code != 0 && !full || r.code == 0 && round == 0 {
					t.Fatalf("%d blocks: %+v", blocks, r)
				}
				if job.after(r); r.code == 0 {
					return
				}
			}
		})
	}
}
