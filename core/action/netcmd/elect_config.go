package netcmd

import (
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

func (c *Elect) config(g *topology.Graph) (config sim.Config, err error) {
	config = Trials{Rules: c.Rules, Tolerate: c.Tolerate, Loss: c.Loss, Seed: c.Seed}.config(c.Weights)
	if config.Attacks, err = parseEach(g, "--attack", c.Attack, parseAttack); err != nil {
		return config, err
	}
	if config.Kills, err = parseEach(g, "--kill", c.Kill, parseKill); err != nil {
		return config, err
	}
	config.Cuts, err = parseEach(g, "--cut", c.Cut, parseCut)
	return config, err
}

// parseEach parses the values of a repeated flag.
func parseEach[T any](g *topology.Graph, flag string, texts []string, parse func(*topology.Graph, string) (T, error)) ([]T, error) {
	var all []T
	for _, text := range texts {
		value, err := parse(g, text)
		if err != nil {
			return nil, fmt.Errorf("%s %s: %w", flag, text, err)
		}
		all = append(all, value)
	}
	return all, nil
}

// parseAttack splits text at its last =, since an id may hold one too.
func parseAttack(g *topology.Graph, text string) (a sim.Attack, err error) {
	i := strings.LastIndexByte(text, '=')
	if i < 0 {
		return a, fmt.Errorf("say which attack, as in %s=%s", text, attack.Inflate)
	}
	kind := text[i+1:]
	if strings.Contains(kind, "@") {
		if kind, a.At, err = cutTick(kind); err != nil {
			return a, err
		}
	}
	if a.Kind, err = attack.ParseKind(kind); err != nil {
		return a, err
	}
	a.Node, err = findNode(g, text[:i])
	return a, err
}

func parseKill(g *topology.Graph, text string) (sim.Kill, error) {
	id, at, err := cutTick(text)
	if err != nil {
		return sim.Kill{}, err
	}
	kill, err := findKill(g, id)
	kill.At = at
	return kill, err
}

func findKill(g *topology.Graph, id string) (sim.Kill, error) {
	node, err := findNode(g, id)
	return sim.Kill{Node: node}, err
}

func parseCut(g *topology.Graph, text string) (sim.Cut, error) {
	ends, at, err := cutTick(text)
	if err != nil {
		return sim.Cut{}, err
	}
	cut, err := findCut(g, ends)
	cut.At = at
	return cut, err
}

// findCut tries each comma, since an id may hold one too.
func findCut(g *topology.Graph, ends string) (sim.Cut, error) {
	var found []sim.Cut
	problem := errors.New("name both ends of the link, as in a,b")
	for i, r := range ends {
		if r != ',' {
			continue
		}
		a, errA := findNode(g, ends[:i])
		b, errB := findNode(g, ends[i+1:])
		switch {
		case errA != nil:
			problem = errA
		case errB != nil:
			problem = errB
		default:
			found = append(found, sim.Cut{A: a, B: b})
		}
	}
	switch len(found) {
	case 0:
		return sim.Cut{}, problem
	case 1:
		return found[0], nil
	default:
		return sim.Cut{}, errors.New("the ids hold commas, and this names more than one pair of nodes")
	}
}

// cutTick splits text at its last @, since an id may hold one too.
func cutTick(text string) (subject string, at election.Tick, err error) {
	i := strings.LastIndexByte(text, '@')
	if i < 0 {
		return "", 0, fmt.Errorf("say when, as in %s@100", text)
	}
	tick, err := strconv.ParseInt(text[i+1:], 10, 64)
	if at = election.Tick(tick); err != nil || at < 0 || at > sim.LatestTick {
		return "", 0, fmt.Errorf("the tick %q is not a whole number from 0 to %s", text[i+1:], view.Figure(sim.LatestTick))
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
