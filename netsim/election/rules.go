package election

import (
	"fmt"
	"strings"
)

// Rules say how much a node believes of what it is told.
type Rules uint8

// The three sets of rules. The zero value is the safe one.
const (
	// Hardened signs every report and has neighbours endorse every claim.
	Hardened Rules = iota
	// Paper recomputes a neighbour's figures from evidence that it takes on trust.
	Paper
	// Unchecked believes everything.
	Unchecked
)

func (r Rules) String() string {
	return [...]string{"hardened", "paper", "unchecked"}[r]
}

// MarshalText returns the name of the rules.
func (r Rules) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads "hardened", "paper" or "unchecked".
func (r *Rules) UnmarshalText(text []byte) error {
	for _, rules := range []Rules{Hardened, Paper, Unchecked} {
		if strings.EqualFold(string(text), rules.String()) {
			*r = rules
			return nil
		}
	}
	return fmt.Errorf("unknown rules %q: choose hardened, paper or unchecked", text)
}
