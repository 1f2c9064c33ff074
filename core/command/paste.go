package command

import "github.com/trustbench/trustbench/core/action"

// Pasteable returns the masked line for a terminal. One that does not work alone
// there comes after a comment that says what it needs.
func (o Outcome) Pasteable() string {
	line := o.Masked().String()
	if needs := o.Needs(); needs != "" {
		return "# " + needs + "\n" + line
	}
	return line
}

// Needs says what else the line needs in a terminal, or nothing if it works alone.
func (o Outcome) Needs() string {
	if dependent, ok := o.Result.(action.Dependent); ok {
		return dependent.Needs()
	}
	return ""
}
