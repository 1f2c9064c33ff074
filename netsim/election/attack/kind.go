// Package attack names the ways in which a captured node can misbehave, to show what
// each set of rules withstands. Start at [Kind], and give one to a node in a sim.Config.
package attack

import (
	"fmt"
	"strings"
)

// Kind is a way to misbehave.
type Kind uint8

// The attacks on the vote, those on the hand-over, and a random mix.
const (
	FalseRole Kind = iota
	InventNeighbours
	Inflate
	Alter
	Phantom
	Equivocate
	Stall
	Late
	Drop
	Crash
	HideLinks

	Censor
	HoldBack
	Lure
	SilentOfficer
	HandOverTwice
	NameAccomplice

	Mixed
)

// OnRounds reports whether the attack is on the rounds alone, which come before the vote.
func (k Kind) OnRounds() bool { return k == FalseRole || k == InventNeighbours || k == HideLinks }

// Reopens reports whether the attack can upset an election that is over, by sending something new.
func (k Kind) Reopens() bool { return k >= Inflate && k <= Stall || k == HandOverTwice || k == Mixed }

// OnHandOver reports whether the attack is on the hand-over alone, which only the hardened rules have.
func (k Kind) OnHandOver() bool { return k >= Censor && k < Mixed }

// AsOfficer reports whether only the winner of the vote can make the attack.
func (k Kind) AsOfficer() bool { return k >= SilentOfficer && k < Mixed }

// Kinds lists every attack, with Mixed last.
func Kinds() []Kind {
	kinds := make([]Kind, Mixed+1)
	for i := range kinds {
		kinds[i] = Kind(i)
	}
	return kinds
}

func (k Kind) words() (name, summary string) {
	entry := [...][2]string{
		FalseRole:        {"false-role", "Reports a better role and centrality than it has, and changes nothing else."},
		InventNeighbours: {"invent-neighbours", "Makes up neighbours, and their reports, to look central."},
		Inflate:          {"inflate", "Claims full trust and resources."},
		Alter:            {"alter", "Rewrites the claims that it relays in its own favour."},
		Phantom:          {"phantom", "Recommends a node that does not exist."},
		Equivocate:       {"equivocate", "Tells different neighbours different things."},
		Stall:            {"stall", "Releases a slightly better claim whenever the vote settles."},
		Late:             {"late", "Holds its claim back until the others have settled."},
		Drop:             {"drop", "Takes part in the rounds, but relays no claim."},
		Crash:            {"crash", "Falls silent altogether."},
		HideLinks:        {"hide-links", "Leaves out real neighbours, to pass for a core node."},
		Censor:           {"censor", "Passes on no record but its own, to keep nodes off the officer's map."},
		HoldBack:         {"hold-back", "Never sends its bundle, so that its parent has to wait."},
		Lure:             {"lure", "Lies about its depth, so that its children's bundles come too early or too late."},
		SilentOfficer:    {"silent-officer", "Never hands over, if it wins the vote."},
		HandOverTwice:    {"hand-over-twice", "Names different leaders to different neighbours, if it wins the vote."},
		NameAccomplice:   {"name-accomplice", "Hands over to another captured node, or else to itself, if it wins."},
		Mixed:            {"mixed", "Combines the other attacks at random, afresh in each epoch."},
	}[k]
	return entry[0], entry[1]
}

func (k Kind) String() string {
	name, _ := k.words()
	return name
}

// Summary says in one sentence what the attacker does.
func (k Kind) Summary() string {
	_, summary := k.words()
	return summary
}

// MarshalText returns the name of the attack.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads the name of an attack, such as "false-role".
func (k *Kind) UnmarshalText(text []byte) error {
	var names []string
	for _, kind := range Kinds() {
		if strings.EqualFold(strings.TrimSpace(string(text)), kind.String()) {
			*k = kind
			return nil
		}
		names = append(names, kind.String())
	}
	return fmt.Errorf("unknown attack %q: choose from %s", text, strings.Join(names, ", "))
}
