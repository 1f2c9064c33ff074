// Package harden proposes the links after which no single lost or captured node splits a network.
// Start at [Propose].
//
// A block is a largest set of nodes that no one node's loss splits, and two blocks meet in a cut vertex.
// An end is a block with one cut vertex; a block with none, or a lone node, counts as two. Every end needs a link,
// and a node whose loss leaves c pieces needs c-1 around it. Eswaran and Tarjan showed that the larger
// of these two counts, the bound, is also enough.
//
// A plan is made in four steps: join the network's parts, mend the cut vertices, shorten the links, and list them.
// Each step tries every pair on a small network, and only near pairs on a large one, so its time is near-linear.
package harden

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// Goal is what a plan keeps small.
type Goal string

// The goals.
const (
	ByCount  Goal = "count"  // the fewest links, and among such plans a short one
	ByLength Goal = "length" // a short total length, with as many links as that takes
)

// Options say which plan to make. The zero value asks for the fewest links that leave no cut vertex.
type Options struct {
	By        Goal
	Links     int             // the most to propose, or 0 for as many as it takes
	MaxLength topology.Length // of one link, or zero for any
}

// ErrNoPositions refuses [ByLength] and a longest link for a network in which no node has a position.
var ErrNoPositions = errors.New("no node has a position, so links have no length")

// A Plan is the links to add to a network.
type Plan struct {
	// Links lists those that join parts first, and then the one that lowers the exposure most.
	Links []Link
	// Bound is the fewest links that can leave the network in one part with no cut vertex.
	Bound         int
	Before, After Weakness
	// Hardened is the network with the links.
	Hardened *topology.Graph
}

// A Link is one to add.
type Link struct {
	A, B int32
	// Length is a [topology.Surface.Distance], or 0 if no node has a position.
	Length float64
	// Guessed says that an end has no position, and was put at the mean of its neighbours.
	Guessed bool
	// Exposure is the network's with this link and those before it, or [Unmeasured].
	Exposure int64
}

// Unmeasured is the exposure after a link that joins two of very many parts of a large network.
// Each such figure takes a search of the whole network.
const Unmeasured = -1

// Weakness is how much a network depends on single nodes.
type Weakness struct {
	Exposure    int64 // see [metrics.Exposure]
	CutVertices int
	Parts       int
}

// Sound reports whether the network is in one part, and stays so whichever node is lost.
func (w Weakness) Sound() bool { return w.CutVertices == 0 && w.Parts <= 1 }

// Propose makes a plan. The same network and options give the same plan.
func Propose(ctx context.Context, g *topology.Graph, o Options) (*Plan, error) {
	if err := o.check(g); err != nil {
		return nil, err
	}
	start := newForest(g)
	plan := &Plan{Bound: start.bound(), Before: start.weakness(), After: start.weakness(), Hardened: g}
	if plan.Before.Sound() {
		return plan, nil
	}
	by, most := cmp.Or(o.By, ByCount), cmp.Or(o.Links, math.MaxInt)
	p := &planner{ctx: ctx, graph: g, ruler: newRuler(g, o.MaxLength), forest: start, most: math.MaxInt}
	if by == ByCount && most < plan.Bound { // any other plan is made whole, and then cut short
		p.most = most
	}
	err := p.plan(by)
	if err != nil {
		return nil, err
	}
	if plan.Links, err = p.list(most); err != nil {
		return nil, err
	}
	if plan.Hardened, err = p.with(p.links); err != nil {
		return nil, err
	}
	plan.After = weaknessOf(plan.Hardened)
	return plan, nil
}

func (o Options) check(g *topology.Graph) error {
	switch {
	case o.By != "" && o.By != ByCount && o.By != ByLength:
		return fmt.Errorf("cannot harden by %q: choose %s or %s", o.By, ByCount, ByLength)
	case o.Links < 0:
		return fmt.Errorf("cannot propose %d links: give a number from 1", o.Links)
	case g.Len() > 0 && g.Placed() == 0 && (o.By == ByLength || o.MaxLength.Value > 0):
		return ErrNoPositions
	}
	return g.Surface().Check(o.MaxLength)
}

// weaknessOf measures g afresh, so that what a plan reports does not rest on the planner's own bookkeeping.
func weaknessOf(g *topology.Graph) (w Weakness) {
	w.Exposure, w.CutVertices = metrics.Exposure(g)
	for range g.Parts() {
		w.Parts++
	}
	return w
}
