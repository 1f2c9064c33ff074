package requests

import (
	"fmt"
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
	"github.com/trustbench/trustbench/ui/widgets"
)

// drillsPage attacks demo banks, and fills a table with a row for each drill
// and a column for each scheme. A cell stays filled until it is run again.
type drillsPage struct {
	*page
	drills  []drill.Drill
	schemes []demo.Scheme
	results map[bout]drill.Outcome

	which, against *widgets.Select
	only           []string // the drills that which names; none for all
	table          *widgets.Grid
	title, story   *widget.Label
}

// bout is one drill against one scheme.
type bout struct {
	drill  string
	scheme demo.Scheme
}

func newDrillsPage(d *desk.Desk, show func(command.Outcome)) *drillsPage {
	p := &drillsPage{drills: drill.ForBanks(), schemes: demo.Schemes(), results: make(map[bout]drill.Outcome)}
	p.page = newPage(d, "Drills", "Press Run drills to attack a scratch bank under each scheme, and count what it loses.",
		newButton(d, "Run drills", theme.MediaPlayIcon(), "Attack scratch banks. The one on the right is left alone.", func() {
			p.work("Running the drills…", line{"http", "drill"}.with("scheme", p.against.Selected).withEach("only", p.only), show)
		}))
	p.against = newSchemeSelect()
	p.against.Options, p.against.Selected = append(p.against.Options, string(httpcmd.AllSchemes)), string(httpcmd.AllSchemes)
	p.which = widgets.NewSelect([]string{"Every drill"}, func(string) { p.chooseDrill() })
	p.which.Selected = p.which.Options[0]
	for _, each := range p.drills {
		if p.which.Options = append(p.which.Options, each.Title); len(each.Title) > len(p.which.PlaceHolder) {
			p.which.PlaceHolder = each.Title // which sets the width
		}
	}
	p.which.SetSelected(d.Prefs.StringWithFallback(drillPref, p.which.Selected))
	p.against.SetSelected(d.Prefs.StringWithFallback(againstPref, p.against.Selected))
	p.against.OnChanged = func(scheme string) { d.Prefs.SetString(againstPref, scheme) }
	p.toolbar.Objects = append(p.toolbar.Objects, p.which, labelled("against", p.against))

	p.title, p.story = widgets.Paragraph(""), widgets.Paragraph("Run the drills, then click a cell for its story.")
	p.title.TextStyle.Bold = true
	p.title.SetText("What happened")
	p.table = p.newTable()
	sides := container.NewHSplit(p.table, container.NewStack(widgets.NewTint(), container.NewVScroll(container.NewVBox(p.title, p.story))))
	sides.Offset = 0.72
	p.item.Content = sides
	return p
}

func (p *drillsPage) chooseDrill() {
	p.desk.Prefs.SetString(drillPref, p.which.Selected)
	p.only = nil
	if at := p.which.SelectedIndex(); at > 0 && at <= len(p.drills) {
		p.only = []string{p.drills[at-1].Name}
	}
}

func (p *drillsPage) newTable() *widgets.Grid {
	table := widgets.NewGrid(
		func() (int, int) { return len(p.drills), 1 + len(p.schemes) },
		func() fyne.CanvasObject {
			return container.NewBorder(nil, nil, widget.NewIcon(nil), nil, widget.NewLabel("lost"+" 1,000"))
		},
		p.fillCell)
	table.ShowHeaderRow = true
	table.CreateHeader = func() fyne.CanvasObject { return widgets.Heading("") }
	table.UpdateHeader = func(id widget.TableCellID, cell fyne.CanvasObject) {
		heading := "Attack"
		if id.Col > 0 {
			heading = string(p.schemes[id.Col-1])
		}
		cell.(*widget.Label).SetText(heading)
	}
	table.OnSelected = p.tell
	table.SetColumnWidth(0, 300)
	return table
}

func (p *drillsPage) outcomeAt(id widget.TableCellID) (outcome drill.Outcome, ok bool) {
	if id.Row >= 0 && id.Col > 0 {
		outcome, ok = p.results[bout{p.drills[id.Row].Name, p.schemes[id.Col-1]}]
	}
	return outcome, ok
}

func (p *drillsPage) fillCell(id widget.TableCellID, cell fyne.CanvasObject) {
	parts := cell.(*fyne.Container).Objects
	label, icon := parts[0].(*widget.Label), parts[1].(*widget.Icon)
	outcome, ran := p.outcomeAt(id)
	icon.Hidden = !ran
	switch {
	case id.Col == 0:
		label.Text, label.Importance = p.drills[id.Row].Title, widget.MediumImportance
	case !ran:
		label.Text, label.Importance = "–", widget.LowImportance
	case outcome.Blocked:
		label.Text, label.Importance, icon.Resource = "blocked", widget.SuccessImportance, theme.NewSuccessThemedResource(theme.ConfirmIcon())
	case outcome.Verdict == drill.Inconclusive:
		label.Text, label.Importance = "inconclusive", widget.WarningImportance
		icon.Resource = theme.NewWarningThemedResource(theme.QuestionIcon())
	default:
		label.Text, label.Importance = "lost"+" "+view.Figure(outcome.Lost), widget.DangerImportance
		icon.Resource = theme.NewErrorThemedResource(theme.CancelIcon())
	}
	cell.Refresh()
}

// tell shows the story of a cell.
func (p *drillsPage) tell(id widget.TableCellID) {
	if outcome, ok := p.outcomeAt(id); ok {
		p.title.SetText(fmt.Sprintf("%s, under %s", outcome.Title, outcome.Scheme))
		p.story.SetText(view.Printable(outcome.Detail))
	} else if id.Row >= 0 {
		p.title.SetText(p.drills[id.Row].Title)
		p.story.SetText("Run this drill, then click one of its results.")
	}
}

// present fills in a report's cells, and tells the story of its most telling
// one: the first loss under the strongest scheme that has one.
func (p *drillsPage) present(report *httpcmd.DrillReport, made *httpcmd.Drill) {
	lead := report.Drills[0]
	for _, outcome := range report.Drills {
		p.results[bout{outcome.Name, outcome.Scheme}] = outcome
		if !outcome.Blocked && (lead.Blocked || lead.Scheme != outcome.Scheme) {
			lead = outcome
		}
	}
	p.only = made.Only
	choose(p.against, string(made.Scheme))
	switch len(made.Only) {
	case 0:
		choose(p.which, p.which.Options[0])
	case 1:
		choose(p.which, lead.Title)
	default:
		p.which.Selected = view.Count(len(made.Only), "drill")
		p.which.Refresh()
	}
	p.table.UnselectAll()
	p.table.Refresh()
	at := widget.TableCellID{
		Row: slices.IndexFunc(p.drills, func(d drill.Drill) bool { return d.Name == lead.Name }),
		Col: 1 + slices.Index(p.schemes, lead.Scheme),
	}
	p.table.Select(at)
	p.table.ScrollToTop() // Select scrolls too far in a table that has not been laid out yet
	if at.Row > len(p.drills)/2 {
		p.table.ScrollToBottom()
	}
}
