// Package netsim is the Network lab: it elects the central node of a radio
// network, after Monakhov, Telnyy and Monakhov (2016).
//
// The code is in its subpackages. Start at topology, which holds the network.
// Below it, format reads and writes files, metrics measures a network and
// layout gives its nodes positions. Package election runs the vote, draw
// paints it, and films shows it to a class.
package netsim
