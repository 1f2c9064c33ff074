package ui

import (
	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/ui/desk"
)

// appearance is the user's choice of theme and of presentation mode, which is kept in the preferences.
type appearance struct {
	settings fyne.Settings
	prefs    fyne.Preferences
}

func (a appearance) shade() desk.Shade {
	return desk.Shade(a.prefs.StringWithFallback(shadeKey, string(desk.System)))
}

func (a appearance) presenting() bool { return a.prefs.Bool(presentationKey) }

func (a appearance) set(shade desk.Shade, presenting bool) {
	a.prefs.SetString(shadeKey, string(shade))
	a.prefs.SetBool(presentationKey, presenting)
	a.apply()
}

func (a appearance) apply() { a.settings.SetTheme(desk.NewTheme(a.shade(), a.presenting())) }
