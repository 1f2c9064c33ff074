package action

import (
	"fmt"

	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/scheduling/rules"
)

// Rules reads a queue's rules file. With no name, every request is of one class.
func (e *Env) Rules(name string) (*rules.Rules, error) {
	if name == "" {
		return rules.None(), nil
	}
	file, err := files.Open(e.Files, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	ruleSet, err := rules.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return ruleSet, nil
}
