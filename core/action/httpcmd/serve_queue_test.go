package httpcmd

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/alecthomas/kong"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
)

func TestServeFlagsReachTheScheduler(t *testing.T) {
	file := filepath.Join(t.TempDir(), "rules.toml")
	if err := os.WriteFile(file, []byte("[weights]\nwait = 1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	set := live.Config{Workers: 2_000_000, Config: scheduling.Config{
		Policy: scheduling.FIFO, Weights: scheduling.Weights{Content: 0.3, Session: 0.3, Wait: 1},
		Capacity: 3, Timeout: 4 * time.Second,
	}}
	for want, flags := range map[*live.Config][]string{
		new(live.DefaultConfig()): nil,
		&set: {
			"--rules", file, "--policy=fifo", "--workers=2000000", "--capacity=3", "--timeout=4s",
		},
	} {
		var serve Serve
		if _, err := kong.Must(&serve).Parse(flags); err != nil {
			t.Fatal(err)
		}
		queue, err := serve.queue(&action.Env{Files: files.Host{}})
		if err != nil {
			t.Fatal(err)
		}
		if got := queue.Scheduler().Config(); !reflect.DeepEqual(got, *want) {
			t.Errorf("%q gave %+v, want %+v", flags, got, want)
		}
	}
}
