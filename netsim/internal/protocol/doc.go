// Package protocol is one node's part in an election. Start at [Node]: a state
// machine with no clock, goroutine or socket, which packages sim and tcp drive and
// package attacker makes lie.
//
// An epoch has these phases, each with a type of its own:
//
//   - In the [rounds], neighbours exchange reports and work out their figures.
//   - In the [candidacy], a node collects endorsements and claims the lead.
//   - In the [vote], the best claim spreads.
package protocol
