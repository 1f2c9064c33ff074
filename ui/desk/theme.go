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

type windowTheme struct {
	fyne.Theme
	shade        Shade
	presentation bool
}

// NewTheme returns Fyne's theme made dense enough for 1280×720, in colours that
// are safe for colour blindness. Presentation mode has text for a projector.
func NewTheme(shade Shade, presentation bool) fyne.Theme {
	return windowTheme{theme.DefaultTheme(), shade, presentation}
}

func (t windowTheme) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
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
		return pick(0x0b6bc0, 0x62b4f5)
	case theme.ColorNameSelection:
		return pick(0xe2effb, 0x1c3a57)
	case theme.ColorNameSuccess:
		return pick(0x007a59, 0x2fc79b)
	case theme.ColorNameError:
		return pick(0xbf3f14, 0xff8a5c)
	case theme.ColorNameWarning:
		return pick(0x8f6300, 0xe69f00)
	case theme.ColorNameForegroundOnPrimary, theme.ColorNameForegroundOnSuccess,
		theme.ColorNameForegroundOnError, theme.ColorNameForegroundOnWarning:
		return pick(0xffffff, 0x101418)
	case theme.ColorNameForeground:
		return pick(0x1b2432, 0xe6e9ef)
	case theme.ColorNameDisabled, theme.ColorNamePlaceHolder:
		return pick(0x636e80, 0x949dac)
	case theme.ColorNameBackground:
		return pick(0xffffff, 0x14171c)
	case theme.ColorNameHeaderBackground:
		return pick(0xf4f6fa, 0x1d222b)
	case theme.ColorNameOverlayBackground:
		return pick(0xffffff, 0x1d222b)
	case theme.ColorNameMenuBackground: // in the dark no shadow shows where a menu ends
		return pick(0xffffff, 0x343d4c)
	case theme.ColorNameButton, theme.ColorNameInputBackground:
		return pick(0xffffff, 0x252b36)
	case theme.ColorNameDisabledButton:
		return pick(0xf4f6fa, 0x1d222b)
	case theme.ColorNameInputBorder:
		return pick(0xc6cdd8, 0x454e5e)
	case theme.ColorNameSeparator:
		return pick(0xe3e7ee, 0x2c333f)
	case theme.ColorNameShadow: // it also fills the bars between panes
		if variant == theme.VariantLight {
			return color.NRGBA{R: 0x1b, G: 0x24, B: 0x32, A: 0x18}
		}
		return color.NRGBA{A: 0x48}
	case theme.ColorNameScrollBar:
		return color.NRGBA{R: 0x80, G: 0x8a, B: 0x9a, A: 0x99}
	case theme.ColorNameFocus:
		return color.NRGBA{R: 0x2b, G: 0x8f, B: 0xd0, A: 0x50}
	}
	return t.Theme.Color(name, variant)
}

func (t windowTheme) Size(name fyne.ThemeSizeName) float32 {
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
	case theme.SizeNameSplitThickness:
		return 5
	case theme.SizeNamePadding:
		return 3
	case theme.SizeNameInnerPadding:
		return 6
	}
	return t.Theme.Size(name)
}
