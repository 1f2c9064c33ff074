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

// priorityView explains one request's rank, in the terms of the policy in force.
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
		who = fmt.Sprintf(lang.L("Request %s (%s) %s"), action.Figure(c.Number), shorten(s.classes[c.Class].Name, 20), c.describe())
		sum = explain(c, s, merged)
	}
	moved := who != v.who.Text
	setText(v.who, who)
	setText(v.sum, sum)
	if moved {
		v.content.Refresh()
	}
}

// explain gives the figure that the policy ranks c by, and no other: the wait
// counts for nothing under strict, and the levels for nothing under fifo. The
// figure comes first, where a narrow window does not cut it off.
func explain(c choice, s scene, merged bool) string {
	weights, class := s.config.Weights, s.classes[c.Class].Class
	terms := levelTerms(weights, class, merged)
	rule := lang.L("Under strict, waiting only breaks a tie.")
	switch s.reason.Criterion {
	case scheduling.ByAge:
		return fmt.Sprintf(lang.L("Waited %s. Under fifo, the oldest goes first."), inMilliseconds(c.waited))
	case scheduling.ByPriority:
		return spellOut(append(terms, term{weights.Wait, inMilliseconds(c.waited), weights.Priority(class, c.waited).Wait}))
	case scheduling.ByTurn:
		rule = lang.L("Overload: this turn goes to the class longest without one.")
		if s.reason.Newest {
			rule = lang.L("Overload: this turn goes to the newest of the class longest without one.")
		}
		return rule
	}
	if s.reason.Newest {
		rule = lang.L("Overload: the highest goes first, newest first.")
	} else if s.config.Policy == scheduling.Adaptive {
		rule = lang.L("Overload: waiting only breaks a tie.")
	}
	return spellOut(terms) + ". " + rule
}

// A term is one product of the priority function.
type term struct {
	weight float64
	of     string
	value  float64
}

func levelTerms(w scheduling.Weights, class scheduling.Class, merged bool) []term {
	priority := w.Priority(class, 0)
	if merged {
		return []term{{w.Content, lang.L("level ") + numberText(class.Content), priority.Content}}
	}
	return []term{
		{w.Content, lang.L("content ") + numberText(class.Content), priority.Content},
		{w.Session, lang.L("session ") + numberText(class.Session), priority.Session},
	}
}

func spellOut(terms []term) string {
	var products, values []string
	var total float64
	for _, t := range terms {
		products = append(products, numberText(t.weight)+" × "+t.of)
		values = append(values, fmt.Sprintf("%.3f", t.value))
		total += t.value
	}
	text := fmt.Sprintf(lang.L("Priority %.3f = %s"), total, strings.Join(products, " + "))
	if len(terms) > 1 {
		text += " = " + strings.Join(values, " + ")
	}
	return text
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
