package frame

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// A Panel is one table, chart or text of a drawer.
type Panel struct {
	Name    string
	Content fyne.CanvasObject
	OnShown func() // it has come into sight; may be nil
}

// PanelsOf returns a panel for each chart of a result, and for each table that has rows.
func PanelsOf(v view.View) (panels []Panel) {
	for _, data := range v.Tables {
		if data.Len > 0 {
			table := widgets.NewTable()
			table.Set(data)
			panels = append(panels, Panel{Name: widgets.Excerpt(cmp.Or(data.Title, "Figures"), 40), Content: table})
		}
	}
	for _, data := range v.Charts {
		panels = append(panels,
			Panel{Name: widgets.Excerpt(cmp.Or(data.Title, "Chart"), 40), Content: widgets.NewChart(data)})
	}
	return panels
}

// A Drawer lies under the stage and shows one of its panels. Closed, it is only their names.
type Drawer struct {
	panels []Panel
	front  int
	open   bool

	stage   fyne.CanvasObject
	content *fyne.Container // the stage and the drawer
	bar     fyne.CanvasObject
	names   *widgets.Pills
	filter  *widgets.Entry // of the table in front
	chevron *widgets.Button
	share   float64 // of the height that the stage keeps while the drawer is open
	split   *container.Split
}

// NewDrawer returns a closed drawer.
func NewDrawer(panels ...Panel) *Drawer {
	const filterWidth = 12
	d := &Drawer{content: container.NewStack(), share: 0.55}
	d.names = widgets.NewPills(func(i int) { d.set(i, !d.open || i != d.front) })
	d.chevron = widgets.PlainButton("", func() { d.set(d.front, !d.open) })
	d.chevron.Importance = widget.LowImportance
	d.filter = widgets.NewEntry("")
	d.filter.PlaceHolder, d.filter.OnChanged = "Filter the rows", func(string) { d.applyFilter() }
	right := container.NewHBox(widgets.Columns([]float32{filterWidth}, d.filter), d.chevron)
	row := container.New(layout.NewBorderLayout(nil, nil, nil, right), container.NewHScroll(d.names), right)
	d.bar = container.New(layout.NewCustomPaddedVBoxLayout(0), widget.NewSeparator(), padded(row))
	d.SetPanels(panels...)
	return d
}

// SetPanels replaces the panels. One with the name of that in front takes its place.
func (d *Drawer) SetPanels(panels ...Panel) {
	name := ""
	if len(d.panels) > 0 {
		name = d.panels[d.front].Name
	}
	d.panels = panels
	d.set(max(0, d.index(name)), d.open)
}

// Open shows the panel with a name, or else the first.
func (d *Drawer) Open(name string) { d.set(max(0, d.index(name)), true) }

// Close leaves only the panels' names in sight.
func (d *Drawer) Close() { d.set(d.front, false) }

// Showing reports whether the panel with a name is in sight. A live one need not be drawn otherwise.
func (d *Drawer) Showing(name string) bool { return d.open && d.index(name) == d.front }

func (d *Drawer) index(name string) int {
	return slices.IndexFunc(d.panels, func(p Panel) bool { return p.Name == name })
}

func (d *Drawer) set(front int, open bool) {
	if front != d.front {
		d.filter.SetText("")
	}
	d.front, d.open = front, open
	d.arrange()
	if d.open && len(d.panels) > 0 && d.panels[front].OnShown != nil {
		d.panels[front].OnShown()
	}
}

// applyFilter filters the table in front, and offers to only if there is one.
func (d *Drawer) applyFilter() {
	d.filter.Hidden = true
	if d.open && d.front < len(d.panels) {
		if table := widgets.TableIn(d.panels[d.front].Content); table != nil {
			d.filter.Hidden = false
			table.Filter(d.filter.Text)
		}
	}
}

// under returns the stage with the drawer under it.
func (d *Drawer) under(stage fyne.CanvasObject) fyne.CanvasObject {
	d.stage = stage
	d.arrange()
	return d.content
}

func (d *Drawer) arrange() {
	var names []string
	for _, p := range d.panels {
		names = append(names, p.Name)
	}
	d.applyFilter()
	if d.split != nil {
		d.share, d.split = d.split.Offset, nil
	}
	switch {
	case d.stage == nil: // no frame has shown it yet
		return
	case len(names) == 0:
		d.content.Objects = []fyne.CanvasObject{d.stage}
	case d.open:
		d.names.Set(names, d.front)
		d.chevron.SetIcon(theme.MenuDropDownIcon())
		d.split = container.NewVSplit(d.stage, widgets.Flush(d.bar, d.panels[d.front].Content, nil))
		d.split.Offset = d.share
		d.content.Objects = []fyne.CanvasObject{d.split}
	default:
		d.names.Set(names, -1)
		d.chevron.SetIcon(theme.MenuDropUpIcon())
		d.content.Objects = []fyne.CanvasObject{widgets.Flush(nil, d.stage, d.bar)}
	}
	d.content.Refresh()
}
