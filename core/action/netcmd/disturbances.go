package netcmd

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology"
)

// Disturbances is the part of a command that says what befalls an election. Nodes are named by id.
type Disturbances struct {
	Attack []Capture `sep:"none" placeholder:"NODE=KIND[@TICK]" help:"Capture a node, from the start or at a tick: false-role, invent-neighbours, inflate, alter, phantom, equivocate, stall, late, drop, crash, hide-links, censor, hold-back, lure, silent-officer, hand-over-twice, name-accomplice or mixed. May be repeated."`
	Kill   []Kill    `sep:"none" placeholder:"NODE@TICK" help:"Kill a node at a tick, which starts a new election. May be repeated."`
	Cut    []Cut     `sep:"none" placeholder:"A,B@TICK" help:"Cut a link at a tick, which starts a new election. May be repeated."`
}

// addTo returns config with the disturbances, under the numbers that their nodes have in g.
func (d Disturbances) addTo(config sim.Config, g *topology.Graph) (sim.Config, error) {
	for _, c := range d.Attack {
		node, err := findNode(g, c.Node)
		if err != nil {
			return config, fmt.Errorf("cannot capture %s: %w", c.Node, err)
		}
		config.Attacks = append(config.Attacks, sim.Attack{Node: node, Kind: c.Kind, At: c.At})
	}
	for _, k := range d.Kill {
		node, err := findNode(g, k.Node)
		if err != nil {
			return config, fmt.Errorf("cannot kill %s: %w", k.Node, err)
		}
		config.Kills = append(config.Kills, sim.Kill{Node: node, At: k.At})
	}
	for _, c := range d.Cut {
		a, b, err := c.Link.find(g)
		if err != nil {
			return config, fmt.Errorf("cannot cut %s: %w", c.Link, err)
		}
		config.Cuts = append(config.Cuts, sim.Cut{A: a, B: b, At: c.At})
	}
	return config, config.Check(g)
}

// A Capture makes a node an attacker. Its text is r1=alter, or r1=alter@20 for one in mid-run.
type Capture struct {
	Node string
	Kind attack.Kind
	At   election.Tick
}

// MarshalText implements [encoding.TextMarshaler].
func (c Capture) MarshalText() ([]byte, error) {
	if c.At == 0 {
		return fmt.Appendf(nil, "%s=%s", c.Node, c.Kind), nil
	}
	return fmt.Appendf(nil, "%s=%s@%d", c.Node, c.Kind, c.At), nil
}

// UnmarshalText splits the text at its last =, since an id may hold one too.
func (c *Capture) UnmarshalText(text []byte) (err error) {
	i := bytes.LastIndexByte(text, '=')
	if i < 0 {
		return fmt.Errorf("say which attack, as in %s=%s", text, attack.Inflate)
	}
	kind := string(text[i+1:])
	*c = Capture{Node: string(text[:i])}
	if strings.Contains(kind, "@") {
		if kind, c.At, err = cutTick(kind); err != nil {
			return err
		}
	}
	return c.Kind.UnmarshalText([]byte(kind))
}

// A Kill takes a node out. Its text is r1@200.
type Kill struct {
	Node string
	At   election.Tick
}

// MarshalText implements [encoding.TextMarshaler].
func (k Kill) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%s@%d", k.Node, k.At), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (k *Kill) UnmarshalText(text []byte) (err error) {
	k.Node, k.At, err = cutTick(string(text))
	return err
}

// A Cut takes a link out. Its text is r1,b1@200.
type Cut struct {
	Link Link
	At   election.Tick
}

// MarshalText implements [encoding.TextMarshaler].
func (c Cut) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%s@%d", c.Link, c.At), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *Cut) UnmarshalText(text []byte) error {
	ends, at, err := cutTick(string(text))
	if err != nil {
		return err
	}
	c.At = at
	return c.Link.UnmarshalText([]byte(ends))
}

// A Link is named by its ends. Its text is r1,b1.
type Link struct{ A, B string }

func (l Link) String() string { return l.A + "," + l.B }

// MarshalText implements [encoding.TextMarshaler].
func (l Link) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText splits the text at its first comma. If an id holds one too, only the network can say which is meant.
func (l *Link) UnmarshalText(text []byte) error {
	var both bool
	if l.A, l.B, both = strings.Cut(string(text), ","); !both {
		return errors.New("name both ends of the link, as in a,b")
	}
	return nil
}

// find tries each comma, so that a link means the same whether it was typed or clicked.
func (l Link) find(g *topology.Graph) (a, b election.NodeID, problem error) {
	ends, found := l.String(), 0
	for i, r := range ends {
		if r != ',' {
			continue
		}
		first, errA := findNode(g, ends[:i])
		second, errB := findNode(g, ends[i+1:])
		if problem = cmp.Or(errA, errB); problem == nil {
			a, b = first, second
			found++
		}
	}
	switch found {
	case 0:
		return 0, 0, problem
	case 1:
		return a, b, nil
	}
	return 0, 0, errors.New("the ids hold commas, and this names more than one pair of nodes")
}

// cutTick splits text at its last @, since an id may hold one too.
func cutTick(text string) (subject string, at election.Tick, err error) {
	i := strings.LastIndexByte(text, '@')
	if i < 0 {
		return "", 0, fmt.Errorf("say when, as in %s@100", text)
	}
	tick, err := strconv.ParseInt(text[i+1:], 10, 64)
	if at = election.Tick(tick); err != nil || at < 0 || at > sim.LatestTick {
		return "", 0, fmt.Errorf("the tick %q is not a whole number from 0 to %s",
			text[i+1:], view.Figure(sim.LatestTick))
	}
	return text[:i], at, nil
}

func findNode(g *topology.Graph, id string) (election.NodeID, error) {
	if i, ok := g.Index(id); ok {
		return i, nil
	}
	for i := range election.NodeID(g.Len()) {
		if node := g.Node(i); node.Name() == id {
			return 0, fmt.Errorf("%q is a label; name the node by its id, %q", id, node.ID)
		}
	}
	return 0, fmt.Errorf("the network has no node %q", id)
}
