// Package protocol is one node's part in an election. Start at [Node]: a state
// machine with no clock, goroutine or socket, which packages sim and tcp drive and
// package attacker makes lie.
//
// An epoch has these phases, each with a type of its own:
//
//   - In the [rounds], neighbours exchange reports and work out their figures.
//   - In the [candidacy], a node collects endorsements and claims the lead.
//   - In the [vote], the best claim spreads. Its candidate is the officer.
//
// The hardened rules go on. What follows belongs to one claim, and a better one voids it:
//
//   - In the [gathering], each node's record climbs the tree along which the claim spread.
//   - In the [recall], which few epochs need, the records that were left out are flooded.
//   - The officer's [office] puts them together as a map, and chooses the leader.
//   - In the [succession], that choice spreads.
package protocol
