package network

import (
	"cmp"
	"context"
	"image"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/trustbench/trustbench/netsim/topology/format"
	"github.com/trustbench/trustbench/ui/form"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// comparePage shows with net compare how one election ends under each set of rules, or in two designs.
type comparePage struct {
	frame.Page
	tab     *Tab
	columns *comparison
	running desk.Latest

	form       *form.Form
	subject    subject
	other      string // the file of the second design
	otherField *form.Field
	rules      fyne.CanvasObject // the shared choice, which only two designs have a use for

	asked   bool // there is a result, or one on its way
	endings []ending
	seen    viewing // how they were drawn
	painted look
	redraw  func() // nil without a result
}

// subject is what is compared.
type subject uint8

const (
	setsOfRules    subject = iota
	beforeAndAfter         // the network without and with the links of the Protect page
	anotherFile
)

func (s subject) String() string {
	return [...]string{"Sets of rules", "With new links", "With a file"}[s]
}

func newComparePage(t *Tab) *comparePage {
	p := &comparePage{tab: t, columns: newComparison(), form: form.New(nil, "")}
	p.rules = container.NewStack(t.settings.rules.Row)
	subjects := []subject{setsOfRules, beforeAndAfter, anotherFile}
	choice := form.Choice(p.form, "Compare", &p.subject, subjects, subject.String)
	p.otherField = form.Path(p.form, "The other design", &p.other, form.Required(), func(chosen func(string)) {
		t.desk.ChooseFile(format.Extensions(), chosen)
	}).Stacked()
	p.Page = frame.Page{
		Name:     "Compare",
		Primary:  runButton(t.desk, "Hold the same election on each side", p.run),
		Headline: frame.NewHeadline(t.desk, ""),
		Stage:    p.columns.content, Drawer: frame.NewDrawer(),
		Inspector: frame.Inspector(
			frame.Section("Side by side", choice.Row, p.otherField.Row),
			frame.Section("Election", p.rules, t.plan.content),
			t.settings.scoring, t.settings.more()),
		OnFront: func() {
			t.turned()
			if !p.asked {
				p.Primary.Press()
			} else if p.redraw != nil && p.seen != t.viewing() {
				p.redraw()
			}
		},
	}
	p.form.OnSubmit = p.Primary.Press
	p.form.OnChanged = func() {
		p.reset()
		p.refresh()
		if !typingIn(t.desk, p.otherField) && !p.Primary.Disabled() {
			p.Primary.Press()
		}
	}
	return p
}

// turnTo brings the page to the front, with a subject.
func (p *comparePage) turnTo(s subject) {
	p.subject = s
	p.form.Show()
	p.reset()
	p.tab.TurnTo(&p.Page)
}

// set fills in the form for a result from elsewhere, and runs nothing.
func (p *comparePage) set(compare *netcmd.Compare) {
	p.subject, p.other = setsOfRules, compare.Other
	if compare.Other != "" {
		p.subject = anotherFile
	}
	p.form.Show()
	p.refresh()
}

func (p *comparePage) refresh() {
	widgets.SetVisible(p.otherField.Row, p.subject == anotherFile)
	widgets.SetVisible(p.rules, p.subject != setsOfRules)
	p.Primary.DisableBecause(cmp.Or(p.tab.problem(), p.form.Problem()))
}

func (p *comparePage) run() {
	t := p.tab
	p.asked, p.redraw = true, nil
	compare := &netcmd.Compare{Conditions: t.settings.trials.Conditions, Disturbances: t.model.plan.disturbances()}
	if p.subject != setsOfRules {
		compare.Rules = new(t.settings.trials.Rules)
	}
	if p.subject == beforeAndAfter {
		p.runBeforeAndAfter(compare)
		return
	}
	t.withSource(&p.running, func(source netcmd.Source) {
		compare.Source = source
		if p.subject == anotherFile {
			compare.Other = p.other
			if source.File != t.Editor.Source() { // a copy in the workspace has no name worth showing
				compare.Names = []string{t.Editor.Name(), filepath.Base(p.other)}
			}
		}
		p.hold(compare)
	})
}

// runBeforeAndAfter takes the links that have just been added, or else those that would be proposed.
func (p *comparePage) runBeforeAndAfter(compare *netcmd.Compare) {
	t, wanted := p.tab, p.running.Begin()
	g, harden, links := t.model.network, t.protect.links.harden(netcmd.Source{}), t.protect.links.justAdded()
	p.running.Job = t.desk.Work("Choosing the links", func(ctx context.Context, _ *action.Env) (err error) {
		if links == nil {
			links, err = harden.Propose(ctx, g)
		}
		return err
	}, func(err error) {
		if err != nil || !wanted() {
			return
		}
		if len(links.Links) == 0 {
			p.Headline.Prompt(links.View().Sentence)
			return
		}
		t.WithSnapshot(links.Graph, func(before string) {
			t.WithSnapshot(links.Plan.Hardened, func(after string) {
				compare.Source, compare.Other = netcmd.Source{File: before, Weights: t.settings.weights}, after
				compare.Names = []string{"Before", "After"}
				if wanted() {
					p.hold(compare)
				}
			})
		})
	})
}

func (p *comparePage) hold(compare *netcmd.Compare) {
	desk.Run(p.tab.desk, &p.running, compare, func(done desk.Done[*netcmd.CompareResult]) {
		switch {
		case done.Err != nil:
		case p.tab.fileChanged(compare.File, done.Value.Elections[0].Graph):
			p.tab.Show(done.Outcome)
		default:
			p.show(done.Outcome, done.Value)
		}
	})
}

// show draws the endings in the background, as the network is seen on the other pages, and then presents them.
func (p *comparePage) show(o command.Outcome, result *netcmd.CompareResult) {
	seen, wanted := p.tab.viewing(), p.running.Begin()
	p.asked, p.seen, p.redraw = true, seen, func() { p.show(o, result) }
	var endings []ending
	var painted look
	p.running.Job = p.tab.desk.Work("Drawing the outcomes", func(ctx context.Context, _ *action.Env) (err error) {
		if endings, err = seen.endingsOf(ctx, o, result); err == nil {
			painted, err = seen.paint(ctx, endings)
		}
		return err
	}, func(err error) {
		if err == nil && wanted() {
			p.endings, p.painted = endings, painted
			p.columns.show(endings, painted)
			p.Headline.Show(o)
			p.Drawer.SetPanels(frame.PanelsOf(p.Headline.Shown())...)
		}
	})
}

func (p *comparePage) reset() {
	p.running.Abandon()
	p.asked, p.redraw = false, nil
	p.Headline.Prompt("Press Run to hold this election on each side.")
	if p.endings != nil {
		p.endings = nil
		p.columns.show(nil, look{})
		p.Drawer.SetPanels()
	}
}

// picture shows a twin, so that the headings and the legend are in it and the window is not disturbed.
func (p *comparePage) picture() image.Image {
	if p.endings == nil {
		return nil
	}
	twin := newComparison()
	twin.show(p.endings, p.painted)
	return widgets.Snapshot(twin.content, p.columns.content.Size())
}
