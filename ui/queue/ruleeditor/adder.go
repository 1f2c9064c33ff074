package ruleeditor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"github.com/BurntSushi/toml"

	"github.com/trustbench/trustbench/scheduling/rules"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/frame"
	"github.com/trustbench/trustbench/ui/widgets"
)

// adder is a form with a field for each key of a rule.
type adder struct {
	content fyne.CanvasObject
	form    *form.Form
	button  *widgets.Button

	list, name string
	level      float64
	reserve    int
	conditions []*condition
}

// A condition is one key of a rule, and how to write what is typed for it as a TOML value.
type condition struct {
	key, text string
	value     func(text string) (string, error)
}

func newAdder(status func(string), add func(rule string)) *adder {
	a := &adder{form: form.New(nil, ""), list: "content", level: 1}
	form.Choice(a.form, "list", &a.list, []string{"content", "session"}, func(list string) string { return list })
	form.Entry(a.form, "name", &a.name, form.Text().Like("reports"))
	form.Entry(a.form, "level", &a.level, form.Number(0, rules.MaxLevel))
	form.Entry(a.form, "reserve", &a.reserve, form.Optional(form.Whole(0, rules.MaxReserve)).Like("no workers")).
		Hint("Workers that are kept for this rule's requests.")
	field := func(key, example string, value func(string) (string, error)) {
		c := &condition{key: key, value: value}
		a.conditions = append(a.conditions, c)
		form.Entry(a.form, key, &c.text, form.Checked(c.check).Like(example))
	}
	field("method", "GET | HEAD", listValue)
	field("path", "/reports/**", listValue)
	field("client", "198.18.0.0/24", listValue)
	field("key", "gold-client", listValue)
	field("cookie", "sid=7", tableValue("="))
	field("header", "X-Plugin: shop", tableValue(":"))
	field("destination", "198.18.1.1", listValue)
	field("port", "443", listValue)
	field("column", "plan=gold", tableValue("="))
	a.button = widgets.NewButton(status, "Add the rule", theme.ContentAddIcon(), "Put it at the end of its list.", func() {
		add(a.rule())
		a.clear()
	})
	a.form.OnChanged, a.form.OnSubmit = a.judge, a.button.Press
	const mainRows = 8 // up to the key
	rows := a.form.Rows()
	more := frame.NewMore(rows[mainRows:]...)
	a.content = container.NewVBox(container.NewVBox(rows[:mainRows]...), more.Content, a.button)
	a.judge()
	return a
}

func (a *adder) clear() {
	a.name, a.level, a.reserve = "", 1, 0
	for _, c := range a.conditions {
		c.text = ""
	}
	a.form.Show()
	a.judge()
}

// judge enables the button if the form makes a rule.
func (a *adder) judge() {
	obstacle := a.form.Problem()
	if !slices.ContainsFunc(a.conditions, func(c *condition) bool { return strings.TrimSpace(c.text) != "" }) {
		obstacle = cmp.Or(obstacle, "Fill in at least one condition.")
	}
	a.button.DisableBecause(obstacle)
}

// rule returns the form's rule as TOML. The fields must be right.
func (a *adder) rule() string {
	rule := "[[" + a.list + "]]\n"
	if name := strings.TrimSpace(a.name); name != "" {
		rule += "name = " + quote(name) + "\n"
	}
	for _, c := range a.conditions {
		line, _ := c.line(c.text)
		rule += line
	}
	rule += "level = " + strconv.FormatFloat(a.level, 'f', -1, 64) + "\n"
	if a.reserve > 0 {
		rule += "reserve = " + strconv.Itoa(a.reserve) + "\n"
	}
	return rule
}

func (c *condition) line(text string) (string, error) {
	if text = strings.TrimSpace(text); text == "" {
		return "", nil
	}
	value, err := c.value(text)
	return c.key + " = " + value + "\n", err
}

// check asks the reader of rules files about a rule with only this condition.
func (c *condition) check(text string) error {
	line, err := c.line(text)
	if err != nil || line == "" {
		return err
	}
	_, err = rules.Parse("[[content]]\n" + line + "level = 0\n")
	if fault, wrong := errors.AsType[*rules.Error](err); wrong {
		return errors.New(strings.TrimPrefix(fault.Problem, fmt.Sprintf("content rule 1: %q: ", c.key)))
	}
	return err
}

func listValue(text string) (string, error) { return quoteAll(splitList(text)), nil }

// tableValue writes pairs as an inline table. A name given twice gets a list of values.
func tableValue(sign string) func(string) (string, error) {
	return func(text string) (string, error) {
		pairs, err := parsePairs(text, sign)
		var names []string
		values := map[string][]string{}
		for _, p := range pairs {
			if values[p.name] == nil {
				names = append(names, p.name)
			}
			values[p.name] = append(values[p.name], p.value)
		}
		for i, name := range names {
			names[i] = quote(name) + " = " + quoteAll(values[name])
		}
		return "{" + strings.Join(names, ", ") + "}", err
	}
}

func quoteAll(texts []string) string {
	if len(texts) == 1 {
		return quote(texts[0])
	}
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

func quote(text string) string {
	quoted, _ := toml.Marshal(text) // any string can be written
	return string(quoted)
}
