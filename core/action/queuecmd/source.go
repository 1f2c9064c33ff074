package queuecmd

import (
	"context"
	"errors"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
)

// SourceFlags say which load to compare policies or plan workers for.
type SourceFlags struct {
	Traces []string `arg:"" optional:"" name:"trace" sep:"none" path:"in" help:"Logs or tables, as for replay. Without one, give --class."`
	TraceFlags
	ClassFlags
	ServiceFlag
}

// subject names the load in a title.
func (f SourceFlags) subject() string {
	if len(f.Traces) == 0 {
		return "a synthetic load"
	}
	return TraceName(f.Traces)
}

func (f SourceFlags) open(ctx context.Context, env *action.Env) (Load, error) {
	switch {
	case len(f.Traces) > 0 && len(f.Class) > 0:
		return Load{}, errors.New("give a trace or --class, not both; a trace takes its classes from --rules")
	case len(f.Traces) > 0 && f.weighsTwoLevels():
		return Load{}, errors.New("--content-weight and --session-weight are for --class; " +
			"a trace takes its weights from --rules")
	case len(f.Traces) > 0 && f.changed():
		return Load{}, errors.New("--duration, --level-weight and --wait-weight are for --class; " +
			"a trace runs whole, and takes its weights from --rules")
	case len(f.Traces) > 0:
		return f.read(ctx, env, f.Traces, f.Service)
	case f.TraceFlags != TraceFlags{Speed: 1}:
		return Load{}, errors.New("--rules, --columns, --service-column, --from, --to and --speed need a trace")
	case len(f.Class) == 0:
		return Load{}, view.Remedy{
			Goal: "make one", Flag: "name a trace, or give --class NAME:LEVEL:RATE, such as --class high:1:60,",
			Control: "open a trace",
		}.For(errNoLoad)
	}
	return f.load(f.Service)
}

// changed reports whether a flag beside --class is not at its default.
func (f ClassFlags) changed() bool {
	paper := scheduling.PaperSetup()
	return f.Duration != paper.Duration || f.LevelWeight != paper.LevelWeight || f.WaitWeight != paper.WaitWeight
}
