package requests

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// drillsPage attacks demo banks, and fills a table with a row for each drill
// and a column for each scheme. A cell stays filled until it is run again.
type drillsPage struct {
	*page
	drills   []drill.Drill
	schemes  []demo.Scheme
	outcomes map[drillCell]drill.Outcome

	only         []string // the names of the chosen drills; none for all
	against      demo.Scheme
	table        *widgets.Grid
	title, story *widget.Label
}

// A drillCell is one drill against one scheme.
type drillCell struct {
	drill  string
	scheme demo.Scheme
}

func newDrillsPage(d *desk.Desk) *drillsPage {
	p := &drillsPage{
		drills: drill.ForBanks(), schemes: []demo.Scheme{demo.Off, demo.Paper, demo.Standard}, outcomes: make(map[drillCell]drill.Outcome),
		against: httpcmd.AllSchemes,
		title:   widgets.Paragraph(""), story: widgets.Paragraph("Run the drills, then click a cell for its story."),
	}
	p.page = newPage(d, "Drills", "Press Run drills to attack a scratch bank under each scheme, and count what it loses.",
		newButton(d, "Run drills", "Attack scratch banks. The console's is left alone.", p.start))
	which := form.ChoiceOf(p.form, "Drill", &p.only, p.choices, p.nameOf).Unlabelled().Remembered()
	against := form.Choice(p.form, "Scheme", &p.against, append([]demo.Scheme{demo.Off, demo.Paper, demo.Standard}, httpcmd.AllSchemes), schemeName).Remembered()
	p.title.TextStyle.Bold, p.title.Hidden = true, true
	p.table = p.newTable()
	p.Stage = margin(p.table)
	p.Inspector = frame.Inspector(
		frame.Section("Attack", which.Row, against.Row), frame.Section("What happened", p.title, p.story))
	return p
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

func (p *drillsPage) start() {
	drills := command.New[httpcmd.Drill]()
	drills.Scheme, drills.Only = p.against, p.only
	p.announce(drills)
	run(p.page, drills, p.show, nil)
}

func (p *drillsPage) set(made *httpcmd.Drill) {
	p.against, p.only = cmp.Or(made.Scheme, demo.Standard), made.Only
	p.form.Show()
}

func (p *drillsPage) newTable() *widgets.Grid {
	const titleWidth = 21
	table := widgets.NewGrid(
		func() (int, int) { return len(p.drills), 1 + len(p.schemes) },
		func() fyne.CanvasObject {
			return container.NewBorder(nil, nil, widget.NewIcon(nil), nil, widget.NewLabel("inconclusive"))
		},
		p.fillCell)
	table.ShowHeaderRow = true
	table.CreateHeader = func() fyne.CanvasObject { return widgets.Heading("") }
	table.UpdateHeader = func(id widget.TableCellID, cell fyne.CanvasObject) {
		heading := "Attack"
		if id.Col > 0 {
			heading = schemeName(p.schemes[id.Col-1])
		}
		cell.(*widget.Label).SetText(heading)
	}
	table.OnSelected = p.tell
	table.SetColumnWidth(0, titleWidth*theme.TextSize())
	return table
}

func (p *drillsPage) outcomeAt(id widget.TableCellID) (outcome drill.Outcome, ok bool) {
	if id.Row >= 0 && id.Col > 0 {
		outcome, ok = p.outcomes[drillCell{p.drills[id.Row].Name, p.schemes[id.Col-1]}]
	}
	return outcome, ok
}

func (p *drillsPage) fillCell(id widget.TableCellID, cell fyne.CanvasObject) {
	parts := cell.(*fyne.Container).Objects
	label, icon := parts[0].(*widget.Label), parts[1].(*widget.Icon)
	outcome, ran := p.outcomeAt(id)
	icon.Hidden = !ran
	switch verdict := httpcmd.VerdictOf(outcome); {
	case id.Col == 0:
		label.Text, label.Importance = p.drills[id.Row].Title, widget.MediumImportance
	case !ran:
		label.Text, label.Importance = "–", widget.LowImportance
	default:
		label.Text, label.Importance = httpcmd.BankResult(outcome), importanceOf(verdict)
		icon.Resource = widgets.VerdictMark(verdict)
	}
	cell.Refresh()
}

// tell shows the story of a cell.
func (p *drillsPage) tell(id widget.TableCellID) {
	if outcome, ok := p.outcomeAt(id); ok {
		p.title.SetText(outcome.Title + ", under " + outcome.Scheme.Title())
		p.story.SetText(view.Printable(httpcmd.Story(outcome)))
	} else if id.Row >= 0 {
		p.title.SetText(p.drills[id.Row].Title)
		p.story.SetText("Run this drill, then click one of its results.")
	}
	p.title.Show()
}

// show fills in a report's cells, and tells the story of the first loss under
// the strongest scheme that has one.
func (p *drillsPage) show(report *httpcmd.DrillReport) {
	lead := report.Drills[0]
	for _, outcome := range report.Drills {
		p.outcomes[drillCell{outcome.Name, outcome.Scheme}] = outcome
		if !outcome.Blocked && (lead.Blocked || lead.Scheme != outcome.Scheme) {
			lead = outcome
		}
	}
	p.table.UnselectAll()
	p.table.Refresh()
	at := widget.TableCellID{Row: p.rowOf(lead.Name), Col: 1 + slices.Index(p.schemes, lead.Scheme)}
	p.table.Select(at)
	p.table.ScrollToTop() // Select scrolls too far in a table that has not been laid out yet
	if at.Row > len(p.drills)/2 {
		p.table.ScrollToBottom()
	}
}
