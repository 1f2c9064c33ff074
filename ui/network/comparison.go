package network

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/netsim/draw/picture"
	"github.com/trustbench/trustbench/netsim/election/stage"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// comparison is the stage of the Compare page: a column for each ending, over one legend.
type comparison struct {
	content, intro, outcomes fyne.CanvasObject

	legend  *legend
	look    *lookLegend
	columns [3]column
}

type column struct {
	mark                     *widget.Icon
	title, sentence, figures *widget.Label
	canvas                   *widgets.Canvas
	parts                    []fyne.CanvasObject // one in each row
}

func newComparison() *comparison {
	const markWidth = 1.5
	c := &comparison{legend: newLegend(), look: newLookLegend()}
	var rows [4]*fyne.Container
	for i := range rows {
		rows[i] = container.NewGridWithRows(1)
	}
	for i := range c.columns {
		col := column{
			mark: widget.NewIcon(nil), title: widgets.Heading(""), sentence: widgets.Aside(""),
			figures: widgets.Aside(""), canvas: widgets.NewCanvas(),
		}
		head := container.NewPadded(widgets.Columns([]float32{markWidth, 0}, col.mark, col.title))
		col.parts = []fyne.CanvasObject{head, col.sentence, col.figures, col.canvas}
		for k, part := range col.parts {
			rows[k].Add(part)
		}
		c.columns[i] = col
	}
	heads := container.New(layout.NewCustomPaddedVBoxLayout(-theme.InnerPadding()), rows[0], rows[1], rows[2])
	legends := container.New(layout.NewCustomPaddedVBoxLayout(0), c.look.content, c.legend.content)
	c.outcomes = widgets.Flush(container.NewPadded(heads), rows[3], legends)
	c.intro = frame.Intro("The same election is held under the three sets of rules, or in two designs, side by side.",
		"Press Run. To add an attacker first, press Capture.")
	c.content = container.NewStack(c.outcomes, c.intro)
	c.show(nil, look{})
	return c
}

// show takes endings whose scenes have been painted in a look.
func (c *comparison) show(endings []ending, painted look) {
	widgets.SetVisible(c.intro, endings == nil)
	widgets.SetVisible(c.outcomes, endings != nil)
	for i, col := range c.columns {
		col.canvas.SetScene(&draw.Scene{})
		for _, part := range col.parts {
			widgets.SetVisible(part, i < len(endings))
		}
	}
	if endings == nil {
		return
	}
	var scenes []*draw.Scene
	for i, e := range endings {
		scenes = append(scenes, e.scene)
		col := c.columns[i]
		col.mark.SetResource(widgets.VerdictMark(e.view.Verdict))
		col.title.SetText(widgets.Excerpt(e.title, draw.LongestLabel+10))
		col.figures.SetText(e.figures)
		col.sentence.SetText(widgets.Excerpt(e.view.Sentence, inSentence))
		col.canvas.SetScene(e.scene)
		col.canvas.Fit()
	}
	var colours []draw.Node
	if painted.colouring == nil {
		colours = backingKeys(map[draw.Colour]string{
			draw.Blue: "the leader", draw.Green: "another", stage.Hostile: "the attacker", draw.Neutral: "nobody",
		}, scenes...)
	}
	c.legend.show(append(colours, picture.LegendOf(scenes...).Keys...))
	c.look.show(painted)
	c.content.Refresh()
}
