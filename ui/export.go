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
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/report"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

func (s *Shell) exportItems() []*fyne.MenuItem {
	whole := item("Export a report of what you have done…", s.exportRecording)
	if s.lesson != nil {
		whole = item("Export a report of this lesson…", s.exportLesson)
	}
	return []*fyne.MenuItem{
		item("Export a picture…", s.exportPicture),
		item("Export a table as CSV…", s.exportTable),
		keyed(item("Export a report of this result…", s.exportResult), control, fyne.KeyE),
		whole,
	}
}

// export asks for a file and fills it in the background. It uses the user's desk
// even during a lesson, whose own desk reaches only a scratch folder.
func (s *Shell) export(title, suggested string, write func(context.Context, io.Writer) error) {
	d := s.own.desk
	d.ChooseTarget(title, suggested, func(path string) {
		d.Work("Exporting", func(ctx context.Context, env *action.Env) error {
			return files.Save(env.Files, path, files.SaveOptions{Overwrite: true}, func(w io.Writer) error { return write(ctx, w) })
		}, func(err error) {
			if err == nil {
				s.status.say("Saved " + path)
			}
		})
	})
}

// lastResult returns the last result of the tab in front, or says that there is none.
func (s *Shell) lastResult() (last command.Outcome, ok bool) {
	if last = s.front().current().tab.Outcome(); last.Result == nil {
		s.status.say("This tab has no result yet.")
	}
	return last, last.Result != nil
}

// fileNameOf suggests a name such as net-elect.csv.
func fileNameOf(o command.Outcome, extension string) string {
	return strings.ReplaceAll(command.LineOf(o.Action).Command, " ", "-") + extension
}

func (s *Shell) exportPicture() {
	p := s.front().current()
	picture := p.picture()
	s.export("Export a picture", p.name+".png", func(_ context.Context, w io.Writer) error { return png.Encode(w, picture) })
}

// picture returns the tab's own picture, or else the tab as it looks.
func (p *slot) picture() image.Image {
	if tab, ok := p.tab.(desk.Pictured); ok {
		if picture := tab.Picture(); picture != nil {
			return picture
		}
	}
	// The window's own Capture comes out black with some OpenGL drivers.
	defer p.holder.Refresh() // puts the content back at the window's size
	return widgets.Snapshot(p.tab.Content(), p.holder.Size())
}

func (s *Shell) exportTable() {
	last, ok := s.lastResult()
	if !ok {
		return
	}
	save := func(t view.Table) {
		s.export("Export a table", fileNameOf(last, ".csv"), func(ctx context.Context, w io.Writer) error { return report.WriteCSV(ctx, w, t) })
	}
	tables := slices.DeleteFunc(last.MaskedView().Tables, func(t view.Table) bool { return t.Len == 0 })
	switch len(tables) {
	case 0:
		s.status.say("This result has no table. Export a report instead.")
	case 1:
		save(tables[0])
	default:
		s.chooseTable(tables, save)
	}
}

func (s *Shell) chooseTable(tables []view.Table, chosen func(view.Table)) {
	list := container.NewVBox()
	box := widgets.NewDialog(s.window, "Which table?", "Cancel", list)
	for _, t := range tables {
		name := t.Title
		if name == "" && t.Headed() {
			name = strings.Join(t.Header(), ", ")
		}
		label := fmt.Sprintf("%.80s (%s)", view.Printable(cmp.Or(name, "Summary")), view.Count(t.Len, "row"))
		choice := widgets.PlainButton(label, func() { box.Hide(); chosen(t) })
		choice.Alignment = widget.ButtonAlignLeading
		list.Add(choice)
	}
	widgets.ShowDialog(s.window, box)
}

func (s *Shell) exportReport(suggested string, r report.Report) {
	if r.Empty() {
		s.status.say("There is nothing to report yet.")
		return
	}
	s.export("Export a report", suggested, r.WriteHTML)
}

func (s *Shell) exportResult() {
	if last, ok := s.lastResult(); ok {
		s.report(last)
	}
}

func (s *Shell) report(o command.Outcome) {
	s.exportReport(fileNameOf(o, ".html"), report.OfOutcome(o))
}

// exportLesson reports on the steps that have been shown so far.
func (s *Shell) exportLesson() {
	var played []scenario.Played
	for _, step := range s.lesson.shown {
		played = append(played, step.Played)
	}
	s.exportReport("lesson.html", report.OfScenario(s.lesson.player.Scenario, played))
}

func (s *Shell) exportRecording() {
	s.exportReport("recording.html", report.OfRecording("A recording of work in Trustbench", &s.recorder))
}
