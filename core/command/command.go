// Package command turns a command line into an action, for the terminal, a
// scenario's step and a tab's form alike. Start at [Run].
package command

import (
	"context"
	"errors"
	"io"
	"reflect"

	"github.com/alecthomas/kong"

	"github.com/trustbench/trustbench/core/action"
)

// Outcome is a command line and what came of it.
type Outcome struct {
	Args   []string
	Action action.Action // a pointer to the parsed struct; nil if Args did not parse
	Result action.Result // nil if Err is not
	Err    error
}

// Run parses args and runs the action in env.
func Run(ctx context.Context, env *action.Env, args []string) Outcome {
	o := Outcome{Args: args}
	if o.Action, o.Err = Parse(args); o.Err != nil {
		return o
	}
	if o.Result, o.Err = o.Action.Run(ctx, env.WithContext(ctx)); o.Err != nil {
		o.Result = nil
	}
	return o
}

// Parse returns the action that args name. It reads no file and no environment
// variable, and prints nothing.
func Parse(args []string) (action.Action, error) {
	parsed, err := parse(args)
	if err != nil {
		return nil, err
	}
	return Selected(parsed)
}

func parse(args []string) (*kong.Context, error) {
	parser, err := NewParser(new(Tree), kong.NoDefaultHelp(), kong.Writers(io.Discard, io.Discard))
	if err != nil {
		return nil, err
	}
	parsed, err := parser.Parse(args)
	if err != nil {
		return nil, UsageError(err, args)
	}
	return parsed, nil
}

// NewParser returns a parser for a [Tree], or for a struct that embeds one and
// adds commands and flags of its own.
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
