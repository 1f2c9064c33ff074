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
// which is labelled with its name, and apart from that its name and levels.
type classList struct {
	rates, content *fyne.Container

	desk         *desk.Desk
	form         *form.Form
	classes      *[]sim.Stream
	labels       []string // of the sliders
	rateFields   []*form.Field
	nameFields   []*form.Field
	levels       []*form.Field
	twoLevels    bool
	levelsSwitch *form.Field
}

func newClassList(d *desk.Desk, f *form.Form, classes *[]sim.Stream) *classList {
	l := &classList{desk: d, form: f, classes: classes, rates: container.NewVBox(), content: container.NewVBox()}
	l.levelsSwitch = form.Switch(f, "Content and session levels", &l.twoLevels).
		Hint("As in the paper: one level for what is asked, and one for who asks.")
	l.rebuild()
	return l
}

// keptClasses returns the classes that were last used.
func keptClasses(prefs fyne.Preferences) (classes []sim.Stream) {
	for _, text := range prefs.StringList(classesKey) {
		var class sim.Stream
		if class.UnmarshalText([]byte(text)) == nil {
			classes = append(classes, class)
		}
	}
	if len(classes) == 0 {
		return []sim.Stream{{Name: "high", Level: 1, Rate: 60}, {Name: "low", Rate: 140}}
	}
	return classes
}

func keepClasses(prefs fyne.Preferences, classes []sim.Stream) {
	var texts []string
	for _, class := range classes {
		text, _ := class.MarshalText() // which cannot fail
		texts = append(texts, string(text))
	}
	prefs.SetStringList(classesKey, texts)
}

// rebuild makes all the rows anew, as it must when the list has been replaced.
func (l *classList) rebuild() {
	const buttonWidth = 2.4
	l.setLevels(sim.HaveSessions(*l.classes))
	l.levelsSwitch.Show()
	l.form.Remove(slices.Concat(l.nameFields, l.levels)...)
	l.nameFields, l.levels = nil, nil
	l.content.Objects = []fyne.CanvasObject{widgets.Heading("Classes"), l.levelsSwitch.Row}
	for i := range *l.classes {
		class := &(*l.classes)[i]
		name := form.Entry(l.form, "Class "+strconv.Itoa(i+1), &class.Name, nameKind()).Check(func() error {
			if slices.ContainsFunc((*l.classes)[:i], func(c sim.Stream) bool { return c.Name == class.Name }) {
				return errors.New("another class has that name")
			}
			return nil
		})
		levels := l.levelFields(class)
		remove := button(l.desk, "", theme.DeleteIcon(), "Remove this class.",
			func() { l.set(slices.Delete(*l.classes, i, i+1)) })
		remove.Importance = widget.LowImportance
		remove.DisableBecause(view.When(len(*l.classes) == 1, "A load needs a class."))
		l.nameFields, l.levels = append(l.nameFields, name), append(l.levels, levels...)
		rows := container.NewVBox(append(rowsOf(name), rowsOf(levels...)...)...)
		l.content.Objects = append(l.content.Objects,
			widgets.Columns([]float32{0, buttonWidth}, rows, container.NewVBox(remove)))
	}
	l.content.Add(button(l.desk, "Add a class", theme.ContentAddIcon(), "Add a class of requests.", l.add))
	l.rebuildRates()
}

func (l *classList) levelFields(class *sim.Stream) []*form.Field {
	level := form.Number(-sim.MaxLevel, sim.MaxLevel)
	if !l.twoLevels {
		return []*form.Field{form.Entry(l.form, "Its level", &class.Level, level)}
	}
	return []*form.Field{
		form.Entry(l.form, "Content level", &class.Level, level), form.Entry(l.form, "Session level", &class.Session, level),
	}
}

// setLevels gives every class two levels, or one. One level stands for two that are alike.
func (l *classList) setLevels(two bool) {
	l.twoLevels = two
	for i := range *l.classes {
		switch class := &(*l.classes)[i]; {
		case two && !class.HasSession:
			class.Session, class.HasSession = class.Level, true
		case !two && class.HasSession:
			class.Level, class.Session, class.HasSession = (class.Level+class.Session)/2, 0, false
		}
	}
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
	widgets.FocusEntry(l.desk.Window, l.nameFields[len(classes)-1].Entry) // the focused button was made anew
}

// edited has the sliders follow the names, and the levels their switch.
func (l *classList) edited() {
	if l.twoLevels != sim.HaveSessions(*l.classes) {
		l.setLevels(l.twoLevels)
		l.rebuild()
	}
	if !slices.EqualFunc(*l.classes, l.labels, func(c sim.Stream, label string) bool { return c.Name == label }) {
		l.rebuildRates()
	}
}
