package lesson

import (
	"fmt"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/prose"
	"github.com/trustbench/trustbench/ui/widgets"
)

const buttonSize = 21 // of the letters

// A buttonRow lies under the caption. It has a question's choices or a task's controls, and then the ways on.
type buttonRow struct {
	lesson       *Lesson
	content      *container.ThemeOverride
	look         *largeTheme
	middle, ways *fyne.Container

	choices                          []*widgets.Button
	hint, solution, try, next, again *widgets.Button
	report, another, handIn          *widgets.Button
}

func newButtonRow(l *Lesson) *buttonRow {
	button := widgets.PlainButton
	r := &buttonRow{
		lesson: l, look: &largeTheme{text: buttonSize}, middle: container.NewStack(), ways: container.NewHBox(),
		hint: button("Hint", l.hint), solution: button("Solution", l.solve), try: button("Try", l.try),
		next: button("", l.Next), again: button("Start again", l.StartAgain),
		report:  button("Save a report…", l.host.Report),
		another: button("Lessons…", l.host.Choose), handIn: button("Hand in…", l.HandIn).AsPrimary(),
	}
	row := container.New(layout.NewBorderLayout(nil, nil, nil, r.ways), r.middle, r.ways)
	r.content = container.NewThemeOverride(row, r.look)
	return r
}

// show fits the row to a width. It reports whether the choices are too long for their buttons.
func (r *buttonRow) show(width, unit float32) (listed bool) {
	l, s := r.lesson, r.lesson.step()
	r.look.text = buttonSize * unit
	r.ways.Objects, r.middle.Objects = r.waysOn(), nil
	switch {
	case s == nil:
	case s.isOpenTask():
		r.look.text *= 0.86
		if s.task.controls == nil {
			s.task.controls = l.taskControls(s.task)
		}
		r.middle.Objects = []fyne.CanvasObject{s.task.controls}
	case len(s.Choices) > 0:
		listed = r.showChoices(s, width-float32(len(r.ways.Objects))*7*r.look.text)
	}
	r.content.Refresh()
	return listed
}

func (r *buttonRow) waysOn() (ways []fyne.CanvasObject) {
	l, s := r.lesson, r.lesson.step()
	r.next.Importance, r.try.Importance = widget.HighImportance, widget.MediumImportance
	switch {
	case s == nil && !l.busy:
		r.next.Text = "Try again"
	case s == nil || l.ended() || l.beat == setUp && s.Ask != "":
		r.next.Text = "  Next  "
	case l.playback.playing():
		r.next.Text = "  Skip  "
	default:
		r.next.Text = "  Play  "
	}
	if s != nil && s.isOpenTask() {
		if s.Hint != "" {
			ways = append(ways, r.hint)
		}
		if s.Solution != "" {
			ways = append(ways, r.solution)
		}
		ways = append(ways, r.try)
		if l.beat == setUp || !s.task.solved() {
			r.next.Importance, r.try.Importance = widget.MediumImportance, widget.HighImportance
		}
		if l.beat == setUp {
			return ways
		}
	}
	switch {
	case !l.Finished():
		return append(ways, r.next)
	case s.task == nil && len(s.Choices) == 0:
		ways = append(ways, r.again, r.report)
	}
	if l.Packed {
		return append(ways, r.handIn)
	}
	r.another.Importance = r.next.Importance
	return append(ways, r.another)
}

func (r *buttonRow) showChoices(s *step, width float32) (listed bool) {
	l, longest := r.lesson, float32(0)
	labels := make([]string, len(s.Choices))
	for i, choice := range s.Choices {
		labels[i] = fmt.Sprintf("%d)  %s", i+1, view.Printable(prose.Plain(choice)))
		longest = max(longest, fyne.MeasureText(labels[i], buttonSize, fyne.TextStyle{Bold: true}).Width/buttonSize)
	}
	const frame = 3.2 // a button's icon and margins, in letters' sizes
	fitting := width / float32(len(labels)) / (longest + frame)
	listed = fitting < leastSize
	if !listed {
		r.look.text = min(r.look.text, fitting)
	}
	if l.beat == setUp {
		return listed
	}
	grid := container.NewGridWithRows(1)
	for i, label := range labels {
		if i == len(r.choices) {
			r.choices = append(r.choices, widgets.PlainButton("", func() { l.choose(i + 1) }))
		}
		if listed {
			label = strconv.Itoa(i + 1)
		}
		b := r.choices[i]
		b.Text, b.Importance, b.Icon = label, widget.MediumImportance, nil
		switch judged := l.ended() && s.Answer != 0; {
		case judged && i+1 == s.Answer:
			b.Importance, b.Icon = widget.SuccessImportance, theme.ConfirmIcon()
		case judged && i+1 == s.Chosen:
			b.Importance, b.Icon = widget.DangerImportance, theme.CancelIcon()
		case i+1 == s.Chosen:
			b.Importance, b.Icon = widget.HighImportance, theme.RadioButtonFillIcon()
		}
		grid.Add(b)
	}
	r.middle.Objects = []fyne.CanvasObject{grid}
	return listed
}
