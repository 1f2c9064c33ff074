package desk_test

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/trustbench/trustbench/ui/desk"
)

func TestADarkMenuStandsOutFromWhatItCovers(t *testing.T) {
	green := func(name fyne.ThemeColorName) int {
		_, g, _, _ := desk.NewTheme(desk.Dark, false).Color(name, theme.VariantDark).RGBA()
		return int(g >> 8)
	}
	for _, under := range []fyne.ThemeColorName{
		theme.ColorNameBackground, theme.ColorNameHeaderBackground, theme.ColorNameOverlayBackground,
		theme.ColorNameInputBackground,
	} {
		if lighter := green(theme.ColorNameMenuBackground) - green(under); lighter < 16 {
			t.Errorf("a menu is lighter than %s by only %d of 255", under, lighter)
		}
	}
}
