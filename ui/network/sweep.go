package network

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/draw"
	"math"
	"slices"
	"strconv"
	"strings"

	lab "github.com/trustbench/trustbench/netsim/election/sweep"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/netsim/election/attack"
	"github.com/trustbench/trustbench/netsim/election/sim"
	"github.com/trustbench/trustbench/netsim/topology/generate"
	"github.com/trustbench/trustbench/ui/widgets"
)

// sweep is the form of net sweep, and its result: four charts, and a row for each size.
type sweep struct {
	prompted
	form fyne.CanvasObject

	kind, attack        *widgets.Select
	nodes, runs, degree *widgets.Field
	save                *widgets.Button
	inherited, growth   *widget.Label
	pages               *container.AppTabs
	charts              []*widgets.Chart
	table               *widgets.Table

	result *netcmd.SweepResult // nil until there is one, and so is view
	view   *view.View
}

func newSweep(t *Tab) *sweep {
	s := &sweep{
		kind: widgets.NewSelect(namesOf(generate.Kinds()), nil), attack: widgets.NewSelect(append([]string{"none"}, namesOf(attack.Kinds())...), nil),
		inherited: note(""), growth: widgets.Paragraph(""), table: widgets.NewTable(),
		save: widgets.NewButton(t.desk.Status, "Save as CSV", theme.DocumentSaveIcon(), "Save a row of figures for each size.", t.saveSweep),
	}
	s.kind.Selected, s.attack.Selected = s.kind.Options[0], s.attack.Options[0]
	s.nodes, s.runs = widgets.NewField("50, 100, 200, 400", s.checkSizes), widgets.NewField("10", checkRuns)
	s.degree = widgets.NewField("", s.checkDegree)
	s.table.LeastRows = 4
	s.degree.Entry.SetPlaceHolder("the kind's own")
	changed := func() {
		s.remark()
		t.refresh()
	}
	s.kind.OnChanged = func(string) { changed() }
	s.attack.OnChanged = s.kind.OnChanged
	s.nodes.OnChanged, s.runs.OnChanged, s.degree.OnChanged = changed, changed, changed
	s.form = container.NewPadded(container.NewVBox(widgets.Heading("The paper's experiment"), form(
		row{"Networks", s.kind}, row{"Sizes", s.nodes}, row{"Runs of each", s.runs},
		row{"Mean degree", s.degree}, row{"Attacker", s.attack},
	), s.inherited, s.growth, s.save))
	for range 4 {
		s.charts = append(s.charts, widgets.NewChart(chart.Chart{}))
	}
	s.pages = container.NewAppTabs(
		container.NewTabItem("By size", container.NewGridWithColumns(2, s.charts[0], s.charts[1])),
		container.NewTabItem("Over time", container.NewGridWithColumns(2, s.charts[2], s.charts[3])),
	)
	s.prompted = newPrompted(widgets.Turnable(s.pages))
	s.show(nil)
	return s
}

// remark judges again the fields whose limits depend on the others.
func (s *sweep) remark() {
	s.nodes.Mark()
	s.degree.Mark()
}

func (s *sweep) problem() string {
	return unless(cmp.Or(s.nodes.Err(), s.runs.Err(), s.degree.Err()) == nil, "Correct the marked setting of the sweep first.")
}

// set fills in the form, and tells nobody.
func (s *sweep) set(c *netcmd.Sweep) {
	preset(s.kind, string(c.Kind))
	preset(s.attack, s.attack.Options[0])
	if c.Attack != nil {
		preset(s.attack, c.Attack.String())
	}
	s.nodes.SetText(strings.Join(namesOf(c.Nodes), ", "))
	s.runs.SetText(strconv.Itoa(c.Runs))
	s.degree.SetText(unless(c.Degree == 0, formatShare(c.Degree)))
}

// args returns the form as the words after net sweep. It has no problem.
func (s *sweep) args() []string {
	sizes, _ := parseSizes(s.nodes.Text())
	args := []string{s.kind.Selected, "--nodes=" + strings.Join(namesOf(sizes), ","), "--runs=" + strings.TrimSpace(s.runs.Text())}
	if degree, _ := parseDegree(s.degree.Text()); degree > 0 {
		args = append(args, "--degree="+formatShare(degree))
	}
	if s.attack.SelectedIndex() > 0 {
		args = append(args, "--attack="+s.attack.Selected)
	}
	return args
}

// show presents a result, or nil.
func (s *sweep) show(r *netcmd.SweepResult) {
	s.result = r
	s.save.DisableBecause(unless(r != nil, "Press Run first."))
	if !s.say(unless(r != nil, "Time, messages, candidates and consensus will be charted here, for each size.")) {
		return
	}
	s.view = new(r.View())
	s.view.Failed = slices.ContainsFunc(r.Rows, func(row lab.Row) bool { return row.Stolen+row.Split > 0 })
	for i := range min(len(s.charts), len(s.view.Charts)) {
		s.charts[i].Set(s.view.Charts[i])
	}
	s.table.Set(s.view.Tables[0])
	say(s.growth, sentences(growthOf("Time", r.TimeExponent), growthOf("Messages", r.MessagesExponent)))
}

// growthOf says what a fitted exponent means.
func growthOf(what string, exponent *float64) string {
	if exponent == nil {
		return ""
	}
	return fmt.Sprintf("%s: × %.2f for twice the nodes, where the paper has × 2.", what, math.Exp2(*exponent))
}

// inherit names the settings that a sweep shares with a single election.
func (s *sweep) inherit(c sim.Config) {
	say(s.inherited, fmt.Sprintf("Tolerate %d, loss %g and seed %d, as set under Watch.", c.Tolerate, c.Loss, c.Seed))
}

func (s *sweep) picture() image.Image {
	var pictures []image.Image
	for _, c := range s.view.Charts {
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
		draw.Draw(row, rest, p, p.Bounds().Min, draw.Src)
		rest.Min.X += p.Bounds().Dx()
	}
	return row
}

func (t *Tab) runSweep() {
	wanted := t.sweeping.Begin()
	args := slices.Concat([]string{"net", "sweep"}, t.sweep.args(), t.settings.trialFlags(t.settings.chosenRules()))
	t.sweeping.Job = t.desk.RunLine(args, func(o command.Outcome) {
		if result, ok := o.Result.(*netcmd.SweepResult); ok && wanted() {
			t.sweep.show(result)
			t.refresh()
		}
	})
}

func (t *Tab) saveSweep() {
	t.desk.ChooseTarget("Save the sweep", "sweep.csv", t.saveSweepTo)
}

func (t *Tab) saveSweepTo(path string) {
	result := t.sweep.result
	t.desk.Work("Saving the sweep", func(_ context.Context, env *action.Env) error {
		return files.Save(env.Files, path, files.SaveOptions{Overwrite: true}, result.WriteCSV)
	}, func(err error) {
		if err == nil {
			t.desk.Status(fmt.Sprintf("Saved %s.", path))
		}
	})
}
