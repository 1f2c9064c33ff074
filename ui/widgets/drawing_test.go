package widgets

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/internal/scene"
)

func TestADrawingThatIsKeptWholeShrinksFurtherOnADenseScreen(t *testing.T) {
	for _, c := range []struct {
		scale, height      float32
		keepWhole, scrolls bool
	}{{2, 194, true, false}, {2, 194, false, true}, {1, 194, true, true}, {2, 100, true, true}} {
		test.NewTempApp(t)
		d := NewDrawing(scene.Pt(980, 460), func(room scene.Point, _ scene.Palette) scene.Scene {
			return scene.Scene{Size: scene.Pt(max(room.X, 880), max(room.Y, 326))}
		})
		d.KeepWhole = c.keepWhole
		screen().(software.WindowlessCanvas).SetScale(c.scale)
		d.Resize(fyne.NewSize(671, c.height))
		if scrolls := d.raster.MinSize().Height > c.height; scrolls != c.scrolls {
			t.Errorf("%+v: it is %v high", c, d.raster.MinSize().Height)
		}
	}
}
