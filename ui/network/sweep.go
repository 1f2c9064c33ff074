package network

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	imagedraw "image/draw"
	"math"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/netsim/topology/generate"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// sweepPage repeats the paper's experiment with net sweep.
type sweepPage struct {
	frame.Page
	tab     *Tab
	form    *form.Form
	sweep   *netcmd.Sweep // all but its trials, which are the tab's settings
	save    *widgets.Button
	growth  *widget.Label
	stage   *fyne.Container
	bySize  chartPair
	running desk.Latest

	result *netcmd.SweepResult // nil until there is one
}

func newSweepPage(t *Tab) *sweepPage {
	f, s := form.New(t.desk.Prefs, "network.sweep"), command.New[netcmd.Sweep]()
	p := &sweepPage{tab: t, form: f, sweep: s, growth: widgets.Paragraph(""), bySize: newChartPair()}
	s.Kind = generate.Kinds()[0]
	name := func(kind generate.Kind) string { return string(kind) }
	kind := form.Choice(f, "Networks", &s.Kind, generate.Kinds(), name).Remembered()
	nodes := form.Entry(f, "Sizes", &s.Nodes, form.Kind[[]int]{Parse: parseSizes, Format: formatSizes}).Remembered()
	runs := form.Slider(f, "Runs of each", &s.Runs, form.Whole(1, netcmd.MostRuns), 1, 2, 5, 10, 20, 50, 100).
		Remembered()
	attacker := attackChoice(f, "Attacker", &s.Attack, "none").Remembered()
	degree := form.Entry(f, "Mean degree", &s.Degree, form.Optional(form.Positive().Like("the kind's own"))).
		Remembered()
	nodes.Check(func() error { return p.checkNetworks(0) })
	degree.Check(func() error {
		if nodes.Err() == nil { // wrong sizes have their own mark
			return p.checkNetworks(s.Degree)
		}
		return nil
	})

	p.save = widgets.NewButton(t.desk.Status, "Save as CSV", nil, "Save a row of figures for each size.", func() {
		t.desk.ChooseTarget("Save the sweep", "sweep.csv", p.saveTo)
	})
	p.stage = container.NewPadded(frame.Intro(
		"A sweep holds elections on generated networks of several sizes, and charts their time and messages.",
		"Choose the networks and their sizes, and press Run."))
	p.growth.Hide()
	p.Page = frame.Page{
		Name: "Sweep", Buttons: []fyne.CanvasObject{p.save},
		Primary: runButton(t.desk, "Measure how time and messages grow with the network", p.run),
		Headline: frame.NewHeadline(t.desk,
			"The paper says that time and messages grow linearly. Press Run to measure that."),
		Stage: p.stage, Drawer: frame.NewDrawer(),
		Inspector: frame.Inspector(
			frame.Section("The paper's experiment",
				kind.Row, nodes.Row, runs.Row, t.settings.rules.Row, attacker.Row, p.growth),
			t.settings.more(degree.Row)),
		OnFront: t.turned,
	}
	f.OnChanged, f.OnSubmit = p.refresh, p.Primary.Press
	return p
}

// checkNetworks asks the generator whether it can make each size.
func (p *sweepPage) checkNetworks(degree float64) error {
	for _, nodes := range p.sweep.Nodes {
		if err := (generate.Spec{Kind: p.sweep.Kind, Nodes: nodes, Degree: degree}).Check(); err != nil {
			return err
		}
	}
	return nil
}

func (p *sweepPage) run() {
	experiment := *p.sweep
	experiment.Trials = p.tab.settings.trials
	desk.Run(p.tab.desk, &p.running, &experiment, func(done desk.Done[*netcmd.SweepResult]) {
		if done.Err == nil {
			p.show(done.Outcome, done.Value)
		}
	})
}

// set fills in the form, and tells nobody.
func (p *sweepPage) set(s *netcmd.Sweep) {
	p.sweep.Family, p.sweep.Nodes, p.sweep.Runs, p.sweep.Attack = s.Family, s.Nodes, s.Runs, s.Attack
	p.form.Show()
}

func (p *sweepPage) show(o command.Outcome, result *netcmd.SweepResult) {
	p.result = result
	p.Headline.Show(o)
	v, table, overTime := p.Headline.Shown(), widgets.NewTable(), newChartPair()
	p.bySize.set(v.Charts)
	p.stage.Objects = []fyne.CanvasObject{p.bySize.content()}
	p.stage.Refresh()
	overTime.set(v.Charts[len(p.bySize):])
	table.Set(v.Tables[0])
	p.Drawer.SetPanels(frame.Panel{Name: "By size", Content: table},
		frame.Panel{Name: "Over time", Content: overTime.content()})
	say(p.growth, growthOf(result))
	p.refresh()
}

func (p *sweepPage) refresh() {
	p.Primary.DisableBecause(cmp.Or(p.form.Problem(), p.tab.settings.form.Problem()))
	p.save.DisableBecause(view.When(p.result == nil, "Press Run first."))
}

func (p *sweepPage) saveTo(path string) {
	d, result := p.tab.desk, p.result
	d.Work("Saving the sweep", func(_ context.Context, env *action.Env) error {
		return files.Save(env.Files, path, files.SaveOptions{Overwrite: true}, result.WriteCSV)
	}, func(err error) {
		if err == nil {
			d.Status(fmt.Sprintf("Saved %s.", path))
		}
	})
}

func (p *sweepPage) picture() image.Image {
	if p.result == nil {
		return nil
	}
	var pictures []image.Image
	for _, c := range p.Headline.Shown().Charts {
		pictures = append(pictures, c.Image(chart.Look{Width: 800, Height: 600, Scale: 2}))
	}
	return abreast(pictures)
}

// abreast sets pictures in a row.
func abreast(pictures []image.Image) image.Image {
	var size image.Point
	for _, p := range pictures {
		size = image.Pt(size.X+p.Bounds().Dx(), max(size.Y, p.Bounds().Dy()))
	}
	row := image.NewRGBA(image.Rectangle{Max: size})
	rest := row.Rect
	for _, p := range pictures {
		imagedraw.Draw(row, rest, p, p.Bounds().Min, imagedraw.Src)
		rest.Min.X += p.Bounds().Dx()
	}
	return row
}

// growthOf says what the fitted exponents mean.
func growthOf(r *netcmd.SweepResult) string {
	if r.TimeExponent == nil || r.MessagesExponent == nil {
		return ""
	}
	return fmt.Sprintf("Twice the nodes take %.2f times as long, and %.2f times the messages. "+
		"The paper has 2 for both.",
		math.Exp2(*r.TimeExponent), math.Exp2(*r.MessagesExponent))
}

func parseSizes(text string) (sizes []int, err error) {
	wrong := errors.New("give numbers of nodes, such as 50, 100, 200")
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",; ", r) }) {
		size, err := strconv.Atoi(word)
		if err != nil {
			return nil, wrong
		}
		sizes = append(sizes, size)
	}
	switch different := len(slices.Compact(slices.Sorted(slices.Values(sizes)))); {
	case different == 0:
		return nil, wrong
	case different > netcmd.MostSizes:
		return nil, fmt.Errorf("give at most %d sizes", netcmd.MostSizes)
	}
	return sizes, nil
}

func formatSizes(sizes []int) string {
	words := make([]string, len(sizes))
	for i, size := range sizes {
		words[i] = strconv.Itoa(size)
	}
	return strings.Join(words, ", ")
}
