package widgets_test

import (
	"image"
	"image/color"
	"reflect"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/internal/chart"
	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/netsim/draw"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/widgets"
)

// twoNodes returns a canvas on which the nodes are at (125, 100) and (275, 100).
func twoNodes(t *testing.T) *widgets.Canvas {
	test.NewTempApp(t)
	c := widgets.NewCanvas()
	c.SetScene(&draw.Scene{
		Nodes: []draw.Node{{Colour: draw.Blue}, {At: draw.Point{X: 10}}},
		Links: []draw.Link{{From: 0, To: 1}},
	})
	c.Resize(fyne.NewSize(400, 200))
	return c
}

func pointAt(x, y float32) fyne.PointEvent { return fyne.PointEvent{Position: fyne.NewPos(x, y)} }

func TestCanvasReportsClicksInTheScenesTerms(t *testing.T) {
	c := twoNodes(t)
	var got widgets.Spot
	c.OnTapped = func(s widgets.Spot) { got = s }
	for x, want := range map[float32]widgets.Spot{
		275: {At: draw.Point{X: 10}, Node: 1, Link: draw.None},
		200: {At: draw.Point{X: 5}, Node: draw.None, Link: 0},
		50:  {At: draw.Point{X: -5}, Node: draw.None, Link: draw.None},
	} {
		if test.TapAt(c, fyne.NewPos(x, 100)); got != want {
			t.Errorf("at %v: %+v, want %+v", x, got, want)
		}
	}
}

func TestCanvasDragsFromWhereTheButtonWentDownOrElsePans(t *testing.T) {
	c := twoNodes(t)
	dropped := draw.None
	c.OnDragStarted = func(from widgets.Spot) widgets.Drag {
		if from.Node != 0 {
			return nil
		}
		return func(to widgets.Spot, done bool) {
			if done {
				dropped = to.Node
			}
		}
	}
	drag := func(from, to float32) {
		c.MouseDown(&desktop.MouseEvent{PointEvent: pointAt(from, 100)})
		c.Dragged(&fyne.DragEvent{PointEvent: pointAt(to, 100), Dragged: fyne.NewDelta(1, 0)})
		c.DragEnd()
	}
	drag(125, 275)
	drag(20, 50)
	if x := c.View().ToScreen(draw.Point{}).X; dropped != 1 || x != 155 {
		t.Errorf("dropped on %d, and panned the first node to %v", dropped, x)
	}
	zoom := c.View().Zoom
	if c.Resize(fyne.NewSize(170, 200)); c.View().Zoom != zoom {
		t.Error("a resize refitted a view that the user had moved")
	}
}

func TestCanvasFollowsTheThemeAndTheScreensScale(t *testing.T) {
	c := twoNodes(t)
	screen := software.NewCanvas()
	screen.SetPadded(false)
	screen.SetContent(c)
	screen.SetScale(2)
	screen.Resize(fyne.NewSize(400, 200))
	for shade, palette := range map[desk.Shade]draw.Palette{desk.Light: draw.Light(), desk.Dark: draw.Dark()} {
		fyne.CurrentApp().Settings().SetTheme(desk.NewTheme(shade, false))
		picture := screen.Capture()
		node, background := color.RGBAModel.Convert(picture.At(250, 200)), color.RGBAModel.Convert(picture.At(5, 5))
		if node != palette.Inks[draw.Blue] || background != palette.Background {
			t.Errorf("%s: the node is %v on %v", shade, node, background)
		}
	}
}

func TestCanvasAndChartDrawChineseNames(t *testing.T) {
	testenv.Font(t, '北')
	graph := twoNodes(t)
	for kind, named := range map[string]func(name string) fyne.CanvasObject{
		"canvas": func(name string) fyne.CanvasObject {
			graph.SetScene(&draw.Scene{Nodes: []draw.Node{{Label: name}}})
			return graph
		},
		"chart": func(name string) fyne.CanvasObject { return widgets.NewChart(chart.Chart{Title: name}) },
	} {
		capture := func(name string) image.Image {
			screen := software.NewCanvas()
			screen.SetContent(named(name))
			screen.Resize(fyne.NewSize(400, 200))
			return screen.Capture()
		}
		// Two boxes would look the same either way round.
		if reflect.DeepEqual(capture("北京"), capture("京北")) {
			t.Errorf("the %s does not show the name", kind)
		}
	}
}
