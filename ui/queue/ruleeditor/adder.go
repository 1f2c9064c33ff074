package ruleeditor

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/BurntSushi/toml"

	"github.com/trustbench/trustbench/scheduling/rules"
	"github.com/trustbench/trustbench/ui/widgets"
)

// adder is a form with a field for each key of a rule.
type adder struct {
	content fyne.CanvasObject
	list    *widget.RadioGroup
	fields  []keyField
	button  *widgets.Button
}

// A keyField is one field of the form, and how to write its text as a TOML value.
type keyField struct {
	*widgets.Field
	key   string
	value func(text string) (string, error)
}

func newAdder(status func(string), add func(rule string)) *adder {
	a := &adder{list: &widget.RadioGroup{Options: []string{"content", "session"}, Selected: "content", Horizontal: true, Required: true}}
	a.button = widgets.NewButton(status, "Add", theme.ContentAddIcon(), "Add the rule at the end of its list.", func() {
		add(a.rule())
		a.clear()
	})
	form := container.New(layout.NewFormLayout())
	field := func(key, hint string, value func(string) (string, error)) {
		f := keyField{key: key, value: value}
		f.Field = widgets.NewField("", f.check)
		f.Entry.PlaceHolder, f.OnChanged = hint, a.judge
		f.Entry.OnSubmitted = func(string) { a.button.Press() }
		a.fields = append(a.fields, f)
		form.Objects = append(form.Objects, widget.NewLabel(key), f.Field)
	}
	field("name", "reports", func(text string) (string, error) { return quote(text), nil })
	field("method", "GET | HEAD", listValue)
	field("path", "/reports/**", listValue)
	field("client", "198.18.0.0/24", listValue)
	field("key", "gold-client", listValue)
	field("cookie", "sid=7", tableValue("="))
	field("header", "X-Plugin: shop", tableValue(":"))
	field("destination", "198.18.1.1", listValue)
	field("port", "443", listValue)
	field("column", "plan=gold", tableValue("="))
	field("level", "", func(text string) (string, error) { return strings.ReplaceAll(text, ",", "."), nil })
	a.content = container.NewVBox(container.NewBorder(nil, nil, nil, a.button, a.list), form)
	a.clear()
	return a
}

func (a *adder) level() keyField { return a.fields[len(a.fields)-1] }

func (a *adder) clear() {
	for _, f := range a.fields {
		f.SetText("")
	}
	a.level().SetText("1")
	a.judge()
}

// judge enables the button if the form makes a rule.
func (a *adder) judge() {
	filled := func(f keyField) bool { return strings.TrimSpace(f.Text()) != "" }
	var obstacle string
	switch conditions := a.fields[1 : len(a.fields)-1]; {
	case slices.ContainsFunc(a.fields, func(f keyField) bool { return f.Err() != nil }):
		obstacle = "Correct the marked field first."
	case !slices.ContainsFunc(conditions, filled) || !filled(a.level()):
		obstacle = "Fill in a level and at least one condition."
	}
	a.button.DisableBecause(obstacle)
}

// rule returns the form's rule as TOML. The fields must be right.
func (a *adder) rule() string {
	rule := "[[" + a.list.Selected + "]]\n"
	for _, f := range a.fields {
		line, _ := f.line(f.Text())
		rule += line
	}
	return rule
}

func (f keyField) line(text string) (string, error) {
	if text = strings.TrimSpace(text); text == "" {
		return "", nil
	}
	value, err := f.value(text)
	return f.key + " = " + value + "\n", err
}

// check asks the reader of rules files about a rule with only this field.
func (f keyField) check(text string) error {
	line, err := f.line(text)
	if err != nil || line == "" {
		return err
	}
	if f.key != "level" {
		line += "level = 0\n"
	}
	_, err = rules.Parse("[[content]]\n" + line)
	if fault, wrong := errors.AsType[*rules.Error](err); wrong {
		return errors.New(strings.TrimPrefix(fault.Problem, fmt.Sprintf("content rule 1: %q: ", f.key)))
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
