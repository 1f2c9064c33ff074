package queue

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/ui/widgets"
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

// rank says which request of a track is selected, and why it ranks as it does.
func rank(p *player, t *track) (who, why string) {
	c, s := t.selection(), t.state
	if c.Number == 0 {
		return "Nobody is waiting.", ""
	}
	_, merged := p.source.(*paperSource)
	if _, synthetic := p.source.(*loadSource); synthetic {
		merged = s.Classes[c.Class].Session == 0
	}
	who = fmt.Sprintf("Request %s (%s) %s", view.Figure(c.Number), shorten(s.Classes[c.Class].Name, 20), c.describe())
	return who, explain(c, s, merged)
}

func (v *priorityView) show(who, sum string) {
	moved := who != v.who.Text
	widgets.SetText(v.who, who)
	widgets.SetText(v.sum, sum)
	if moved {
		v.content.Refresh()
	}
}

// explain gives the figure that the policy ranks c by, and no other: the wait
// counts for nothing under strict, and the levels for nothing under fifo. The
// figure comes first, where a narrow window does not cut it off. If merged, a class
// has one level, as in the paper's experiment.
func explain(c selection, s state, merged bool) string {
	weights, class := s.Settings.Weights, s.Classes[c.Class].Class
	terms := levelTerms(weights, class, merged)
	rule := "Under strict, waiting only breaks a tie."
	switch s.reason.Criterion {
	case scheduling.ByAge:
		return fmt.Sprintf("Waited %s. Under fifo, the oldest goes first.", inMilliseconds(c.waited))
	case scheduling.ByPriority:
		return spellOut(append(terms, term{weights.Wait, inMilliseconds(c.waited), weights.Priority(class, c.waited).Wait}))
	case scheduling.ByTurn:
		rule = "Overload: this turn goes to the class longest without one."
		if s.reason.Newest {
			rule = "Overload: this turn goes to the newest of the class longest without one."
		}
		return rule
	}
	if s.reason.Newest {
		rule = "Overload: the highest goes first, newest first."
	} else if s.Settings.Policy == scheduling.Adaptive {
		rule = "Overload: waiting only breaks a tie."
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
		return []term{{w.Content, "level " + numberText(class.Content), priority.Content}}
	}
	return []term{
		{w.Content, "content " + numberText(class.Content), priority.Content},
		{w.Session, "session " + numberText(class.Session), priority.Session},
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
	text := fmt.Sprintf("Priority %.3f = %s", total, strings.Join(products, " + "))
	if len(terms) > 1 {
		text += " = " + strings.Join(values, " + ")
	}
	return text
}

func (c selection) describe() string {
	switch {
	case c.fate == scheduling.TimedOut:
		return "timed out."
	case c.fate == unseen:
		return "has left."
	case !c.inQueue():
		return fmt.Sprintf("was %s.", string(c.fate))
	case c.picked:
		return "is waiting."
	}
	return "ranks first."
}

func numberText(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }

func inMilliseconds(d time.Duration) string {
	return humanize.Commaf(scheduling.Milliseconds(d.Round(100*time.Microsecond))) + " ms"
}
