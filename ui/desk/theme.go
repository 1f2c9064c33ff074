package desk

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Shade is the user's choice of light or dark.
type Shade string

// The shades.
const (
	System Shade = "system"
	Light  Shade = "light"
	Dark   Shade = "dark"
)

type benchTheme struct {
	fyne.Theme
	shade        Shade
	presentation bool
}

// NewTheme returns Fyne's theme made dense enough for 1280×720, in colours that
// are safe for colour blindness. Presentation mode has text for a projector.
func NewTheme(shade Shade, presentation bool) fyne.Theme {
	return benchTheme{theme.DefaultTheme(), shade, presentation}
}

func (t benchTheme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch t.shade {
	case Light:
		variant = theme.VariantLight
	case Dark:
		variant = theme.VariantDark
	}
	pick := func(light, dark uint32) color.Color {
		if variant == theme.VariantDark {
			light = dark
		}
		return color.NRGBA{R: uint8(light >> 16), G: uint8(light >> 8), B: uint8(light), A: 0xff}
	}
	switch name {
	case theme.ColorNamePrimary, theme.ColorNameHyperlink:
		return pick(0x0066a1, 0x56b4e9)
	case theme.ColorNameSuccess:
		return pick(0x007a59, 0x2fc79b)
	case theme.ColorNameError:
		return pick(0xb84a00, 0xff8a4d)
	case theme.ColorNameWarning:
		return pick(0x8f6300, 0xe69f00)
	case theme.ColorNameForegroundOnPrimary, theme.ColorNameForegroundOnSuccess, theme.ColorNameForegroundOnError, theme.ColorNameForegroundOnWarning:
		return pick(0xffffff, 0x101418)
	case theme.ColorNameForeground:
		return pick(0x24262b, 0xe8e8ec)
	case theme.ColorNameDisabled, theme.ColorNamePlaceHolder:
		return pick(0x70747c, 0x90949c)
	case theme.ColorNameInputBorder:
		return pick(0xa9aeb6, 0x666b74)
	case theme.ColorNameShadow:
		if variant == theme.VariantLight {
			return color.NRGBA{A: 0x1e} // it also fills the bars between panes
		}
	case theme.ColorNameFocus:
		return color.NRGBA{R: 0x2b, G: 0x8f, B: 0xd0, A: 0x70}
	case theme.ColorNameButton:
		return pick(0xe9ecf0, 0x2f3238)
	case theme.ColorNameHeaderBackground:
		return pick(0xf0f3f7, 0x23262b)
	}
	return t.Theme.Color(name, variant)
}

func (t benchTheme) Size(name fyne.ThemeSizeName) float32 {
	scale := float32(1)
	if t.presentation {
		scale = 1.3
	}
	switch name {
	case theme.SizeNameText:
		return 13 * scale
	case theme.SizeNameCaptionText:
		return 11 * scale
	case theme.SizeNameSubHeadingText:
		return 15 * scale
	case theme.SizeNameHeadingText:
		return 19 * scale
	case theme.SizeNameInlineIcon:
		return 17 * scale
	case theme.SizeNameModalBlurRadius:
		return 0 // without a graphics card, a blur slows every frame of a dialog
	case theme.SizeNamePadding:
		return 3
	case theme.SizeNameInnerPadding:
		return 6
	}
	return t.Theme.Size(name)
}
