package tcp_test

import (
	"context"
	"fmt"
	"log"
	"net"

	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/election/tcp"
	"github.com/trustbench/trustbench/netsim/topology/generate"
)

// host opens this machine's sockets.
type host struct{}

func (host) Listen(ctx context.Context, network, address string) (net.Listener, error) {
	return new(net.ListenConfig).Listen(ctx, network, address)
}

func (host) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, network, address)
}

// The middle of a grid of three by three is elected over twelve connections.
func ExampleRun() {
	g, err := generate.Spec{Kind: generate.Grid, Nodes: 9}.Graph()
	if err != nil {
		log.Fatal(err)
	}
	e, err := tcp.Run(context.Background(), host{}, g, sim.DefaultConfig(), nil)
	if err != nil {
		log.Fatal(err)
	}
	vote := e.Outcome().Components[0]
	fmt.Println(g.Node(vote.Leader).ID, vote.Agreement)
	// Output: n5 1
}
