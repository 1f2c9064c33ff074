package queue

import (
	"fmt"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"
	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/scheduling"
)

// priorityView explains one request's priority, term by term.
type priorityView struct {
	content  fyne.CanvasObject
	who, sum *widget.Label
}

func newPriorityView() *priorityView {
	v := &priorityView{
		who: &widget.Label{TextStyle: fyne.TextStyle{Bold: true}},
		sum: &widget.Label{Truncation: fyne.TextTruncateEllipsis, Alignment: fyne.TextAlignTrailing},
	}
	v.content = container.NewBorder(nil, nil, v.who, nil, v.sum)
	return v
}

// show explains c. If merged, a class has one level, as in the paper's experiment.
func (v *priorityView) show(c choice, s scene, merged bool) {
	who, sum := lang.L("Nobody is waiting."), ""
	if c.Number != 0 {
		class := s.classes[c.Class].Class
		who = fmt.Sprintf(lang.L("Request %s (%s) %s"), action.Figure(c.Number), shorten(class.Name, 20), c.describe())
		sum = spellOut(s.config.Weights, class, c.waited, merged)
	}
	moved := who != v.who.Text
	setText(v.who, who)
	setText(v.sum, sum)
	if moved {
		v.content.Refresh()
	}
}

// spellOut puts the total first, where a narrow window does not cut it off.
func spellOut(w scheduling.Weights, class scheduling.Class, waited time.Duration, merged bool) string {
	var products, values []string
	term := func(weight float64, of string, value float64) {
		products, values = append(products, numberText(weight)+" × "+of), append(values, fmt.Sprintf("%.3f", value))
	}
	priority := w.Priority(class, waited)
	if merged {
		term(w.Content, lang.L("level ")+numberText(class.Content), priority.Content)
	} else {
		term(w.Content, lang.L("content ")+numberText(class.Content), priority.Content)
		term(w.Session, lang.L("session ")+numberText(class.Session), priority.Session)
	}
	term(w.Wait, inMilliseconds(waited), priority.Wait)
	return fmt.Sprintf(lang.L("Priority %.3f = %s = %s"), priority.Total(), strings.Join(products, " + "), strings.Join(values, " + "))
}

func (c choice) describe() string {
	switch {
	case c.fate == scheduling.TimedOut:
		return lang.L("timed out.")
	case c.fate == unseen:
		return lang.L("has left.")
	case !c.inQueue():
		return fmt.Sprintf(lang.L("was %s."), lang.L(string(c.fate)))
	case c.picked:
		return lang.L("is waiting.")
	}
	return lang.L("ranks first.")
}

func inMilliseconds(d time.Duration) string {
	return humanize.Commaf(scheduling.Milliseconds(d.Round(100*time.Microsecond))) + " ms"
}

// setText spares a label the work of being laid out again with the same text.
func setText(label *widget.Label, text string) {
	if label.Text != text {
		label.SetText(text)
	}
}
