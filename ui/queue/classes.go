package queue

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/scheduling/sim"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/widgets"
)

const classesKey = "queue.classes"

// A classList edits the classes of a synthetic load. Each has a slider for its rate,
// which is labelled with its name, and apart from that its name and level.
type classList struct {
	rates, content *fyne.Container

	desk       *desk.Desk
	form       *form.Form
	classes    *[]sim.Stream
	labels     []string // of the sliders
	rateFields []*form.Field
	nameFields []*form.Field
	levels     []*form.Field
}

// newClassList sets classes to those last used.
func newClassList(d *desk.Desk, f *form.Form, classes *[]sim.Stream) *classList {
	l := &classList{desk: d, form: f, classes: classes, rates: container.NewVBox(), content: container.NewVBox()}
	for _, text := range d.Prefs.StringList(classesKey) {
		var class sim.Stream
		if class.UnmarshalText([]byte(text)) == nil {
			*classes = append(*classes, class)
		}
	}
	if len(*classes) == 0 {
		*classes = []sim.Stream{{Name: "high", Level: 1, Rate: 60}, {Name: "low", Rate: 140}}
	}
	l.rebuild()
	return l
}

// rebuild makes all the rows anew, as it must when the list has been replaced.
func (l *classList) rebuild() {
	const buttonWidth = 2.4
	l.form.Remove(slices.Concat(l.nameFields, l.levels)...)
	l.nameFields, l.levels, l.content.Objects = nil, nil, []fyne.CanvasObject{widgets.Heading("Classes")}
	for i := range *l.classes {
		class := &(*l.classes)[i]
		name := form.Entry(l.form, "Class "+strconv.Itoa(i+1), &class.Name, nameKind()).Check(func() error {
			if slices.ContainsFunc((*l.classes)[:i], func(c sim.Stream) bool { return c.Name == class.Name }) {
				return errors.New("another class has that name")
			}
			return nil
		})
		level := form.Entry(l.form, "Its level", &class.Level, form.Number(-sim.MaxLevel, sim.MaxLevel))
		remove := button(l.desk, "", theme.DeleteIcon(), "Remove this class.",
			func() { l.set(slices.Delete(*l.classes, i, i+1)) })
		remove.Importance = widget.LowImportance
		remove.DisableBecause(view.When(len(*l.classes) == 1, "A load needs a class."))
		l.nameFields, l.levels = append(l.nameFields, name), append(l.levels, level)
		l.content.Objects = append(l.content.Objects,
			widgets.Columns([]float32{0, buttonWidth}, container.NewVBox(name.Row, level.Row), container.NewVBox(remove)))
	}
	l.content.Add(button(l.desk, "Add a class", theme.ContentAddIcon(), "Add a class of requests.", l.add))
	l.rebuildRates()
}

func nameKind() form.Kind[string] {
	kind := form.Text()
	kind.Parse = func(text string) (string, error) { return strings.TrimSpace(text), sim.Stream{Name: text}.Validate() }
	return kind
}

func (l *classList) rebuildRates() {
	l.form.Remove(l.rateFields...)
	l.rateFields, l.labels = nil, nil
	for i, class := range *l.classes {
		l.labels = append(l.labels, class.Name)
		field := form.Slider(l.form, shorten(class.Name, 12), &(*l.classes)[i].Rate, form.Number(0, sim.MaxRate),
			0, 5, 10, 20, 30, 40, 45, 50, 60, 80, 100, 120, 140, 160, 200, 300, 500, 1000, 2000, 5000, 10000)
		l.rateFields = append(l.rateFields, field)
	}
	l.rates.Objects = rowsOf(l.rateFields...)
	l.rates.Refresh()
}

// add appends a class, under a name that is free.
func (l *classList) add() {
	for n := len(*l.classes) + 1; ; n++ {
		if name := "class" + strconv.Itoa(n); !slices.Contains(l.labels, name) {
			l.set(append(*l.classes, sim.Stream{Name: name, Level: 0.5, Rate: 20}))
			return
		}
	}
}

func (l *classList) set(classes []sim.Stream) {
	*l.classes = classes
	l.rebuild()
	l.form.OnChanged()
	widgets.FocusEntry(l.desk.Window, l.nameFields[len(classes)-1].Entry) // the button that had the focus has been made anew
}

// edited has the sliders follow the names, and keeps the classes for the next start.
func (l *classList) edited() {
	if !slices.EqualFunc(*l.classes, l.labels, func(c sim.Stream, label string) bool { return c.Name == label }) {
		l.rebuildRates()
	}
	var texts []string
	for _, class := range *l.classes {
		text, _ := class.MarshalText() // which cannot fail
		texts = append(texts, string(text))
	}
	l.desk.Prefs.SetStringList(classesKey, texts)
}
