package scene

import (
	"bytes"
	"testing"
)

func TestAFittedSceneHasThePixelsOfALargerScale(t *testing.T) {
	ink := Light().Text
	pen := Pen{Colour: ink, Width: 2, Dash: 4}
	small := Scene{Size: Pt(100, 50), Background: Light().Background, Draw: func(c *Canvas) {
		c.Frame(Rt(4, 4, 30, 20), 4, Light().Link, pen)
		c.Stroke(Arc{Circle{Pt(60, 20), 10}, 0.25, 0.5}, pen)
		c.Fill(Circle{Pt(85, 12), 6}, ink)
		c.Arrow(Polyline{Pt(4, 30), Pt(20, 44), Pt(40, 44)}, pen, 6)
		c.Line(Pt(0, 2), Pt(100, 2), pen)
		c.Write(Text{String: "Wide words", At: Pt(50, 40), Font: Font{Size: 12}, Colour: ink, MaxWidth: 45})
	}}
	fitted, _ := small.Fit(Pt(200, 100))
	if !bytes.Equal(new(Renderer).Image(fitted, 1).Pix, new(Renderer).Image(small, 2).Pix) {
		t.Error("the pixels differ")
	}
	if _, place := small.Fit(Pt(200, 300)); place(Rt(10, 0, 5, 50)) != Rt(20, 100, 10, 100) {
		t.Error("in a tall room, a rectangle lies at", place(Rt(10, 0, 5, 50)))
	}
}
