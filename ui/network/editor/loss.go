package editor

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/netsim/topology"
)

// lostIn names what a file just written from g lacks. It reads the file back,
// so it needs no table of what each format can hold.
func lostIn(ctx context.Context, env *action.Env, path string, g *topology.Graph) []string {
	if strings.EqualFold(filepath.Ext(path), nativeExtension) {
		return nil // it holds every network
	}
	back, err := netcmd.Source{File: path}.Load(ctx, env)
	if err != nil { // as for a picture
		return []string{lang.L("nodes and links as data")}
	}
	return lost(g, back)
}

// lost names the kinds of thing that g has and back lacks.
func lost(g, back *topology.Graph) []string {
	var kinds []string
	keep := func(kind string, kept bool) {
		if !kept && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	keep("attributes", hasAttrs(back.Attrs(), g.Attrs()))
	for i := range int32(g.Len()) {
		was := g.Node(i)
		j, found := back.Index(was.ID)
		if keep("nodes", found); !found {
			continue
		}
		now := back.Node(j)
		keep("labels", now.Name() == was.Name())
		keep("ratings", now.Trust == was.Trust && now.Resources == was.Resources)
		keep("positions", now.Placed && now.Pos == was.Pos)
		keep("attributes", hasAttrs(now.Attrs, was.Attrs))
		for _, neighbour := range g.Neighbours(i) {
			k, found := back.Index(g.Node(neighbour).ID)
			keep("links", found && back.Linked(j, k))
			keep("attributes", !found || hasAttrs(back.LinkAttrs(j, k), g.LinkAttrs(i, neighbour)))
		}
	}
	for i, kind := range kinds {
		kinds[i] = lang.L(kind)
	}
	return kinds
}

func hasAttrs(have, want []topology.Attr) bool {
	return !slices.ContainsFunc(want, func(a topology.Attr) bool { return !slices.Contains(have, a) })
}
