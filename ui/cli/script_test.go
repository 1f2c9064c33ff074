package cli_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/homework"
	"github.com/trustbench/trustbench/ui/cli"
)

func TestMain(m *testing.M) {
	homework.ChildMain()
	testscript.Main(m, map[string]func(){"trustbench": func() {
		window := func(_ context.Context, env *action.Env, file string) error {
			_, err := fmt.Fprintf(env.Out, "window on %q\n", file)
			return err
		}
		os.Exit(cli.Terminal{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, OpenWindow: window}.Main(os.Args[1:]))
	}})
}

// TestScripts runs each file of testdata as a shell-like script, with a
// workspace of its own. Beside testscript's own commands, a script has:
//
//	exits N ARG...    run trustbench with the arguments and require exit code N
//	json PATH VALUE   require a value, by gjson path, in the last standard output
//	[corpus]          a condition: the public test files are in $CORPUS
func TestScripts(t *testing.T) {
	corpus := os.Getenv("TRUSTBENCH_CORPUS")
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("TRUSTBENCH_WORKSPACE", filepath.Join(env.WorkDir, ".workspace"))
			env.Setenv("CORPUS", corpus)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "corpus" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return corpus != "", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "json": jsonValue},
	})
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	var exit interface{ ExitCode() int }
	if err := ts.Exec("trustbench", args[1:]...); errors.As(err, &exit) {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func jsonValue(ts *testscript.TestScript, negated bool, args []string) {
	out := ts.ReadFile("stdout")
	got := gjson.Get(out, args[0])
	if !gjson.Valid(out) || !got.Exists() {
		ts.Fatalf("standard output is not one JSON value with %s", args[0])
	}
	if same := got.String() == args[1] || got.Raw == args[1]; same == negated {
		ts.Fatalf("%s is %s", args[0], got.Raw)
	}
}
