// Package election chooses a network's central node: one that is easy to reach
// and unlikely to be captured. It follows Monakhov, Telnyy and Monakhov (2016),
// who give the steps; the formulas and the hardened rules are this project's.
//
// There are two ways in. [Profiles] looks at a whole network and explains each
// node's role, score and rank. A [Node] knows only its neighbours and reaches
// the same figures, and then a leader, by exchanging messages. It is a state
// machine with no clock, goroutine or socket; package sim drives a network of them,
// and package attack makes some of them lie.
package election
