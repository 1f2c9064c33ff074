package scene

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"testing"
)

// blackBoard returns a surface on which the red channel measures white paint.
func blackBoard(side int) surface {
	s := surface{image.NewRGBA(image.Rect(0, 0, side, side))}
	s.clear(rgb(0))
	return s
}

func paintedArea(s surface) (pixels float64) {
	for i := 0; i < len(s.Pix); i += 4 {
		pixels += float64(s.Pix[i]) / 255
	}
	return pixels
}

func TestALineCoversItsLengthTimesItsWidthAtAnyAngle(t *testing.T) {
	for degrees := 0.0; degrees < 360; degrees += 7.5 {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		s, from := blackBoard(300), Point{150.3, 149.6}
		var lines strokes
		lines.line(s, from, from.Add(Point{cos, sin}.Mul(120)), Pen{Colour: rgb(0xffffff), Width: 2.5})
		lines.flush(s)
		if got := paintedArea(s); math.Abs(got-300) > 6 {
			t.Errorf("at %v degrees a line of 120 by 2.5 covers %.1f pixels", degrees, got)
		}
	}
}

func TestLinesDrawnInBandsHaveNoSeams(t *testing.T) {
	const side = 3*bandRows + 5
	random := rand.New(rand.NewPCG(1, 2))
	anywhere := func() Point {
		return Point{random.Float64(), random.Float64()}.Mul(2 * side).Sub(Point{side / 2, side / 2})
	}
	for range 200 {
		var lines strokes
		banded, whole := blackBoard(side), blackBoard(side)
		for i := range 3 {
			a, b, p := anywhere(), anywhere(), Pen{rgb(0xffffff >> (8 * i)), 4 * random.Float64(), float64(3 * i), 0.5}
			lines.line(banded, a, b, p)
			if k := (stroke{}); k.set(whole, a, b, &p) {
				whole.draw(&k, 0, side)
			}
		}
		if lines.flush(banded); !bytes.Equal(banded.Pix, whole.Pix) {
			t.Fatal("the bands differ from the lines drawn whole")
		}
	}
}
