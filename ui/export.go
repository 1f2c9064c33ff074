package ui

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/report"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

func (s *Shell) exportItems() []*fyne.MenuItem {
	whole := item(lang.L("Export a report of this sitting…"), s.exportSitting)
	if s.lesson != nil {
		whole = item(lang.L("Export a report of this lesson…"), s.exportLesson)
	}
	return []*fyne.MenuItem{
		item(lang.L("Export a picture…"), s.exportPicture),
		item(lang.L("Export a table as CSV…"), s.exportTable),
		keyed(item(lang.L("Export a report of this result…"), s.exportResult), control, fyne.KeyE),
		whole,
	}
}

// export asks for a file and fills it in the background. It uses the user's desk
// even during a lesson, whose own desk reaches only a scratch folder.
func (s *Shell) export(title, suggested string, write func(context.Context, io.Writer) error) {
	d := s.own.desk
	d.ChooseTarget(title, suggested, func(path string) {
		d.Work(lang.L("Exporting"), func(ctx context.Context, env *action.Env) error {
			return files.Save(env.Files, path, files.SaveOptions{Overwrite: true}, func(w io.Writer) error { return write(ctx, w) })
		}, func(err error) {
			if err == nil {
				s.status.say(lang.L("Saved") + " " + path)
			}
		})
	})
}

// lastResult returns the last result of the tab in front, or says that there is none.
func (s *Shell) lastResult() (last command.Outcome, ok bool) {
	if last = s.front().current().last; last.Result == nil {
		s.status.say(lang.L("This tab has no result yet."))
	}
	return last, last.Result != nil
}

// fileNameOf suggests a name such as net-elect.csv.
func fileNameOf(o command.Outcome, extension string) string {
	return strings.Join(o.Args[:2], "-") + extension
}

func (s *Shell) exportPicture() {
	p := s.front().current()
	picture := p.picture()
	s.export(lang.L("Export a picture"), p.name+".png", func(_ context.Context, w io.Writer) error { return png.Encode(w, picture) })
}

// picture returns the tab's own picture, or else the tab as it looks.
func (p *page) picture() image.Image {
	if tab, ok := p.tab.(desk.Pictured); ok {
		if picture := tab.Picture(); picture != nil {
			return picture
		}
	}
	// The window's own Capture comes out black with some OpenGL drivers.
	defer p.holder.Refresh() // puts the content back at the window's size
	return widgets.Snapshot(p.tab.Content(), p.holder.Size())
}

// comparison returns the comparison that the tab shows, or no parts.
func (p *page) comparison() (answer action.View, parts []report.Part) {
	if tab, ok := p.tab.(desk.Comparer); ok {
		return tab.Comparison()
	}
	return answer, nil
}

// tables returns the tables of the tab's comparison, or else those of its result that have rows.
func (p *page) tables() []action.Table {
	if answer, parts := p.comparison(); len(parts) > 0 {
		return answer.Tables
	}
	return slices.DeleteFunc(p.last.MaskedView().Tables, func(t action.Table) bool { return t.Len == 0 })
}

func (s *Shell) exportTable() {
	last, ok := s.lastResult()
	if !ok {
		return
	}
	save := func(t action.Table) {
		s.export(lang.L("Export a table"), fileNameOf(last, ".csv"), func(ctx context.Context, w io.Writer) error { return report.WriteCSV(ctx, w, t) })
	}
	switch tables := s.front().current().tables(); len(tables) {
	case 0:
		s.status.say(lang.L("This result has no table. Export a report instead."))
	case 1:
		save(tables[0])
	default:
		s.chooseTable(tables, save)
	}
}

func (s *Shell) chooseTable(tables []action.Table, chosen func(action.Table)) {
	list := container.NewVBox()
	box := widgets.NewDialog(s.window, lang.L("Which table?"), lang.L("Cancel"), list)
	for _, t := range tables {
		name := t.Title
		if name == "" && t.Headed() {
			name = strings.Join(t.Header(), ", ")
		}
		label := fmt.Sprintf("%.80s (%s)", action.Printable(cmp.Or(name, lang.L("Summary"))), action.Count(t.Len, "row"))
		choice := widgets.PlainButton(label, func() { box.Hide(); chosen(t) })
		choice.Alignment = widget.ButtonAlignLeading
		list.Add(choice)
	}
	widgets.ShowDialog(s.window, box)
}

func (s *Shell) exportReport(suggested string, r report.Report) {
	if r.Empty() {
		s.status.say(lang.L("There is nothing to report yet."))
		return
	}
	s.export(lang.L("Export a report"), suggested, r.WriteHTML)
}

func (s *Shell) exportResult() {
	p := s.front().current()
	if answer, parts := p.comparison(); len(parts) > 0 {
		s.exportReport("comparison.html", report.OfComparison(p.title+": "+lang.L("comparison"), answer, parts))
	} else if last, ok := s.lastResult(); ok {
		s.exportReport(fileNameOf(last, ".html"), report.OfOutcome(p.title+": "+last.Args[1], last))
	}
}

// exportLesson reports on the steps that have been shown so far.
func (s *Shell) exportLesson() {
	var played []scenario.Played
	for _, step := range s.lesson.shown {
		played = append(played, step.Played)
	}
	s.exportReport("lesson.html", report.OfScenario(s.lesson.player.Scenario, played))
}

func (s *Shell) exportSitting() {
	s.exportReport("sitting.html", report.OfSitting(lang.L("A sitting with Trustbench"), &s.sitting))
}
