package netcmd

import (
	"fmt"
	"slices"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/netsim/topology/harden"
	"github.com/trustbench/trustbench/netsim/topology/metrics"
)

// View implements [action.Result].
func (r *HardenResult) View() view.View {
	g, links := r.Graph, r.Plan.Links
	v := view.View{
		Verdict: r.verdict(), Sentence: r.sentence(), Basis: r.basis(), Notes: r.notes(), Remedies: r.remedies(),
		Stages: drawingOf(g, "The links to add", planLegend(r.Plan), func(s *draw.Scene) { markPlan(s, g, links) }),
	}
	if len(r.Links) > 0 {
		v.Tables = append(v.Tables, r.LinkTable(), r.changeTable())
	}
	if len(r.Exposed) > 0 {
		columns := []view.Column{view.Words("Node"), view.Figures("Cuts off")}
		v.Tables = append(v.Tables, view.NewTable("Still exposed", columns, r.Exposed, func(n CutVertex) []view.Cell {
			return []view.Cell{view.Text(titleOf(g, n.ID)), view.Int(n.CutOff)}
		}))
	}
	if longest := r.options.MaxLength; g.Surface().InDegrees(longest) {
		remedy := inMetres("--max-length")
		remedy.Control = "give Longest link a unit (300m, 5km)"
		v = withDegrees(v, "longest link", longest, remedy)
	}
	if r.Out != "" && !IsPicture(r.Out) {
		return withReading(v, g)
	}
	return withCleanup(v, g)
}

// verdict is bad if no links of the length allowed can mend the network.
func (r *HardenResult) verdict() view.Verdict {
	switch sound := r.Plan.After.Sound(); {
	case r.Graph.Len() == 0:
		return view.None
	case !sound && !r.cutShort() && !r.restsOnGuesses():
		return view.Bad
	case !sound || r.restsOnGuesses():
		return view.Open
	}
	return view.Good
}

// cutShort reports whether the plan ends because no more links were wanted.
func (r *HardenResult) cutShort() bool {
	return !r.Plan.After.Sound() && r.options.Links > 0 && len(r.Links) == r.options.Links
}

func (r *HardenResult) limited() bool { return r.options.MaxLength.Value > 0 }

// restsOnGuesses reports whether the answer, and not only a length in it, depends on a position that was guessed.
func (r *HardenResult) restsOnGuesses() bool {
	if r.limited() && !r.Plan.After.Sound() {
		return r.Graph.Placed() < r.Graph.Len()
	}
	return r.guesses() > 0 && (r.limited() || r.By == harden.ByLength)
}

func (r *HardenResult) guesses() (count int) {
	for _, link := range r.Links {
		if link.Guessed {
			count++
		}
	}
	return count
}

func (r *HardenResult) sentence() string {
	switch {
	case r.Graph.Len() == 0:
		return "There is no node to link."
	case r.Plan.Before.Sound():
		return "No link is needed: no single node's loss splits the network."
	case len(r.Links) == 0:
		return fmt.Sprintf("No link of up to %s helps: %s.%s", r.longest(), r.Left(), r.doubt())
	}
	add := "Add " + view.Count(len(r.Links), "link")
	if len(r.Links) == 1 {
		add = "Link " + titleOf(r.Graph, r.Links[0].Source) + " and " + titleOf(r.Graph, r.Links[0].Target)
	}
	if r.Length != nil {
		add += fmt.Sprintf(" (%s%s)", r.length(*r.Length), view.When(len(r.Links) > 1, " in all"))
	}
	switch {
	case r.Plan.After.Sound():
		return add + ", and no single node's loss splits the network." + r.doubt()
	case r.cutShort() && r.ComponentsBefore == 1 && r.ExposureAfter == r.ExposureBefore:
		return fmt.Sprintf("%s, and exposure stays %s until more are added; %s.%s",
			add, view.Figure(r.ExposureBefore), r.Left(), r.doubt())
	case r.cutShort() && r.ComponentsBefore == 1:
		return fmt.Sprintf("%s, and exposure falls from %s to %s; %s.%s",
			add, view.Figure(r.ExposureBefore), view.Figure(r.ExposureAfter), r.Left(), r.doubt())
	case r.cutShort():
		return fmt.Sprintf("%s to join the network's %s; %s.%s",
			add, view.Count(r.ComponentsBefore, "part"), r.Left(), r.doubt())
	}
	return fmt.Sprintf("%s. With none over %s, %s.%s", add, r.longest(), r.Left(), r.doubt())
}

// Left says what the plan does not mend.
func (r *HardenResult) Left() string {
	parts := "it stays in " + view.Count(r.ComponentsAfter, "part")
	switch {
	case r.CutVerticesAfter == 0:
		return parts
	case r.ComponentsAfter > 1:
		return parts + ", and " + view.Count(r.CutVerticesAfter, "node") + " can split them further"
	}
	return view.Count(r.CutVerticesAfter, "node") + " can still split the network"
}

func (r *HardenResult) doubt() string {
	switch guesses := r.guesses(); {
	case guesses == 1:
		return " 1 length is a guess."
	case guesses > 1:
		return fmt.Sprintf(" %s are guesses.", view.Count(guesses, "length"))
	}
	return view.When(r.restsOnGuesses(), " Some positions were guessed.")
}

// Cost says how many links there are, how long, and how many of the lengths are guesses.
func (r *HardenResult) Cost() string {
	cost := view.Count(len(r.Links), "link")
	if r.Length != nil {
		cost += ", " + r.length(*r.Length) + view.When(len(r.Links) > 1, " in all")
	}
	return cost + "." + r.doubt()
}

func (r *HardenResult) length(distance float64) string {
	surface := r.Graph.Surface()
	return lengthInWords(surface.Length(distance), surface)
}

func (r *HardenResult) longest() string { return lengthInWords(r.options.MaxLength, r.Graph.Surface()) }

func (r *HardenResult) basis() []string {
	basis := []string{"By " + string(r.By), view.Count(r.Graph.Len(), "node"), view.Count(r.Graph.Links(), "link")}
	if r.options.Links > 0 {
		basis = append(basis, "at most "+view.Count(r.options.Links, "new link"))
	}
	if r.limited() {
		basis = append(basis, "none over "+r.longest())
	}
	return basis
}

func (r *HardenResult) notes() (notes []string) {
	switch {
	case r.Bound == 0:
	case r.Plan.After.Sound() && len(r.Links) == r.Bound:
		notes = append(notes, "No plan has fewer links.")
	default:
		notes = append(notes,
			fmt.Sprintf("The fewest links that mend all of it, at any length, are %s.", view.Figure(r.Bound)))
	}
	if len(r.Links) > 0 {
		notes = append(notes, "Exposure adds up, over all nodes, how many others the loss of each would strand."+
			view.When(r.ComponentsBefore > 1, " It counts within a part, so it rises as parts are joined."))
	}
	if r.guesses() > 0 {
		notes = append(notes,
			"A length is guessed where a node has no position, and was put at the mean of its neighbours.")
	}
	if slices.ContainsFunc(r.Links, func(link ProposedLink) bool { return link.Exposure == nil }) {
		notes = append(notes,
			"Exposure was not measured after every link, because the network is large and in many parts.")
	}
	if r.Out != "" {
		notes = append(notes, fmt.Sprintf("Wrote the network with the links to %s.", r.Out))
	}
	return append(notes, r.written...)
}

func (r *HardenResult) remedies() []view.Remedy {
	switch {
	case r.cutShort():
		return []view.Remedy{{Goal: "mend the rest", Flag: "leave out --links", Control: "clear Most links"}}
	case !r.Plan.After.Sound():
		return []view.Remedy{{Goal: "mend the rest", Flag: "raise --max-length", Control: "raise Longest link"}}
	case r.By == harden.ByCount && r.Length != nil && len(r.Links) > 0:
		return []view.Remedy{{
			Goal: "try more links that are shorter in all", Flag: "give --by length", Control: "aim for Least length",
		}}
	}
	return nil
}

// LinkTable lists the links to add.
func (r *HardenResult) LinkTable() view.Table {
	columns := []view.Column{view.Words("From"), view.Words("To"), view.Figures("Exposure after")}
	if r.Length != nil {
		columns = append(columns, view.Figures("Length"))
	}
	guessed := r.guesses() > 0
	if guessed {
		columns = append(columns, view.Words("Length is"))
	}
	return view.NewTable("Links to add", columns, r.Links, func(link ProposedLink) []view.Cell {
		from, to := titleOf(r.Graph, link.Source), titleOf(r.Graph, link.Target)
		row := []view.Cell{view.Text(from), view.Text(to), view.Missing()}
		if link.Exposure != nil {
			row[2] = view.Int(*link.Exposure)
		}
		if link.Length != nil {
			row = append(row, view.Number(*link.Length, r.length(*link.Length)))
		}
		if link.Guessed {
			row = append(row, view.Text("guessed"))
		} else if guessed {
			row = append(row, view.Text("measured"))
		}
		return row
	})
}

// A Change is one figure of a network, before and after the links are added.
type Change struct {
	Name          string
	Before, After int64
}

// Changes returns the figures that the links bear on.
func (r *HardenResult) Changes() []Change {
	changes := []Change{
		{"Links", int64(r.Graph.Links()), int64(r.Plan.Hardened.Links())},
		{"Cut vertices", int64(r.CutVerticesBefore), int64(r.CutVerticesAfter)},
		{"Exposure", r.ExposureBefore, r.ExposureAfter},
	}
	if r.ComponentsBefore > 1 {
		changes = append(changes, Change{"Parts", int64(r.ComponentsBefore), int64(r.ComponentsAfter)})
	}
	return changes
}

func (r *HardenResult) changeTable() view.Table {
	columns := []view.Column{view.Words("Figure"), view.Figures("Before"), view.Figures("After")}
	return view.NewTable("Before and after", columns, r.Changes(), func(c Change) []view.Cell {
		return []view.Cell{view.Text(c.Name), view.Int(c.Before), view.Int(c.After)}
	})
}

func planLegend(plan *harden.Plan) string {
	return view.When(len(plan.Links) > 0, "The links to add are dashed.")
}

// markPlan draws the links on a scene of g, with its cut vertices and what the loss of the worst would strand.
func markPlan(s *draw.Scene, g *topology.Graph, links []harden.Link) {
	cutOff := metrics.CutOff(g)
	picture.ShowCutVertices(s, cutOff)
	if worst, exposed := metrics.Weakest(cutOff); exposed {
		picture.ShowLoss(s, worst, metrics.Stranded(g, worst))
	}
	picture.ShowLinks(s, links, picture.Proposed)
}
