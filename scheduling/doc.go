// Package scheduling decides who is served when there are more requests than
// a server can take.
//
// It follows Zhao, Liu, Qiang and Lu, who give each waiting request a priority
// that weighs what it asks for, who asks, and how long it has waited: see
// [Weights]. Start with [Queue], which keeps requests in that order or in that
// of another [Policy]. A Queue owns no clock and no goroutine, so simulated and
// real time drive it alike: see packages sim and live. [Experiment] drives one
// through the paper's own experiment, a turn at a time. Packages compare and
// plan repeat simulations to choose a policy and a number of workers.
package scheduling
