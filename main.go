// Trustbench is a workbench for four mechanisms of trust in a network. With no
// arguments it opens its window; otherwise it runs a command.
package main

import (
	"os"

	"github.com/trustbench/trustbench/core/homework"
	"github.com/trustbench/trustbench/ui/cli"
)

func main() {
	homework.ChildMain()
	keepHeapFloor()
	terminal := cli.Terminal{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, OpenWindow: openWindow}
	os.Exit(terminal.Main(os.Args[1:]))
}
