// Package netcmd holds the actions of the Network lab. Start at [Commands].
package netcmd

// Commands are the subcommands of net.
type Commands struct {
	Info     Info     `cmd:"" help:"Measure a network and, with --profile, each of its nodes."`
	Elect    Elect    `cmd:"" help:"Have the nodes elect a leader by exchanging messages."`
	Compare  Compare  `cmd:"" help:"Hold the same election under the three sets of rules, or in two designs."`
	Convert  Convert  `cmd:"" help:"Write a network in another format, or as a picture."`
	Generate Generate `cmd:"" help:"Make a network of a given kind and size."`
	Rank     Rank     `cmd:"" help:"List the nodes and links to protect, and try each node as the attacker."`
	Harden   Harden   `cmd:"" help:"Propose the links after which no single node's loss splits the network."`
	Sweep    Sweep    `cmd:"" help:"Measure how time and messages grow with the network, as the paper does."`
}
