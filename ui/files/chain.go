package files

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2/lang"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/provenance"
	"github.com/trustbench/trustbench/provenance/change"
)

// laneGap is the distance between two lines of ancestors, where one step is 1.
const laneGap = 0.4

// A chainGraph is an object's ancestry as a picture: time runs to the right,
// its own line is on top, and each line that a merge brought in is below.
type chainGraph struct {
	versions []provenance.Numbered // versions[i] is scene.Nodes[i]
	latest   int
	scene    *draw.Scene
}

func newChainGraph(o *object) chainGraph {
	chain := o.version.Chain()
	g := chainGraph{versions: slices.Concat(chain.Versions, chain.Merged), latest: len(chain.Versions) - 1, scene: new(draw.Scene)}
	index := make(map[*provenance.Version]int, len(g.versions))
	for i, v := range g.versions {
		index[v.Version] = i
		g.scene.Nodes = append(g.scene.Nodes, nodeOf(v.Version, o.path))
	}
	for i, v := range g.versions {
		for _, parent := range v.Parents {
			g.scene.Links = append(g.scene.Links, draw.Link{From: int32(index[parent]), To: int32(i), Directed: true, Dashed: v.Inferred})
		}
	}
	g.arrange(index)
	g.closeUp(index)
	if o.state.isProblem() {
		g.addPresent(o.state)
	}
	g.scene.Spacing = draw.Spacing(g.scene.Nodes)
	return g
}

// arrange puts each version one step to the right of its latest parent.
func (g chainGraph) arrange(index map[*provenance.Version]int) {
	generations := map[*provenance.Version]float64{}
	var generation func(*provenance.Version) float64
	generation = func(v *provenance.Version) float64 {
		n, known := generations[v]
		if !known {
			for _, parent := range v.Parents {
				n = max(n, generation(parent)+1)
			}
			generations[v] = n
		}
		return n
	}
	lanes, heads := 0.0, map[*provenance.Version]bool{} // heads end a merged line so far
	for i, v := range g.versions {
		at := &g.scene.Nodes[i].At
		at.X = generation(v.Version)
		switch {
		case i <= g.latest:
			continue
		case len(v.Parents) > 0 && heads[v.Parents[0]]:
			at.Y = g.scene.Nodes[index[v.Parents[0]]].At.Y
			delete(heads, v.Parents[0])
		default:
			lanes++
			at.Y = lanes * laneGap
		}
		heads[v.Version] = true
	}
}

// closeUp moves each merged line right, to just before the version that takes
// it in, so that the link to that version crosses no other line's nodes.
func (g chainGraph) closeUp(index map[*provenance.Version]int) {
	limits := map[int]float64{}
	for _, part := range [][]provenance.Numbered{g.versions[:g.latest+1], g.versions[g.latest+1:]} {
		for _, v := range slices.Backward(part) {
			i := index[v.Version]
			if i > g.latest {
				g.scene.Nodes[i].At.X = limits[i]
			}
			before := g.scene.Nodes[i].At.X - 1
			for _, parent := range v.Parents {
				if limit, set := limits[index[parent]]; !set || before < limit {
					limits[index[parent]] = before
				}
			}
		}
	}
}

// addPresent shows, after the latest version, that the disk no longer agrees with it.
func (g chainGraph) addPresent(s state) {
	g.scene.Links = append(g.scene.Links, draw.Link{From: int32(g.latest), To: int32(len(g.versions)), Colour: draw.Red, Dashed: true})
	g.scene.Nodes = append(g.scene.Nodes, draw.Node{
		At: draw.Point{X: g.scene.Nodes[g.latest].At.X + 1}, Colour: draw.Red, Marks: draw.Warning,
		Label: lang.L(string(s)), Caption: lang.L("now, not signed"),
	})
}

// highlight selects one version.
func (g chainGraph) highlight(chosen int) {
	for i := range g.versions {
		g.scene.Nodes[i].Marks &^= draw.Selected
	}
	g.scene.Nodes[chosen].Marks |= draw.Selected
}

// nodeOf draws a version in the chain of the object at path.
func nodeOf(v *provenance.Version, path string) draw.Node {
	n := symbolOf(v.Event)
	n.Label = spell(v.ContentDigit, v.Event)
	switch {
	case v.Path != path:
		n.Caption = action.Printable(v.Name)
	case v.MetadataDigit != change.Unchanged && v.Event != provenance.Created:
		n.Caption = lang.L("metadata") + " " + spell(v.MetadataDigit, provenance.Edited)
	default:
		n.Caption = v.Time.Local().Format("2 Jan 15:04")
	}
	return n
}

func symbolOf(event provenance.Event) draw.Node {
	switch event {
	case provenance.Created:
		return draw.Node{Shape: draw.Square, Colour: draw.Green, Label: lang.L("created")}
	case provenance.Merged:
		return draw.Node{Shape: draw.Diamond, Colour: draw.Pink, Label: lang.L("merged")}
	case provenance.Renamed, provenance.Duplicated, provenance.Derived:
		return draw.Node{Shape: draw.Triangle, Colour: draw.Orange, Label: lang.L("copied or renamed")}
	case provenance.Removed:
		return draw.Node{Marks: draw.Cross, Label: lang.L("removed")}
	}
	return draw.Node{Colour: draw.Blue, Label: lang.L("edited")}
}

// spell writes a digit with its meaning. A 2 means duplicate only in a copy.
func spell(digit change.Digit, event provenance.Event) string {
	meaning := digit.String()
	if digit == change.Duplicate && event == provenance.Duplicated {
		meaning = "duplicate"
	}
	return fmt.Sprintf("%d %s", digit, lang.L(meaning))
}
