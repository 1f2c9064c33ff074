package queue

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/ui/widgets"
)

// layOutForm fills the right-hand panel with what the source and the page in view can be told.
func (t *Tab) layOutForm() {
	m, f, all := t.model, t.form, t.model.source.settings
	f.clear()
	if q := t.asked(); q != nil {
		all = all.without(q.decides...)
		f.addRows(q.settings)
		f.add(widget.NewSeparator())
	}
	switch m.source {
	case m.load:
		f.addClasses(m.classes, t.addClassButton(), t.removeClassButton)
		f.add(widget.NewSeparator())
	case m.trace:
		f.add(container.NewPadded(container.NewGridWithColumns(2,
			t.button("Open a trace…", theme.FolderOpenIcon(), "Choose an access log or a CSV file.", t.browseTrace),
			t.button("Try the sample", nil, "Replay five minutes of a made-up bank's log, with a rush in the middle.", t.openSample),
		)))
	}
	f.addRows(all)
	f.add(t.remark)
	if m.source == m.paper {
		f.add(container.NewCenter(t.restore))
	}
	f.fill()
	f.content.Refresh()
}

func (t *Tab) addClassButton() fyne.CanvasObject {
	b := t.button("", theme.ContentAddIcon(), "Add a class.", func() { t.setClasses(t.model.classes.oneMore()) })
	b.Importance = widget.LowImportance
	return b
}

func (t *Tab) removeClassButton(i int) fyne.CanvasObject {
	b := t.button("", theme.DeleteIcon(), "Remove this class.", func() { t.setClasses(slices.Delete(t.model.classes, i, i+1)) })
	b.Importance = widget.LowImportance
	b.DisableBecause(unless(len(t.model.classes) > 1, "A load needs a class."))
	return b
}

func (t *Tab) setClasses(all classes) {
	t.model.classes = all
	t.layOutForm()
	t.edited()
	t.focus(all[len(all)-1][0]) // the button that had it has been made anew
}

func (t *Tab) focus(s *setting) { widgets.FocusEntry(t.desk.Window, t.form.controls[s].entry) }

func (t *Tab) restoreButton() *widgets.Button {
	return t.button("Use the paper's settings", nil, "Go back to the settings of Table 1.", func() {
		for _, s := range t.model.paper.settings {
			s.text = s.usual
		}
		t.edited()
	})
}

// remarkOn returns a line for the foot of the panel.
func remarkOn(m *model) string {
	switch {
	case m.source == m.server:
		return "The bank is quick. For a queue to build, give it few workers and some extra work."
	case m.lacksTrace():
		return "Classes and weights come from the rules: see the Rules page."
	case m.source == m.trace && slices.Equal(m.loadedFor, m.traceKey()):
		return fmt.Sprintf("The trace is %s. %s Traffic × 2 makes it arrive twice as fast.",
			shorten(filepath.Base(m.trace.settings.text(traceFile)), 40), "The mean service time is "+inMilliseconds(time.Duration(m.loaded.Summary.Service.Mean*1e6))+".")
	case m.source == m.trace: // its field is too narrow to show where the path ends
		return fmt.Sprintf("The trace is %s. Its classes and weights come from the rules. Traffic × 2 makes it arrive twice as fast.",
			shorten(filepath.Base(m.trace.settings.text(traceFile)), 40))
	case m.source == m.paper && m.valid():
		return queuecmd.HeadStart(paperSetup(m.source.settings))
	}
	return ""
}
