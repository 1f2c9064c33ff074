package network

import (
	"context"
	"errors"
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/election"
	"github.com/trustbench/trustbench/netsim/election/stage"
	"github.com/trustbench/trustbench/netsim/topology"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// comparePage shows with net compare how one election ends under each set of rules.
type comparePage struct {
	frame.Page
	tab     *Tab
	columns *comparison
	running desk.Latest

	asked   bool // there is a result, or one on its way
	endings []ending
}

// ending is the end of the election under one set of rules.
type ending struct {
	title string
	view  view.View
	scene *draw.Scene
}

func newComparePage(t *Tab) *comparePage {
	p := &comparePage{tab: t, columns: newComparison()}
	p.Page = frame.Page{
		Name:     "Compare",
		Primary:  runButton(t.desk, "Hold the same election under the three sets of rules", p.run),
		Headline: frame.NewHeadline(t.desk, ""),
		Stage:    p.columns.content, Drawer: frame.NewDrawer(),
		Inspector: frame.Inspector(frame.Section("Election", t.plan.content), t.settings.scoring, t.settings.more()),
		OnFront: func() {
			t.turned()
			if !p.asked {
				p.Primary.Press()
			}
		},
	}
	return p
}

func (p *comparePage) run() {
	t := p.tab
	p.asked = true
	t.withSource(&p.running, func(source netcmd.Source) {
		compare := &netcmd.Compare{
			Source: source, Conditions: t.settings.trials.Conditions, Disturbances: t.model.plan.disturbances(),
		}
		desk.Run(t.desk, &p.running, compare, func(done desk.Done[*netcmd.CompareResult]) {
			if done.Err == nil {
				p.show(done.Outcome, done.Value)
			}
		})
	})
}

// show draws the three endings in the background, and then presents them.
func (p *comparePage) show(o command.Outcome, result *netcmd.CompareResult) {
	p.asked = true
	g, wanted := p.tab.model.network, p.running.Begin()
	var endings []ending
	p.running.Job = p.tab.desk.Work("Drawing the outcomes", func(ctx context.Context, _ *action.Env) error {
		for _, e := range result.Elections {
			scene, err := finalScene(ctx, g, voteOf(o, e))
			if err != nil {
				return err
			}
			endings = append(endings, ending{netcmd.RulesTitle(e.Rules), e.View(), scene})
		}
		return nil
	}, func(err error) {
		if err == nil && wanted() {
			p.endings = endings
			p.columns.show(endings)
			p.Headline.Show(o)
			p.Drawer.SetPanels(frame.PanelsOf(p.Headline.Shown())...)
		}
	})
}

func (p *comparePage) reset() {
	p.running.Abandon()
	p.asked = false
	p.Headline.Prompt("Press Run to hold this election under each set of rules.")
	if p.endings != nil {
		p.endings = nil
		p.columns.show(nil)
		p.Drawer.SetPanels()
	}
}

// picture shows a twin, so that the headings and the legend are in it and the window is not disturbed.
func (p *comparePage) picture() image.Image {
	if p.endings == nil {
		return nil
	}
	twin := newComparison()
	twin.show(p.endings)
	return widgets.Snapshot(twin.content, p.columns.content.Size())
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
	parts := p.sim.Outcome().Components
	for i := range m.scene.Nodes {
		switch n, backs := &m.scene.Nodes[i], m.backs(int32(i)); {
		case n.Colour == stage.Hostile || backs == election.Nobody:
		case backs == parts[0].Leader:
			n.Colour = draw.Blue
		default:
			n.Colour = draw.Green
		}
	}
	return m.scene, nil
}

// comparison is the stage of the Compare page: a column for each ending, over one legend.
type comparison struct {
	content, intro, outcomes fyne.CanvasObject

	legend  *legend
	columns [3]column
}

type column struct {
	mark            *widget.Icon
	title, sentence *widget.Label
	canvas          *widgets.Canvas
}

func newComparison() *comparison {
	const markWidth = 1.5
	c := &comparison{legend: newLegend()}
	top, middle, bottom := container.NewGridWithRows(1), container.NewGridWithRows(1), container.NewGridWithRows(1)
	for i := range c.columns {
		col := column{widget.NewIcon(nil), widgets.Heading(""), widgets.Aside(""), widgets.NewCanvas()}
		c.columns[i] = col
		top.Add(container.NewPadded(widgets.Columns([]float32{markWidth, 0}, col.mark, col.title)))
		middle.Add(col.canvas)
		bottom.Add(col.sentence)
	}
	heads := container.New(layout.NewCustomPaddedVBoxLayout(-theme.InnerPadding()), top, bottom)
	c.outcomes = widgets.Flush(container.NewPadded(heads), middle, c.legend.content)
	c.intro = frame.Intro("The same election is held under the three sets of rules, and the outcomes stand side by side.",
		"Press Run. To add an attacker first, press Capture.")
	c.content = container.NewStack(c.outcomes, c.intro)
	c.show(nil)
	return c
}

func (c *comparison) show(endings []ending) {
	widgets.SetVisible(c.intro, endings == nil)
	widgets.SetVisible(c.outcomes, endings != nil)
	if endings == nil {
		for _, col := range c.columns {
			col.canvas.SetScene(&draw.Scene{})
		}
		return
	}
	var used signs
	for i, e := range endings {
		used.add(e.scene)
		col := c.columns[i]
		col.mark.SetResource(widgets.VerdictMark(e.view.Verdict))
		col.title.SetText(e.title)
		col.sentence.SetText(widgets.Excerpt(e.view.Sentence, inSentence))
		col.canvas.SetScene(e.scene)
		col.canvas.Fit()
	}
	c.legend.show(used.keys(map[draw.Colour]string{
		draw.Blue: "the leader", draw.Green: "another", stage.Hostile: "the attacker", draw.Neutral: "nobody",
	}))
	c.content.Refresh()
}
