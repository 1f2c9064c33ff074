// Package command turns a command line into an action with [Parse], and an action into
// its line with [Format]. [Run] runs an action of any type.
package command

import (
	"context"
	"errors"
	"io"
	"reflect"

	"github.com/alecthomas/kong"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
)

// Outcome is an action and what came of it.
type Outcome struct {
	Action action.Action // nil if a line did not parse
	Result action.Result // nil if Err is not
	Err    error
}

// Run runs an action in env.
func Run(ctx context.Context, env *action.Env, a action.Action) Outcome {
	// Each action's Run has its own result type, so no one interface can name it.
	arguments := []reflect.Value{reflect.ValueOf(ctx), reflect.ValueOf(env.WithContext(ctx))}
	returned := reflect.ValueOf(a).MethodByName("Run").Call(arguments)
	if err, failed := reflect.TypeAssert[error](returned[1]); failed {
		if errors.Is(err, files.ErrTaken) {
			err = view.Remedy{Goal: "replace it", Flag: "give --force"}.For(err)
		}
		return Outcome{Action: a, Err: action.WithDamageRemedy(err)}
	}
	result, _ := reflect.TypeAssert[action.Result](returned[0])
	return Outcome{Action: a, Result: result}
}

// Parse returns the action that args name. It reads no file and no environment
// variable, and prints nothing.
func Parse(args []string) (action.Action, error) {
	parser, err := NewParser(GrammarFor(args), kong.NoDefaultHelp(), kong.Writers(io.Discard, io.Discard))
	if err != nil {
		return nil, err
	}
	parsed, err := parser.Parse(args)
	if err != nil {
		return nil, UsageError(err, args)
	}
	return Selected(parsed)
}

// NewParser returns a parser for a [Tree] or a [Grammar], or for a struct that embeds
// one and adds commands and flags of its own.
func NewParser[G any](grammar *G, options ...kong.Option) (*kong.Kong, error) {
	return kong.New(grammar, append([]kong.Option{
		kong.Name("trustbench"),
		kong.WithHyphenPrefixedParameters(true), // as in --skew -5s
		kong.KindMapper(reflect.String, kong.MapperFunc(keepBytes)),
		kong.KindMapper(reflect.Int, kong.MapperFunc(decimal)),
		kong.KindMapper(reflect.Int32, kong.MapperFunc(decimal)),
		kong.KindMapper(reflect.Int64, kong.MapperFunc(decimal)),
		kong.KindMapper(reflect.Uint64, kong.MapperFunc(decimal)),
	}, options...)...)
}

// Selected returns the action that a parsed line names.
func Selected(parsed *kong.Context) (action.Action, error) {
	if node := parsed.Selected(); node != nil {
		if chosen, ok := node.Target.Addr().Interface().(action.Action); ok {
			return chosen, nil
		}
	}
	return nil, errors.New("no command was given")
}
