// Package election chooses a network's central node: one that is easy to reach
// and unlikely to be captured. It follows Monakhov, Telnyy and Monakhov (2016),
// who give the steps; the formulas and the hardened rules are this project's.
//
// This package has the [Settings], the formulas and the [Outcome]. Start at
// [Profiles], which looks at a whole network and explains each node's role, score
// and rank. In packages sim and tcp each node knows only its neighbours, and reaches
// the same figures, and then a leader, by exchanging messages.
package election
