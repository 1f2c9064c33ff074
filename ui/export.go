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

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/recorder"
	"github.com/trustbench/trustbench/core/report"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// exporter takes results out of the window, as files or as commands on the clipboard.
type exporter struct {
	desk      *desk.Desk // the user's even during a lesson, whose own desk reaches only a scratch folder
	tabs      *tabArea
	recorder  *recorder.Recorder // what was done in the user's own tabs
	clipboard fyne.Clipboard
}

// lastResult returns the result that is in sight, or says that there is none.
func (e *exporter) lastResult() (last command.Outcome, ok bool) {
	last = e.tabs.outcome()
	if last.Result == nil {
		e.desk.Status("There is no result here yet.")
	}
	return last, last.Result != nil
}

// fileNameOf suggests a name such as net-elect.csv.
func fileNameOf(o command.Outcome, extension string) string {
	return strings.ReplaceAll(command.LineOf(o.Action).Command, " ", "-") + extension
}

func (e *exporter) picture() {
	p := e.tabs.front().current()
	picture := p.picture()
	e.desk.Export("Export a picture", p.name+".png", func(_ context.Context, w io.Writer) error {
		return png.Encode(w, picture)
	})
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

func (e *exporter) table() {
	last, ok := e.lastResult()
	if !ok {
		return
	}
	save := func(t view.Table) {
		e.desk.Export("Export a table", fileNameOf(last, ".csv"), func(ctx context.Context, w io.Writer) error {
			return report.WriteCSV(ctx, w, t)
		})
	}
	tables := slices.DeleteFunc(last.MaskedView().Tables, func(t view.Table) bool { return t.Len == 0 })
	switch len(tables) {
	case 0:
		e.desk.Status("This result has no table. Export a report instead.")
	case 1:
		save(tables[0])
	default:
		e.chooseTable(tables, save)
	}
}

func (e *exporter) chooseTable(tables []view.Table, chosen func(view.Table)) {
	list := container.NewVBox()
	box := widgets.NewDialog(e.desk.Window, "Which table?", "Cancel", list)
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
	widgets.ShowDialog(e.desk.Window, box)
}

func (e *exporter) saveReport(suggested string, r report.Report) {
	if r.Empty() {
		e.desk.Status("There is nothing to report yet.")
		return
	}
	e.desk.Export("Export a report", suggested, r.WriteHTML)
}

func (e *exporter) reportResult() {
	if last, ok := e.lastResult(); ok {
		e.report(last)
	}
}

func (e *exporter) report(o command.Outcome) {
	e.saveReport(fileNameOf(o, ".html"), report.OfOutcome(o))
}

// reportLesson reports on the steps that have been shown so far.
func (e *exporter) reportLesson() {
	e.saveReport("lesson.html", report.OfScenario(e.tabs.lesson.Scenario, e.tabs.lesson.Seen()))
}

func (e *exporter) reportRecording() {
	e.saveReport("recording.html", report.OfRecording("A recording of work in Trustbench", e.recorder))
}

func (e *exporter) copyCommand() {
	if last, ok := e.lastResult(); ok {
		e.copy(last)
	}
}

func (e *exporter) copy(last command.Outcome) {
	e.clipboard.SetContent(last.Pasteable())
	if needs := last.Needs(); needs != "" {
		e.desk.Status("Copied. " + needs)
	} else {
		e.desk.Status("Copied: " + last.Masked().String())
	}
}
