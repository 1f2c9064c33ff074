package queuecmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/files"
)

func TestCancellingEndsAWaitOnAPipe(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only on Linux does closing a pipe that was opened by name end a read of it")
	}
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	defer w.Close()
	if _, err := w.WriteString("time,n\n1,1\n"); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	// The first read has been made, and the next will wait for a writer that says no more.
	env := &action.Env{Files: files.Host{}, Progress: func(string, int64, int64) { time.AfterFunc(50*time.Millisecond, cancel) }}
	replay := parseAction(t, "replay", fmt.Sprintf("/proc/self/fd/%d", r.Fd()), "--service=exp:1ms")
	if _, err := replay.(*Replay).Run(ctx, env); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it cancelled", err)
	}
}
