package network

import (
	"slices"

	"github.com/trustbench/trustbench/ui/widgets"
)

// keptFields returns the typed inputs that outlive the program, by key.
func (t *Tab) keptFields() map[string]*widgets.Field {
	return map[string]*widgets.Field{
		"network.tolerate": t.settings.tolerate, "network.loss": t.settings.loss,
		"network.seed": t.settings.seed, "network.weights": t.settings.weights,
		"network.sweep.nodes": t.sweep.nodes, "network.sweep.runs": t.sweep.runs, "network.sweep.degree": t.sweep.degree,
	}
}

// keptChoices returns the chosen inputs that outlive the program, by key.
func (t *Tab) keptChoices() map[string]*widgets.Select {
	return map[string]*widgets.Select{
		"network.rules": t.settings.rules, "network.attack": t.settings.attack.Select,
		"network.sweep.kind": t.sweep.kind, "network.sweep.attack": t.sweep.attack,
	}
}

// remember keeps the inputs for the next start. A wrong value leaves the last right one.
func (t *Tab) remember() {
	keep := func(key, value string) {
		if t.desk.Prefs.String(key) != value {
			t.desk.Prefs.SetString(key, value)
		}
	}
	for key, field := range t.keptFields() {
		if field.Err() == nil {
			keep(key, field.Text())
		}
	}
	for key, choice := range t.keptChoices() {
		keep(key, choice.Selected)
	}
}

// recall sets the inputs as they were last left, and tells nobody.
func (t *Tab) recall() {
	for key, field := range t.keptFields() {
		field.SetText(t.desk.Prefs.StringWithFallback(key, field.Text()))
	}
	for key, choice := range t.keptChoices() {
		if option := t.desk.Prefs.String(key); slices.Contains(choice.Options, option) {
			preset(choice, option)
		}
	}
}
