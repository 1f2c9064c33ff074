package httpcmd

import (
	"errors"
	"fmt"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
	"github.com/trustbench/trustbench/scheduling/rules"
)

func (s *Serve) queue(env *action.Env) (*gateway.Queue, error) {
	r, err := s.rules(env)
	if err != nil {
		return nil, err
	}
	queue, err := gateway.NewQueue(live.Config{
		Config:  scheduling.Config{Policy: s.Policy, Capacity: s.Capacity, Timeout: s.Timeout},
		Workers: s.Workers,
	}, r)
	if err != nil {
		return nil, fmt.Errorf("--%w", err) // it begins with the setting's name, which is the flag's
	}
	return queue, nil
}

func (s *Serve) rules(env *action.Env) (*rules.Rules, error) {
	r, err := env.Rules(s.Rules)
	if fault, ok := errors.AsType[*rules.Error](err); ok && fault.Syntax {
		// This goes to a log, and the parser would quote a cookie or a token that lacks its quotes.
		return nil, fmt.Errorf("%s: line %d: the rules are not valid TOML", s.Rules, fault.Line)
	} else if err != nil {
		return nil, err
	}
	if columns := r.Columns(); len(columns) > 0 {
		return nil, fmt.Errorf("%s: a rule looks at the column %q, but only a trace has columns", s.Rules, columns[0])
	}
	return r, nil
}
