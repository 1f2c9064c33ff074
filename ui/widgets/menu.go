package widgets

import (
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// SpellKeys moves the keys of a menu's shortcuts into its labels, since Fyne
// draws them at a fifth of the text's opacity, which no theme can make legible.
// The menu bar of macOS is the system's own, and needs the keys where they are.
func SpellKeys(menu *fyne.Menu) *fyne.Menu {
	for _, item := range menu.Items {
		if keys, ok := item.Shortcut.(fyne.KeyboardShortcut); ok && runtime.GOOS != "darwin" {
			item.Label += "  (" + KeyName(keys) + ")"
			item.Shortcut = undrawn{keys}
		}
	}
	return menu
}

// undrawn is a shortcut that Fyne matches by its name, but finds no keys in.
type undrawn struct{ fyne.Shortcut }

// KeyName spells a shortcut as a keyboard does, such as Ctrl+Shift+S.
func KeyName(shortcut fyne.KeyboardShortcut) string {
	var keys []string
	for _, modifier := range []struct {
		bit  fyne.KeyModifier
		name string
	}{
		{fyne.KeyModifierControl, "Ctrl"}, {fyne.KeyModifierSuper, "Cmd"},
		{fyne.KeyModifierAlt, "Alt"}, {fyne.KeyModifierShift, "Shift"},
	} {
		if shortcut.Mod()&modifier.bit != 0 {
			keys = append(keys, modifier.name)
		}
	}
	engraved := strings.NewReplacer(
		string(fyne.KeyPageDown), "PageDown", string(fyne.KeyPageUp), "PageUp", string(fyne.KeyReturn), "Enter")
	return strings.Join(append(keys, engraved.Replace(string(shortcut.Key()))), "+")
}

// shutMenuBehindDialog hears of a key's release. Fyne opens the menu bar on that
// of Alt even behind a dialog, and only a new bar is a closed one.
func shutMenuBehindDialog(key *fyne.KeyEvent) {
	isAlt := key.Name == desktop.KeyAltLeft || key.Name == desktop.KeyAltRight
	if window := onlyWindow(); isAlt && window.Canvas().Overlays().Top() != nil {
		window.SetMainMenu(window.MainMenu())
	}
}

// menuShutter is embedded in the controls that a dialog may hold, since only
// the one in focus hears of a release.
type menuShutter struct{}

// KeyDown implements [desktop.Keyable].
func (menuShutter) KeyDown(*fyne.KeyEvent) {}

// KeyUp implements [desktop.Keyable].
func (menuShutter) KeyUp(key *fyne.KeyEvent) { shutMenuBehindDialog(key) }
