package lesson

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// largeTheme is the window's theme, whichever that is, with letters of another size.
type largeTheme struct{ text float32 }

func windowTheme() fyne.Theme { return fyne.CurrentApp().Settings().Theme() }

func (*largeTheme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	return windowTheme().Color(name, variant)
}

func (*largeTheme) Font(style fyne.TextStyle) fyne.Resource    { return windowTheme().Font(style) }
func (*largeTheme) Icon(name fyne.ThemeIconName) fyne.Resource { return windowTheme().Icon(name) }

func (t *largeTheme) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameText, theme.SizeNameInlineIcon:
		return t.text
	case theme.SizeNameInnerPadding:
		return 0.6 * t.text
	}
	return windowTheme().Size(name)
}
