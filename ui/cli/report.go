package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/scenariocmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/report"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
)

// forceHelp describes the --force of the commands that have none of their own.
const forceHelp = "Replace the report if it exists."

// addForce gives --force to every command with a result. A global flag would clash with the commands' own.
func addForce(parser *kong.Kong) error {
	holder, err := kong.New(new(struct{ Force bool }), kong.NoDefaultHelp())
	if err != nil {
		return err
	}
	force := holder.Model.Flags[0]
	force.Help = forceHelp
	for _, node := range parser.Model.Leaves(false) {
		if hasResult(node) && forceOf(node) == nil {
			node.Flags = append(node.Flags, force)
		}
	}
	return nil
}

// hasResult is false for the commands that belong to no group, such as serve and open.
func hasResult(node *kong.Node) bool { return node.Depth() > 0 }

func forceOf(node *kong.Node) *kong.Flag {
	if i := slices.IndexFunc(node.Flags, func(f *kong.Flag) bool { return f.Name == "force" }); i >= 0 {
		return node.Flags[i]
	}
	return nil
}

// reportFile is where --report is to write a command's result.
type reportFile struct {
	name  string
	force *kong.Flag
	line  command.Line // unmasked
}

// newReportFile returns nil if there is no report to write, or if the command writes its own.
func newReportFile(name string, node *kong.Node, chosen action.Action) (*reportFile, error) {
	if name == "" {
		return nil, nil
	}
	if !hasResult(node) {
		return nil, fmt.Errorf("--report: %s has no result to report", node.Name)
	}
	file := &reportFile{name: name, force: forceOf(node), line: command.Line{Command: node.Path()}}
	switch chosen := chosen.(type) {
	case *scenariocmd.Run:
		chosen.Report = name
		return nil, nil
	case *scenariocmd.List: // which is not in the labs' tree, and has no fields
	default:
		file.line = command.LineOf(chosen)
	}
	return file, nil
}

// check refuses a report that could not be written, so that the command does not run in vain.
func (f *reportFile) check(ctx context.Context, env *action.Env) error {
	path, err := env.Files.Resolve(f.name)
	if err != nil {
		return err
	}
	for _, field := range f.line.Fields {
		if field.Path == command.NoPath {
			continue
		}
		if used, err := env.Files.Resolve(field.Value); err == nil && used == path {
			return fmt.Errorf("%s: the command itself uses this file; choose another name for the report", f.name)
		}
	}
	// The trial ends before the command starts, since that may look at the report's folder.
	trial := errors.New("only a trial")
	if err := f.save(ctx, env, func(io.Writer) error { return trial }); !errors.Is(err, trial) {
		return err
	}
	return nil
}

func (f *reportFile) write(ctx context.Context, env *action.Env, o command.Outcome) error {
	line := f.line
	if len(line.Fields) > 0 { // else there is nothing to mask
		line = o.Masked()
	}
	page := report.OfView(o.Action.Title(), line, o.MaskedView())
	return f.save(ctx, env, func(w io.Writer) error { return page.WriteHTML(ctx, w) })
}

func (f *reportFile) save(ctx context.Context, env *action.Env, write func(io.Writer) error) error {
	err := files.Save(env.WithContext(ctx).Files, f.name, files.SaveOptions{Overwrite: f.force.Target.Bool()}, write)
	if !errors.Is(err, files.ErrTaken) {
		return err
	}
	// A command's own --force may do much more, as restore's does, so it is not advised.
	if f.force.Help != forceHelp {
		return fmt.Errorf("%w; choose another name for the report", err)
	}
	return view.Remedy{Goal: "replace it", Flag: "give --force"}.For(err)
}
