//go:build linux

package cli_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// edit gives each of count files a content, and a size, of this round's own.
func (a archive) edit(count, round int) {
	for i := range count {
		a.write(fmt.Sprintf("data/%d/%d", i%3, i), strings.Repeat(fmt.Sprintln("file", i), round+1))
	}
}

// Each workspace starts empty, so that kills also hit the making of the
// database and of the key.
func TestKillsLoseNothingThatWasReported(t *testing.T) {
	const files, workspaces, killsEach = 12, 10, 20
	random := rand.New(rand.NewPCG(4, 200))
	window := 20 * time.Millisecond // settles where one run in five outlives it
	for range workspaces {
		a := newArchive(t)
		var reported []dnaAnswer
		for round, kills := 0, 0; kills < killsEach; round++ {
			a.edit(files, round)
			cmd := a.command("record", "data")
			a.must(cmd.Start())
			timer := time.AfterFunc(window/4+time.Duration(random.Int64N(int64(window))), func() { _ = cmd.Process.Kill() })
			_ = cmd.Wait() // the process state says how it ended
			timer.Stop()
			if cmd.ProcessState.Exited() {
				reported, window = append(reported, a.answer(cmd, 0)), window*80/100
			} else {
				kills, window = kills+1, window*106/100
			}
			_, err := a.ledger().Folders(t.Context()) // checks every record and head
			a.must(err)
		}
		a.wantKept(append(reported, a.dna("record", "data"))...)
		a.wantIntact(files)
	}
}

// A limit on the size of a file fails a write as a full disk does.
func TestAFullDiskLosesNothing(t *testing.T) {
	limited := func(a archive, blocks int) {
		cmd := a.process("sh", "-c", fmt.Sprintf("ulimit -f %d && exec trustbench --json dna record data", blocks))
		_ = cmd.Run() // it must fail
		message := fmt.Sprint(cmd.Stderr)
		if cmd.ProcessState.ExitCode() != 2 || !strings.Contains(message, "file too large") || strings.Contains(message, "damaged") {
			t.Fatalf("%d blocks: %v: %s", blocks, cmd.ProcessState, message)
		}
	}
	a := newArchive(t)
	a.edit(5, 0)
	for _, blocks := range []int{0, 10, 40} {
		limited(a, blocks)
	}
	first := a.dna("record", "data")
	a.edit(1500, 1)
	for _, blocks := range []int{0, 20, 300, 1100} {
		limited(a, blocks)
		a.wantKept(first)
	}
	a.wantKept(first, a.dna("record", "data"))
	a.wantIntact(1500)
}

func TestTwoCommandsAndAReaderShareAWorkspace(t *testing.T) {
	const files, rounds = 300, 3
	a := newArchive(t)
	reader := a.ledger()
	for round := range rounds {
		a.edit(files, round)
		ended := make(chan *exec.Cmd, 2)
		for range cap(ended) {
			cmd := a.command("record", "data")
			a.must(cmd.Start())
			go func() { _ = cmd.Wait(); ended <- cmd }()
		}
		for len(ended) < cap(ended) {
			_, err := reader.Latest(t.Context(), a.path("data"))
			a.must(err)
			time.Sleep(time.Millisecond)
		}
		one, other := a.answer(<-ended, 0), a.answer(<-ended, 0)
		if signed := len(one.Recorded) + len(other.Recorded); signed != files {
			t.Fatalf("%d versions of %d changes", signed, files)
		}
		a.wantKept(one, other)
	}
	chain, err := reader.Log(t.Context(), a.path("data/0/0"))
	if a.must(err); len(chain.Versions) != rounds {
		t.Errorf("the reader sees %d versions", len(chain.Versions))
	}
	a.wantIntact(files)
}
