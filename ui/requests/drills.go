package requests

import (
	"cmp"
	"maps"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/security/stage"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// drillsPage attacks demo banks, and fills a scoreboard with a row for each drill and a
// column for each scheme. A cell stays filled until it is run again, and plays when it is chosen.
type drillsPage struct {
	*page
	drills   []drill.Drill
	schemes  []demo.Scheme // the columns; the user's own by their paths
	outcomes map[stage.Cell]drill.Outcome

	only         []string // the names of the chosen drills; none for all
	against      demo.Scheme
	board        *scoreboardView
	views        *widgets.Pills
	title, story *widget.Label
}

// The two things that the page's stage shows.
const (
	tableView = iota
	attackView
)

func newDrillsPage(d *desk.Desk) *drillsPage {
	p := &drillsPage{
		drills: drill.All(), schemes: demo.Compared(), outcomes: make(map[stage.Cell]drill.Outcome),
		against: httpcmd.AllSchemes,
		title:   widgets.Paragraph(""), story: widgets.Paragraph("Click a cell to play its attack."),
	}
	p.page = newPage(d, "Drills",
		"Press Run drills to attack a scratch bank under each scheme, and count what it loses.",
		newButton(d, "Run drills", "Attack scratch banks. The console's is left alone.", p.start))
	which := form.ChoiceOf(p.form, "Drill", &p.only, p.choices, p.nameOf).Unlabelled().Remembered()
	against := form.ChoiceOf(p.form, "Scheme", &p.against, p.schemeChoices, schemeName).Remembered()
	own := newButton(d, "Add your own scheme…", "Give a webhook scheme's TOML file a column.", func() {
		d.ChooseFile([]string{".toml"}, func(path string) {
			p.set(&httpcmd.Drill{Scheme: demo.Scheme(path), Only: p.only})
		})
	})
	p.title.TextStyle.Bold, p.title.Hidden = true, true
	p.board = newScoreboardView(p.tell, p.open)
	p.views = widgets.NewPills(p.turnTo)
	p.play(newStageView(d, "Click a cell of the table to play its attack."))
	p.Buttons, p.Drawer = []fyne.CanvasObject{p.views}, frame.NewDrawer()
	p.Stage = container.NewStack(p.board.drawing, p.player.drawing)
	p.Inspector = frame.Inspector(
		frame.Section("Attack", which.Row, against.Row, own), frame.Section("What happened", p.title, p.story))
	p.fillBoard()
	p.turnTo(tableView)
	return p
}

func (p *drillsPage) schemeChoices() []demo.Scheme {
	return append(slices.Clone(p.schemes), httpcmd.AllSchemes)
}

// choices returns every drill, each one alone, and any several that a lesson has chosen.
func (p *drillsPage) choices() [][]string {
	choices := [][]string{nil}
	for _, each := range p.drills {
		choices = append(choices, []string{each.Name})
	}
	if len(p.only) > 1 {
		choices = append(choices, p.only)
	}
	return choices
}

func (p *drillsPage) nameOf(only []string) string {
	switch len(only) {
	case 0:
		return "Every drill"
	case 1:
		return p.drills[p.rowOf(only[0])].Title
	}
	return view.Count(len(only), "drill")
}

func (p *drillsPage) rowOf(name string) int {
	return max(0, slices.IndexFunc(p.drills, func(d drill.Drill) bool { return d.Name == name }))
}

func (p *drillsPage) start() { p.attack(p.against, p.only) }

func (p *drillsPage) attack(scheme demo.Scheme, only []string) {
	drills := command.New[httpcmd.Drill]()
	drills.Scheme, drills.Only = scheme, only
	p.announce(drills)
	run(p.page, drills, p.show, nil)
}

// set takes over an action's settings, and gives its scheme a column. A scheme's file takes the
// place of another of its name.
func (p *drillsPage) set(made *httpcmd.Drill) {
	p.against, p.only = cmp.Or(made.Scheme, demo.Standard), made.Only
	if column := p.columnOf(p.against); p.against != httpcmd.AllSchemes && column < 0 {
		p.schemes = append(p.schemes, p.against)
	} else if p.against.IsFile() {
		p.schemes[column] = p.against
		maps.DeleteFunc(p.outcomes, func(at stage.Cell, _ drill.Outcome) bool { return at.Scheme == column })
	}
	p.form.Show()
	p.fillBoard()
}

func (p *drillsPage) columnOf(scheme demo.Scheme) int {
	return slices.IndexFunc(p.schemes, func(s demo.Scheme) bool { return s.Short() == scheme.Short() })
}

func (p *drillsPage) fillBoard() {
	var columns []demo.Scheme
	for _, scheme := range p.schemes {
		columns = append(columns, scheme.Short())
	}
	p.board.show(httpcmd.Scoreboard(p.drills, columns, slices.Collect(maps.Values(p.outcomes))))
}

func (p *drillsPage) turnTo(shown int) {
	p.views.Set([]string{"Table", "Attack"}, shown)
	widgets.SetVisible(p.board.drawing, shown == tableView)
	widgets.SetVisible(p.player.drawing, shown == attackView)
	if shown == tableView {
		p.player.clear(p.player.hint)
	} else if at := p.board.board.Selected; at != nil {
		p.player.play(p.outcomes[*at].Story)
	}
}

// tell shows in words what happened in a cell.
func (p *drillsPage) tell(at stage.Cell) {
	p.title.SetText(view.Printable(p.drills[at.Attack].Title + ", under " + p.schemes[at.Scheme].Title()))
	p.title.Show()
	if outcome, ran := p.outcomes[at]; ran {
		p.story.SetText(view.Printable(httpcmd.Story(outcome)))
	} else {
		p.story.SetText("Press Enter to run this drill.")
	}
}

// open plays a cell's attack, which it first runs if it has to.
func (p *drillsPage) open(at stage.Cell) {
	switch outcome, ran := p.outcomes[at]; {
	case len(outcome.Story.Events) > 0:
		p.turnTo(attackView)
		p.desk.Window.Canvas().Focus(p.views) // from where an arrow leads back
	case !ran && !p.busy:
		p.attack(p.schemes[at.Scheme], []string{p.drills[at.Attack].Name})
	}
}

// show fills in a report's cells, and selects the first loss under the last scheme
// that has one. A drill that was run alone is played.
func (p *drillsPage) show(report *httpcmd.DrillReport) {
	cellOf := func(o drill.Outcome) stage.Cell {
		return stage.Cell{Attack: p.rowOf(o.Name), Scheme: p.columnOf(o.Scheme)}
	}
	lead := report.Drills[0]
	for _, outcome := range report.Drills {
		p.outcomes[cellOf(outcome)] = outcome
		if !outcome.Blocked && (lead.Blocked || lead.Scheme != outcome.Scheme) {
			lead = outcome
		}
	}
	p.Drawer.SetPanels(frame.PanelsOf(report.View())...)
	p.fillBoard()
	p.board.choose(cellOf(lead))
	if len(report.Drills) == 1 && len(lead.Story.Events) > 0 {
		p.turnTo(attackView)
	} else {
		p.turnTo(tableView)
	}
}
