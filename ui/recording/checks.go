package recording

import (
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// newFigureList lets the user tick the figures that a step expects, and give ranges.
func newFigureList(s *step) fyne.CanvasObject {
	claims := s.expected()
	heading := widgets.Heading("Figures to expect")
	if len(claims) == 0 {
		why := "This result has no figures that repeat."
		if s.kind == task && s.solution == nil {
			why = "Choose the solution, and its figures are listed here."
		}
		return container.NewVBox(heading, widgets.Aside(why))
	}
	var found []*claim
	list := widgets.NewList(func() int { return len(found) },
		func() fyne.CanvasObject { return newFigureRow() },
		func(i widget.ListItemID, row fyne.CanvasObject) { row.(*figureRow).fill(s, found[i]) })
	list.OnSelected = func(i widget.ListItemID) {
		found[i].wanted = !found[i].wanted
		list.Unselect(i)
		list.RefreshItem(i)
	}
	search := widgets.NewEntry("")
	search.PlaceHolder = "Find a figure"
	search.OnChanged = func(text string) {
		found = nil
		for i, c := range claims {
			if hasWords(c.Name, text) {
				found = append(found, &claims[i])
			}
		}
		list.Refresh()
		list.ScrollToTop()
	}
	search.OnChanged("")
	return widgets.Between(container.NewGridWithColumns(2, heading, search), list, nil)
}

// figureRow shows a figure and its value, and once it is ticked the ends of its range.
type figureRow struct {
	widget.BaseWidget
	wanted      *widgets.Check
	name, value *widget.Label
	least, most *widgets.Entry
	content     *fyne.Container
}

func newFigureRow() *figureRow {
	r := &figureRow{wanted: widgets.NewCheck("", nil), least: widgets.NewEntry(""), most: widgets.NewEntry("")}
	r.name, r.value = &widget.Label{Truncation: fyne.TextTruncateEllipsis}, widgets.Aside("")
	r.value.Wrapping, r.value.Truncation = fyne.TextWrapOff, fyne.TextTruncateEllipsis
	r.least.PlaceHolder, r.most.PlaceHolder = "at least", "at most"
	text := container.New(layout.NewCustomPaddedVBoxLayout(-2*theme.InnerPadding()), r.name, r.value)
	least, most := container.NewPadded(r.least), container.NewPadded(r.most)
	r.content = widgets.Columns([]float32{2, 0, 5.5, 5.5}, r.wanted, text, least, most)
	r.ExtendBaseWidget(r)
	return r
}

// CreateRenderer implements [fyne.Widget].
func (r *figureRow) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(r.content) }

func (r *figureRow) fill(s *step, c *claim) {
	r.wanted.OnChanged, r.least.OnChanged, r.most.OnChanged = nil, nil, nil // they are the last figure's
	r.name.SetText(view.Printable(view.Capital(c.Name)))
	r.wanted.SetChecked(c.wanted)
	r.least.SetText(c.least)
	r.most.SetText(c.most)
	update := func() {
		r.value.SetText(s.describe(*c))
		least, most := r.content.Objects[2].(*fyne.Container), r.content.Objects[3].(*fyne.Container)
		if hidden := !c.wanted || !c.Number; hidden != least.Hidden {
			least.Hidden, most.Hidden = hidden, hidden
			r.content.Refresh()
		}
	}
	update()
	r.wanted.OnChanged = func(wanted bool) { c.wanted = wanted; update() }
	r.least.OnChanged = func(text string) { c.least = text; r.value.SetText(s.describe(*c)) }
	r.most.OnChanged = func(text string) { c.most = text; r.value.SetText(s.describe(*c)) }
}

// describe gives a figure's value, and for a task the one that it starts from.
func (s *step) describe(c claim) string {
	text := valueInWords(string(c.Value))
	if c.wanted && strings.TrimSpace(c.least+c.most) == "" {
		text = "exactly " + text
	}
	if start := s.valueAt(c.Path); s.kind == task && start != "" {
		text += "; at the start " + valueInWords(start)
	}
	return text
}

func valueInWords(value string) string {
	if number, err := strconv.ParseFloat(value, 64); err == nil && strings.Contains(value, ".") {
		return strconv.FormatFloat(number, 'g', 6, 64)
	}
	if word, ok := map[string]string{"true": "yes", "false": "no"}[value]; ok {
		return word
	}
	plain := strings.NewReplacer(`"`, "", "[", "", "]", "", ",", ", ")
	return widgets.Excerpt(plain.Replace(strings.Join(strings.Fields(value), " ")), 100)
}

// newAllowList lets the user tick what a task leaves unlocked. What is ticked already comes first.
func newAllowList(s *step) fyne.CanvasObject {
	var flags []command.Param
	if a, err := command.Parse(s.Line.Args()); err == nil { // else saving says what is wrong with the line
		flags = command.ParamsOf(a)
	}
	heading := widgets.Heading("")
	head := func() {
		if len(s.allow) == 0 {
			heading.SetText("Until you tick, anything may change")
		} else {
			heading.SetText("The student may change only")
		}
	}
	head()
	first, rest := container.NewVBox(), container.NewVBox()
	for _, flag := range flags {
		flag.Name = s.allowName(flag.Name)
		if flag.Name == scenario.AllowLinks {
			flag.Help = "Add links to the network."
		}
		tick := widgets.NewCheck(flag.Name, func(allowed bool) {
			s.allow = slices.DeleteFunc(s.allow, func(name string) bool { return name == flag.Name })
			if allowed {
				s.allow = append(s.allow, flag.Name)
			}
			head()
		})
		help := widgets.Aside(flag.Help)
		help.Wrapping, help.Truncation = fyne.TextWrapOff, fyne.TextTruncateEllipsis
		row := widgets.Columns([]float32{10, 0}, tick, help)
		tick.Checked = slices.Contains(s.allow, flag.Name)
		if tick.Checked {
			first.Add(row)
		} else {
			rest.Add(row)
		}
	}
	return widgets.Between(heading, container.NewVScroll(container.NewVBox(first, rest)), nil)
}
