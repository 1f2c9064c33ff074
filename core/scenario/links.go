package scenario

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/format"
)

// networked is an action that works on a network.
type networked interface{ Network() *netcmd.Source }

// networkParams names the parameters that say where a network is and how its file is read.
func networkParams() []string { return []string{"file", "columns", "exact-ids"} }

// addedLinks returns the links that an attempt adds to the task's network, and refuses any other change to it.
func (l *lock) addedLinks(ctx context.Context, task, attempt *Scratch, a action.Action) ([][2]string, error) {
	if !l.links {
		return nil, nil
	}
	if err := refuseKeyAsData(attempt.Env.Files, command.LineOf(a)); err != nil { // a refusal below names nodes
		return nil, err
	}
	source := *a.(networked).Network()
	now, err := source.Load(ctx, attempt.Env)
	if err != nil {
		return nil, err
	}
	// The attempt's ratings and radius have passed the lock already, so both networks get them.
	start := l.start.(networked).Network()
	source.File, source.Columns, source.ExactIDs = start.File, start.Columns, start.ExactIDs
	was, err := source.Load(ctx, task.Env)
	if err != nil {
		return nil, err
	}
	if change := beyondLinks(was, now); change != "" {
		return nil, l.refuse("%s", change)
	}
	var added [][2]string
	for i, j := range now.AllLinks() {
		ends := [2]string{now.Node(i).ID, now.Node(j).ID}
		from, _ := was.Index(ends[0]) // both networks have the same nodes
		if to, _ := was.Index(ends[1]); !was.Linked(from, to) {
			added = append(added, ends)
		}
	}
	return added, nil
}

// beyondLinks names a way in which a network has changed, other than by more links. A node
// that had no position may be given one, as drawing on it does.
func beyondLinks(was, now *topology.Graph) string {
	for i := range int32(now.Len()) { //nolint:gosec // nodes are numbered by int32
		if _, found := was.Index(now.Node(i).ID); !found {
			return fmt.Sprintf("adding the node %.60s", now.Node(i).ID)
		}
	}
	numbers := make([]int32, was.Len())
	for i := range int32(was.Len()) { //nolint:gosec // as above
		node := was.Node(i)
		var found bool
		if numbers[i], found = now.Index(node.ID); !found {
			return fmt.Sprintf("removing the node %.60s", node.ID)
		}
		if len(now.Node(numbers[i]).Attrs) > len(node.Attrs) {
			return fmt.Sprintf("giving the node %.60s an attribute", node.ID)
		}
	}
	for a, b := range was.AllLinks() {
		if !now.Linked(numbers[a], numbers[b]) {
			return fmt.Sprintf("removing the link between %.60s and %.60s", was.Node(a).ID, was.Node(b).ID)
		}
	}
	if kinds := format.LeftOut(was, now); len(kinds) > 0 {
		return "changing the " + kinds[0]
	}
	return ""
}

// withLinks returns the attempt that runs an action on its network with more links, in a file of its own.
func (t *Task) withLinks(ctx context.Context, a action.Action, links [][2]string) (Attempt, error) {
	source := a.(networked).Network()
	g, err := source.Load(ctx, t.scratch.Env)
	if err != nil {
		return Attempt{}, err
	}
	network := g.Edit()
	added := map[[2]int32]bool{}
	for _, ends := range links {
		from, hasFrom := g.Index(ends[0])
		to, hasTo := g.Index(ends[1])
		switch {
		case !hasFrom:
			return Attempt{}, fmt.Errorf("the network has no node %q", ends[0])
		case !hasTo:
			return Attempt{}, fmt.Errorf("the network has no node %q", ends[1])
		case from == to:
			return Attempt{}, fmt.Errorf("%q cannot be linked to itself", ends[0])
		}
		if pair := [2]int32{min(from, to), max(from, to)}; !added[pair] && !g.Linked(from, to) {
			added[pair] = true
			if err := network.AddLink(ends[0], ends[1]); err != nil {
				return Attempt{}, err
			}
		}
	}
	stem := path.Base(slashed(strings.TrimPrefix(source.File, netcmd.SamplePrefix)))
	stem = strings.TrimLeft(strings.TrimSuffix(stem, path.Ext(stem)), ".") + "-yours"
	for t.scratch.has(stem + ".graphml") {
		stem += "-2"
	}
	source.File, source.Columns, source.ExactIDs = stem+".graphml", format.Columns{}, false
	var content bytes.Buffer
	if err := format.Write(source.File, &content, network.Freeze()); err != nil {
		return Attempt{}, err
	}
	return Attempt{Run: lineText(command.LineOf(a)), Files: map[string][]byte{source.File: content.Bytes()}}, nil
}
