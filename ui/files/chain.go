package files

import (
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/change"
)

// laneGap is the distance between two lines of ancestors, where one step is 1.
const laneGap = 0.5

// mostBranches keeps the chain of a file with many copies legible.
const mostBranches = 6

// A chainGraph is an object's ancestry as a picture. Time runs to the right
// along its own line; what merges brought in is below, and branches are above.
type chainGraph struct {
	versions []provenance.Numbered // versions[i] is scene.Nodes[i]
	index    map[provenance.Hash]int
	latest   int // the end of its own line
	scene    *draw.Scene
}

// newChainGraph draws tip and its ancestors. A version that we did not sign is marked.
func newChainGraph(tip *provenance.Version, known signers, branches ...*provenance.Version) chainGraph {
	chain := tip.Chain()
	g := chainGraph{index: map[provenance.Hash]int{}, latest: len(chain.Versions) - 1, scene: new(draw.Scene)}
	add := func(chain provenance.Chain) {
		for _, v := range slices.Concat(chain.Versions, chain.Merged) {
			if _, drawn := g.index[v.Sum]; !drawn {
				g.index[v.Sum], g.versions = len(g.versions), append(g.versions, v)
				g.scene.Nodes = append(g.scene.Nodes, nodeOf(v.Version, tip.Path, known))
			}
		}
	}
	add(chain)
	ancestry := len(g.versions)
	for _, branch := range branches {
		add(branch.Chain())
	}
	for i, v := range g.versions {
		for _, parent := range v.Parents {
			link := draw.Link{From: int32(g.index[parent.Sum]), To: int32(i), Directed: true, Dashed: v.Inferred}
			g.scene.Links = append(g.scene.Links, link)
		}
	}
	g.placeInTime(0, ancestry)
	g.closeUp(ancestry)
	g.placeInTime(ancestry, len(g.versions))
	g.placeInLanes(g.latest+1, ancestry, laneGap)
	g.placeInLanes(ancestry, len(g.versions), -laneGap)
	g.scene.Spacing = draw.Spacing(g.scene.Nodes)
	return g
}

// newLineageGraph draws two objects' ancestry, with the way from one to the other in bold.
func newLineageGraph(l provenance.Lineage, known signers) chainGraph {
	tip, other := l.A, l.B
	if l.Relation == provenance.Ancestor {
		tip, other = l.B, l.A
	}
	g := newChainGraph(tip.Version, known, other.Version)
	along := make(map[int]int, len(l.Path)) // a node's place on the path, from 1
	for i, v := range l.Path {
		along[g.index[v.Sum]] = i + 1
	}
	g.emphasise(draw.Blue, func(from, to int) bool {
		return along[from] > 0 && along[to] > 0 && max(along[from]-along[to], along[to]-along[from]) == 1
	})
	for _, end := range []provenance.Numbered{l.A, l.B} {
		n := &g.scene.Nodes[g.index[end.Sum]]
		n.Marks |= draw.Corners | draw.Raised
		n.Label, n.Caption = view.Printable(baseName(end.Path)), spell(end.ContentDigit, end.Event)
	}
	return g
}

// placeInTime puts each of versions[from:to] one step to the right of its latest parent.
func (g chainGraph) placeInTime(from, to int) {
	placed := make([]bool, to)
	var place func(i int) float64
	place = func(i int) float64 {
		at := &g.scene.Nodes[i].At
		if i >= from && !placed[i] {
			placed[i] = true
			for _, parent := range g.versions[i].Parents {
				at.X = max(at.X, place(g.index[parent.Sum])+1)
			}
		}
		return at.X
	}
	for i := from; i < to; i++ {
		place(i)
	}
}

// placeInLanes gives each line among versions[from:to] a lane of its own.
func (g chainGraph) placeInLanes(from, to int, gap float64) {
	lanes, heads := 0.0, map[provenance.Hash]float64{} // heads end a line so far
	for i := from; i < to; i++ {
		v, at := g.versions[i], &g.scene.Nodes[i].At
		if len(v.Parents) > 0 {
			at.Y = heads[v.Parents[0].Sum]
			delete(heads, v.Parents[0].Sum)
		}
		if at.Y == 0 {
			lanes++
			at.Y = lanes * gap
		}
		heads[v.Sum] = at.Y
	}
}

// closeUp moves each merged line right, to just before the version that takes
// it in, so that the link to that version crosses no other line's nodes.
func (g chainGraph) closeUp(ancestry int) {
	limits := map[provenance.Hash]float64{}
	for _, part := range [][]provenance.Numbered{g.versions[:g.latest+1], g.versions[g.latest+1 : ancestry]} {
		for _, v := range slices.Backward(part) {
			i := g.index[v.Sum]
			if i > g.latest {
				g.scene.Nodes[i].At.X = limits[v.Sum]
			}
			before := g.scene.Nodes[i].At.X - 1
			for _, parent := range v.Parents {
				if limit, set := limits[parent.Sum]; !set || before < limit {
					limits[parent.Sum] = before
				}
			}
		}
	}
}

// markBreak shows where the chain first fails: at the oldest version that nobody
// vouches for, or else between the latest version and what is on the disk now.
func (g chainGraph) markBreak(s state, known signers) {
	i := slices.IndexFunc(g.versions, func(v provenance.Numbered) bool { return !known.vouchFor(v.Version) })
	if i < 0 || s != state(provenance.UnknownSigner) {
		i = len(g.versions)
		g.scene.Links = append(g.scene.Links, draw.Link{From: int32(g.latest), To: int32(i), Dashed: true})
		g.scene.Nodes = append(g.scene.Nodes, draw.Node{At: draw.Point{X: g.scene.Nodes[g.latest].At.X + 1}, Label: string(s)})
		g.scene.Spacing = draw.Spacing(g.scene.Nodes)
	}
	n := &g.scene.Nodes[i]
	n.Colour, n.Marks, n.Caption = draw.Red, n.Marks|draw.Warning, "the chain breaks here"
	g.emphasise(draw.Red, func(_, to int) bool { return to == i })
}

// emphasise draws in bold the links that match.
func (g chainGraph) emphasise(colour draw.Colour, match func(from, to int) bool) {
	for i := range g.scene.Links {
		if link := &g.scene.Links[i]; match(int(link.From), int(link.To)) {
			link.Colour, link.Bold = colour, true
		}
	}
}

// highlight selects one version.
func (g chainGraph) highlight(chosen int) {
	for i := range g.versions {
		g.scene.Nodes[i].Marks &^= draw.Selected
	}
	g.scene.Nodes[chosen].Marks |= draw.Selected
}

// nodeOf draws a version in the chain of the object at path.
func nodeOf(v *provenance.Version, path string, known signers) draw.Node {
	n := symbolOf(v.Event)
	n.Label = spell(v.ContentDigit, v.Event)
	if v.Inferred {
		n.Label += " (inferred)"
	}
	switch {
	case !known.isOurs(v.Signer):
		n.Marks, n.Caption = n.Marks|draw.Ring, "by "+known.nameOf(v.Signer)
	case v.Path != path:
		n.Caption = view.Printable(v.Name)
	case v.MetadataDigit != change.Unchanged && v.Event != provenance.Created && v.Event != provenance.Merged:
		n.Caption = "metadata " + spell(v.MetadataDigit, provenance.Edited)
	default:
		n.Caption = v.Time.Local().Format("2 Jan 15:04")
	}
	return n
}

func symbolOf(event provenance.Event) draw.Node {
	switch event {
	case provenance.Created:
		return draw.Node{Shape: draw.Square, Colour: draw.Green, Label: "created"}
	case provenance.Merged:
		return draw.Node{Shape: draw.Diamond, Colour: draw.Pink, Label: "merged"}
	case provenance.Renamed, provenance.Duplicated, provenance.Derived, provenance.Extracted, provenance.Received:
		return draw.Node{Shape: draw.Triangle, Colour: draw.Orange, Label: "copied, extracted or moved"}
	case provenance.Removed:
		return draw.Node{Marks: draw.Cross, Label: "removed"}
	}
	return draw.Node{Colour: draw.Blue, Label: "edited"}
}

// spell writes a digit with its meaning. What a 2 or a 3 means depends on the event.
func spell(digit change.Digit, event provenance.Event) string {
	meaning := digit.String()
	switch {
	case digit == change.Duplicate && event == provenance.Duplicated:
		meaning = "duplicate"
	case digit == change.Duplicate && event == provenance.Received:
		meaning = "received"
	case digit == change.Delete && event == provenance.Extracted:
		meaning = "extract"
	}
	return fmt.Sprintf("%d %s", digit, meaning)
}
