//go:build linux

package cli_test

import (
	"fmt"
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

func TestSlowTwoCommandsAndAReaderShareAWorkspace(t *testing.T) {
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
