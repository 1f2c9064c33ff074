package httpcmd

import (
	"fmt"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/gateway"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/scheduling/live"
)

func (s *Serve) queue(env *action.Env) (*gateway.Queue, error) {
	config := live.Config{
		Config:  scheduling.Config{Policy: s.Policy, Capacity: s.Capacity, Timeout: s.Timeout},
		Workers: s.Workers,
	}
	if err := config.Validate(); err != nil {
		return nil, fmt.Errorf("--%w", err) // it begins with the setting's name, which is the flag's
	}
	r, err := env.Rules(s.Rules)
	if err != nil {
		return nil, err
	}
	if columns := r.Columns(); len(columns) > 0 {
		return nil, fmt.Errorf("%s: a rule looks at the column %q, but only a trace has columns", s.Rules, columns[0])
	}
	return gateway.NewQueue(config, r)
}
