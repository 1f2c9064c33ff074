package netcmd

import (
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/sim"
)

// Trials is the part of a command that says how to hold its elections.
type Trials struct {
	Rules election.Rules `default:"hardened" help:"How much a node believes: hardened, paper or unchecked."`
	Conditions
}

// Conditions is all of [Trials] but the rules.
type Conditions struct {
	Tolerate int     `default:"1" help:"How many captured nodes the hardened rules withstand. A candidate needs one more neighbour than that."`
	Loss     float64 `placeholder:"P" help:"The chance, from 0 to 1, that a transmission is lost and has to be resent."`
	Seed     uint64  `default:"1" help:"Chooses all that is random."`
}

// Config describes an undisturbed run.
func (t Trials) Config(weights election.Weights) sim.Config {
	settings := election.Settings{Rules: t.Rules, Tolerate: t.Tolerate, Weights: weights}
	return sim.Config{Settings: settings, Loss: t.Loss, Seed: t.Seed}
}
