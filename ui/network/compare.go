package network

import (
	"context"
	"errors"
	"fmt"
	"image"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/report"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/widgets"
)

// comparedRules is the order of the columns: from the most trusting to the least.
func comparedRules() []election.Rules {
	return []election.Rules{election.Unchecked, election.Paper, election.Hardened}
}

// ending is how the election ended under one set of rules.
type ending struct {
	outcome command.Outcome
	result  *netcmd.ElectResult
	scene   *draw.Scene
}

// compare holds the election under each set of rules in turn, on the simulator.
func (t *Tab) compare() { t.compareRest(nil) }

func (t *Tab) compareRest(endings []ending) {
	if len(endings) == len(comparedRules()) {
		t.comparison.set(endings)
		t.refresh()
		return
	}
	g := t.model.network
	t.submit(&t.running, "elect", t.electFlags(comparedRules()[len(endings)]), func(o command.Outcome, _ string) {
		result, ok := o.Result.(*netcmd.ElectResult)
		if !ok {
			return
		}
		wanted, e := t.running.Begin(), ending{outcome: o, result: result}
		t.running.Job = t.desk.Work("Drawing the outcome", func(ctx context.Context, _ *action.Env) (err error) {
			e.scene, err = finalScene(ctx, g, voteOf(result))
			return err
		}, func(err error) {
			if err == nil && wanted() && g == t.model.network {
				t.compareRest(append(endings, e))
			}
		})
	})
}

// finalScene draws the end of a vote on g. One legend serves three such scenes,
// so a colour says only whether a node backs the leader.
func finalScene(ctx context.Context, g *topology.Graph, v vote) (*draw.Scene, error) {
	if !sameVote(g, v.graph) {
		return nil, errors.New("the file has changed since it was opened: open it again")
	}
	p, err := newPlayback(ctx, v, election.Never)
	if err != nil {
		return nil, err
	}
	m := newModel(g, v.config.Settings)
	m.playback, m.plan = p, planOf(v.config, g)
	m.paint()
	for i := range m.scene.Nodes {
		if n := &m.scene.Nodes[i]; n.Colour != draw.Red && n.Colour != draw.Series(0) && m.backs(int32(i)) != election.Nobody {
			n.Colour = draw.Series(1)
		}
	}
	return m.scene, nil
}

// comparison shows the endings side by side.
type comparison struct {
	prompted
	legend    *legend
	headings  []*widget.Label
	canvases  []*widgets.Canvas
	sentences []*widget.Label
	table     *widgets.Table
	endings   []ending
	verdict   *view.View // nil while there are no endings
}

func newComparison() *comparison {
	c := &comparison{legend: newLegend(), table: widgets.NewTable()}
	c.table.LeastRows = len(comparedRules())
	top, middle := container.NewGridWithRows(1), container.NewGridWithRows(1)
	bottom := container.NewGridWithRows(1)
	for range comparedRules() {
		heading, canvas, sentence := widgets.Heading(""), widgets.NewCanvas(), note("")
		c.headings, c.canvases, c.sentences = append(c.headings, heading), append(c.canvases, canvas), append(c.sentences, sentence)
		top.Add(heading)
		middle.Add(canvas)
		bottom.Add(sentence)
	}
	columns := container.NewBorder(top, bottom, nil, nil, middle)
	c.prompted = newPrompted(container.NewBorder(nil, nil, c.legend.content, nil, columns))
	c.clear()
	return c
}

func (c *comparison) clear() {
	c.endings, c.verdict = nil, nil
	c.say("The three outcomes will stand here side by side. To add an attacker, choose Watch, and then Capture.")
	c.table.Set(view.Table{})
	for _, canvas := range c.canvases {
		canvas.SetScene(&draw.Scene{})
	}
}

func (c *comparison) set(endings []ending) {
	c.say("")
	var used signs
	for i, e := range endings {
		used.add(e.scene)
		c.headings[i].SetText(fmt.Sprintf("%s: %s", titleOf(e.result.Rules), e.verdict()))
		c.sentences[i].SetText(view.Printable(e.result.View().Sentence))
		c.canvases[i].SetScene(e.scene)
		c.canvases[i].Fit()
	}
	c.legend.show(used.keys(map[draw.Colour]string{
		draw.Series(0): "the leader", draw.Series(1): "another", phantomColour: "a phantom", draw.Neutral: "nobody",
	}))
	c.endings, c.verdict = endings, new(compareView(endings))
	c.table.Set(c.verdict.Tables[0])
	c.all.Refresh()
}

// picture shows a twin, so that the headings and the legend are in it and the window is not disturbed.
func (c *comparison) picture() image.Image {
	twin := newComparison()
	twin.set(c.endings)
	return widgets.Snapshot(twin.all, c.all.Size())
}

// Comparison implements [desk.Comparer].
func (t *Tab) Comparison() (answer view.View, parts []report.Part) {
	if t.view != comparing || t.comparison.verdict == nil {
		return answer, nil
	}
	for _, e := range t.comparison.endings {
		parts = append(parts, report.Part{Heading: titleOf(e.result.Rules), Outcome: e.outcome})
	}
	return *t.comparison.verdict, parts
}

// largest is the choice of the largest component, or an empty one if no node is left.
func (e ending) largest() netcmd.Choice {
	if len(e.result.Components) == 0 {
		return netcmd.Choice{}
	}
	return e.result.Components[0]
}

func (e ending) leader() string {
	if leader := e.largest().Leader; leader != nil {
		if i, ok := e.result.Graph.Index(*leader); ok {
			return nameIn(e.result.Graph, i)
		}
		return view.Printable(*leader)
	}
	return "nobody"
}

// verdict is what attackers achieved or, if there were none, who leads.
func (e ending) verdict() string {
	if len(e.result.Config.Attacks) == 0 {
		return e.leader()
	}
	return e.result.Verdict.String()
}

func compareView(endings []ending) view.View {
	columns := []view.Column{
		view.Words("Rules"), view.Words("Leader"), view.Words("Vote"), view.Figures("Agreement"),
		view.Figures("Ticks"), view.Figures("Messages"), view.Figures("Flags"),
	}
	v := view.View{
		Sentence: compareSentence(endings),
		Tables: []view.Table{view.Untyped("Rules", columns, endings, func(e ending) []string {
			r := e.result
			return []string{
				r.Rules.String(), e.leader(), r.Verdict.String(), view.Percent(e.largest().Agreement),
				view.Figure(r.Ticks), view.Figure(r.Messages), view.Figure(len(r.Flagged)),
			}
		})},
	}
	for _, e := range endings {
		v.Failed = v.Failed || e.result.Verdict.Broken()
		v.Notes = append(v.Notes, fmt.Sprintf("%s: %s", titleOf(e.result.Rules), e.result.View().Sentence))
	}
	return v
}

func compareSentence(endings []ending) string {
	a, b, c := endings[0].verdict(), endings[1].verdict(), endings[2].verdict()
	attacked := len(endings[0].result.Config.Attacks) > 0
	switch same := a == b && b == c; {
	case attacked && same:
		return fmt.Sprintf("Against this attack, the vote is %s under all three sets of rules.", a)
	case attacked:
		return fmt.Sprintf("Against this attack, the vote is %s when unchecked, %s under the paper's rules, and %s when hardened.", a, b, c)
	case same:
		return fmt.Sprintf("With no attacker, %s leads under all three sets of rules.", a)
	default:
		return fmt.Sprintf("With no attacker, %s leads when unchecked, %s under the paper's rules, and %s when hardened.", a, b, c)
	}
}
