// Package cli is the terminal front end: global flags, tables, progress and
// exit codes. Start at [Terminal.Main].
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/scenariocmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/core/workspace"
)

// The exit codes.
const (
	exitDone        = 0
	exitCheckFailed = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

// OpenWindow shows the window, on a file unless that is empty, until it is closed.
type OpenWindow func(ctx context.Context, env *action.Env, file string) error

// Terminal is where commands are typed and answered.
type Terminal struct {
	In         io.Reader
	Out, Err   io.Writer
	OpenWindow OpenWindow
}

type grammar struct {
	JSON      bool             `name:"json" help:"Print one JSON object instead of tables."`
	Report    string           `placeholder:"FILE.html" help:"Also write the result as one HTML page, for others to read."`
	Workspace string           `placeholder:"DIR" env:"TRUSTBENCH_WORKSPACE" help:"The folder that holds your ledger and keys."`
	Version   kong.VersionFlag `help:"Print the version."`

	kong.Plugins                      // the labs' commands, from command.GrammarFor
	Scenario     scenariocmd.Commands `cmd:"" help:"Run a lesson or a scenario file, and set and mark homework."`
	Open         open                 `cmd:"" help:"Open the window, as trustbench alone does, or open it on a file."`
	Completion   completion           `cmd:"" help:"Print the script that completes commands in bash, zsh or fish."`
	Complete     complete             `cmd:"" hidden:""`
	Manual       manual               `cmd:"" hidden:""`
	Window       window               `cmd:"" default:"1" hidden:""`
}

type open struct {
	File string `arg:"" optional:"" help:"A topology, folder, trace or scenario to show, or a lesson's name."`

	window OpenWindow
}

// window is open without its file. Were open the default command, a mistyped
// command would be taken for a file.
type window struct{ open open }

func (*window) Title() string { return "The window" }

func (w *window) Run(ctx context.Context, env *action.Env) (action.Result, error) {
	return w.open.Run(ctx, env)
}

func (*open) Title() string { return "The window" }

func (o *open) Run(ctx context.Context, env *action.Env) (action.Result, error) {
	return nil, o.window(ctx, env, o.File)
}

// Main runs one command line and returns its exit code.
func (t Terminal) Main(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once

	failed, err := t.run(ctx, args)
	switch {
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(t.Err, "trustbench: stopped")
		return exitInterrupted
	case err != nil:
		fmt.Fprintln(t.Err, "trustbench:", view.Printable(view.Explain(err, view.Terminal)))
		return exitBadInput
	case failed:
		return exitCheckFailed
	}
	return exitDone
}

func (t Terminal) run(ctx context.Context, args []string) (failed bool, err error) {
	opener := open{window: t.OpenWindow}
	line := grammar{Plugins: command.GrammarFor(args).Plugins, Open: opener, Window: window{opener}}
	parsed, err := t.parse(&line, args)
	if parsed == nil {
		return false, err
	}
	chosen, err := command.Selected(parsed)
	if err != nil {
		return false, err
	}
	page, err := newReportFile(line.Report, parsed.Selected(), chosen)
	if err != nil {
		return false, err
	}
	env, err := newEnv(line.Workspace)
	if err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, env.Close()) }()
	bar := newProgress(t.Err)
	env.Out, env.Log, env.Progress, env.Waiting = t.Out, t.Err, bar.report, t.announceWait(bar)
	env.Confirm = func(question string) bool { return t.confirm(ctx, bar, question) }
	env.Passphrase = func(isNew bool) (string, error) { return t.passphrase(ctx, bar, isNew) }

	if page != nil {
		if err := page.check(ctx, env); err != nil {
			return false, err
		}
	}

	outcome := command.Run(ctx, env, chosen)
	bar.clear()
	if outcome.Result == nil {
		return false, outcome.Err
	}
	var unwritten error
	if page != nil { // first, since a reader such as head may end the program while it prints
		unwritten = page.write(ctx, env, outcome)
	}
	v := outcome.Result.View()
	if line.JSON {
		err = action.WriteJSON(t.Out, outcome.Result)
	} else if err = printView(t.Out, v); err == nil && page != nil && unwritten == nil {
		_, err = fmt.Fprintf(t.Out, "\nThe report is in %s.\n", view.Printable(page.name))
	}
	return v.Failed, cmp.Or(unwritten, err)
}

// parse returns nothing and no error once it has printed help or the version.
func (t Terminal) parse(line *grammar, args []string) (*kong.Context, error) {
	answered := false
	parser, err := command.NewParser(line,
		kong.Description("A workbench for four mechanisms of trust in a network."),
		kong.Vars{"version": "Trustbench " + assets.Version},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true}),
		kong.Writers(t.Out, t.Err),
		kong.PostBuild(addForce),
		kong.Exit(func(int) { answered = true }),
	)
	if err != nil {
		return nil, err
	}
	parsed, err := parser.Parse(args)
	switch {
	case answered:
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("%w (see --help)", command.UsageError(err, args))
	}
	return parsed, nil
}

func newEnv(dir string) (env *action.Env, err error) {
	if dir == "" {
		if dir, err = workspace.DefaultDir(); err != nil {
			return nil, fmt.Errorf("%w; name a folder with --workspace", err)
		}
	}
	ws, err := workspace.At(dir)
	if err != nil {
		return nil, err
	}
	return action.NewEnv(ws), nil
}
