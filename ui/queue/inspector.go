package queue

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
	"github.com/dustin/go-humanize"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/scheduling"
	"github.com/trustbench/trustbench/ui/widgets"
)

// inspector explains one request's priority, term by term.
type inspector struct {
	content      fyne.CanvasObject
	title, state *widget.Label
	level, wait  term
	total        term
}

// A term is one row of the sum.
type term struct{ product, value *widget.Label }

func newInspector() *inspector {
	v := &inspector{title: widgets.Heading(""), state: &widget.Label{Truncation: fyne.TextTruncateEllipsis}}
	rows := container.New(layout.NewCustomPaddedVBoxLayout(-6), v.title, v.state)
	add := func(name string, bold bool) term {
		style := fyne.TextStyle{Bold: bold}
		t := term{
			product: &widget.Label{Truncation: fyne.TextTruncateEllipsis},
			value:   &widget.Label{Alignment: fyne.TextAlignTrailing, TextStyle: style},
		}
		rows.Add(container.NewBorder(nil, nil, &widget.Label{Text: name, TextStyle: style}, t.value, t.product))
		return t
	}
	v.level, v.wait, v.total = add(lang.L("Level:"), false), add(lang.L("Wait:"), false), add(lang.L("Priority"), true)
	v.content = rows
	return v
}

func (v *inspector) show(c choice, weights scheduling.Weights) {
	class := scheduling.PaperClasses()[c.Class]
	priority := weights.Priority(class, c.waited)
	setText(v.title, fmt.Sprintf(lang.L("%s request %s"), className(c.Class), action.Figure(c.Number)))
	setText(v.state, c.describe())
	v.level.set(fmt.Sprintf("%g × %g", weights.Content, class.Content), priority.Content)
	v.wait.set(fmt.Sprintf("%g × %s", weights.Wait, inMilliseconds(c.waited)), priority.Wait)
	v.total.set("", priority.Total())
}

func (c choice) describe() string {
	switch {
	case c.state == served:
		return lang.L("It was served, with this priority.")
	case c.state == timedOut:
		return lang.L("It timed out, with this priority.")
	case c.doomed:
		return lang.L("It will time out before the next turn.")
	case c.state == leading:
		return lang.L("It has the highest priority now.")
	}
	return lang.L("It is waiting.")
}

func (t term) set(product string, value float64) {
	setText(t.product, product)
	setText(t.value, fmt.Sprintf("%.3f", value))
}

func inMilliseconds(d time.Duration) string {
	return humanize.Commaf(scheduling.Milliseconds(d)) + " ms"
}

// setText spares a label the work of being laid out again with the same text.
func setText(label *widget.Label, text string) {
	if label.Text != text {
		label.SetText(text)
	}
}
