//go:build linux

package cli_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/trustbench/trustbench/core/workspace"
	"github.com/trustbench/trustbench/provenance"
)

// An archive is a real folder, "data", and a workspace beside it, on which the
// dna commands run as processes of their own.
type archive struct {
	*testing.T
	dir string
}

// dnaAnswer is what record and verify print.
type dnaAnswer struct {
	Recorded []struct{ Path, CVersion, MVersion, DNA string }
	Problems []struct{ Path, Kind string }
	Intact   int
	OK       bool
}

func newArchive(t *testing.T) archive { return archive{t, t.TempDir()} }

func (a archive) must(err error) {
	a.Helper()
	if err != nil {
		a.Fatal(err)
	}
}

func (a archive) path(name string) string { return filepath.Join(a.dir, name) }

func (a archive) write(name, content string) {
	a.must(os.MkdirAll(filepath.Dir(a.path(name)), 0o755))
	a.must(os.WriteFile(a.path(name), []byte(content), 0o644))
}

func (a archive) process(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(a.Context(), program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = a.dir, new(bytes.Buffer), new(bytes.Buffer)
	cmd.Env = append(os.Environ(), "TRUSTBENCH_WORKSPACE="+a.path("workspace"), "GORACE=atexit_sleep_ms=0")
	return cmd
}

func (a archive) command(args ...string) *exec.Cmd {
	return a.process("trustbench", append([]string{"--json", "dna"}, args...)...)
}

// answer reads what an ended command printed, and requires its exit code.
func (a archive) answer(cmd *exec.Cmd, code int) (answer dnaAnswer) {
	a.Helper()
	if got := cmd.ProcessState.ExitCode(); got != code {
		a.Fatalf("%q: exit code %d, want %d\n%.2000s%s", cmd.Args, got, code, cmd.Stdout, cmd.Stderr)
	}
	a.must(json.Unmarshal(cmd.Stdout.(*bytes.Buffer).Bytes(), &answer))
	return answer
}

func (a archive) run(cmd *exec.Cmd, code int) dnaAnswer {
	a.Helper()
	a.must(cmd.Start())
	_ = cmd.Wait() // the exit code says it all
	return a.answer(cmd, code)
}

func (a archive) dna(args ...string) dnaAnswer {
	a.Helper()
	return a.run(a.command(args...), 0)
}

func (a archive) wantIntact(count int) {
	a.Helper()
	if got := a.dna("verify", "data"); !got.OK || got.Intact != count {
		a.Fatalf("%+v, want %d intact", got, count)
	}
}

// wantProblems compares problems, each written as "name kind".
func (a archive) wantProblems(answer dnaAnswer, want ...string) {
	a.Helper()
	var got []string
	for _, p := range answer.Problems {
		got = append(got, filepath.Base(p.Path)+" "+p.Kind)
	}
	if !slices.Equal(got, want) {
		a.Fatalf("problems %q, want %q", got, want)
	}
}

// ledger opens the workspace in this process, as the window does.
func (a archive) ledger() *provenance.Ledger {
	ws, err := workspace.At(a.path("workspace"))
	a.must(err)
	return provenance.Open(ws.Ledger())
}

// wantKept requires that every version that was reported is in the log.
func (a archive) wantKept(answers ...dnaAnswer) {
	a.Helper()
	ledger := a.ledger()
	for _, answer := range answers {
		for _, step := range answer.Recorded {
			chain, err := ledger.Log(a.Context(), step.Path)
			a.must(err)
			if n := len(step.CVersion); n > len(chain.Versions) || chain.Versions[n-1].DNA() != step.DNA {
				a.Fatalf("%+v was reported and is lost", step)
			}
		}
	}
}
