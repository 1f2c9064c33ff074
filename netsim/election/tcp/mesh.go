package tcp

import (
	"context"
	"fmt"
	"io"
	"net"

	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Sockets opens every listener and connection of a run.
type Sockets interface {
	Listen(ctx context.Context, network, address string) (net.Listener, error)
	Dial(ctx context.Context, network, address string) (net.Conn, error)
}

// maxNodes is the largest network that may be run over TCP.
const maxNodes = 1000

// spareFiles is left for whatever else the process has open.
const spareFiles = 64

// checkSize refuses a network that has too many nodes or needs too many sockets.
func checkSize(g *topology.Graph, fileLimit uint64) error {
	if g.Len() > maxNodes {
		return fmt.Errorf("an election over TCP takes at most %d nodes, and this network has %d: use the simulator",
			maxNodes, g.Len())
	}
	if needed := uint64(g.Len() + 2*g.Links() + spareFiles); needed > fileLimit {
		return fmt.Errorf("this election over TCP needs %d open files, and the limit is %d: "+
			"raise it (ulimit -n), or use the simulator", needed, fileLimit)
	}
	return nil
}

// mesh is the sockets of one epoch: a listener for each living node and a
// connection for each link.
type mesh struct {
	ends    [][]net.Conn // by node, then by port
	sockets []io.Closer
}

// connect opens the sockets. The caller closes the mesh, after an error too.
func (m *mesh) connect(ctx context.Context, sockets Sockets, g *topology.Graph, dead []bool) error {
	m.ends = make([][]net.Conn, g.Len())
	for id := range election.NodeID(g.Len()) {
		if dead[id] {
			continue
		}
		listener, err := sockets.Listen(ctx, "tcp", "127.0.0.1:0")
		if err != nil {
			return err
		}
		m.sockets = append(m.sockets, listener)
		// Taking links in this order fills each node's ports in ascending order.
		for _, caller := range g.Neighbours(id) {
			if caller > id {
				break
			}
			if err := m.join(ctx, sockets, listener, id, caller); err != nil {
				return err
			}
		}
	}
	return nil
}

// join connects a caller to a node's listener. Any program on the machine can
// reach that port, so a connection from another address is turned away.
func (m *mesh) join(ctx context.Context, sockets Sockets, listener net.Listener, id, caller election.NodeID) error {
	dialled, err := sockets.Dial(ctx, "tcp", listener.Addr().String())
	if err != nil {
		return err
	}
	m.keep(caller, dialled)
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	for {
		accepted, err := listener.Accept()
		if err != nil {
			return err
		}
		if accepted.RemoteAddr().String() == dialled.LocalAddr().String() {
			m.keep(id, accepted)
			return nil
		}
		_ = accepted.Close()
	}
}

func (m *mesh) keep(id election.NodeID, conn net.Conn) {
	m.ends[id] = append(m.ends[id], conn)
	m.sockets = append(m.sockets, conn)
}

func (m *mesh) close() {
	for _, socket := range m.sockets {
		_ = socket.Close() // whatever is still unsent is void
	}
}
