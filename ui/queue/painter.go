package queue

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
)

// A painter lets a live view be drawn afresh for each frame, out of the canvas
// objects of the frame before.
type painter struct {
	objects      []fyne.CanvasObject // in the order drawn
	boxes        []*canvas.Rectangle
	texts        []*canvas.Text
	nBox, nLabel int
}

func (s *painter) clear() { s.objects, s.nBox, s.nLabel = s.objects[:0], 0, 0 }

// box draws a filled rectangle, which the caller may round or outline.
func (s *painter) box(at fyne.Position, size fyne.Size, fill color.Color) *canvas.Rectangle {
	if s.nBox == len(s.boxes) {
		s.boxes = append(s.boxes, new(canvas.Rectangle))
	}
	box := s.boxes[s.nBox]
	s.nBox++
	box.FillColor, box.CornerRadius, box.StrokeWidth = fill, 0, 0
	box.Move(at)
	box.Resize(size)
	s.objects = append(s.objects, box)
	return box
}

func labelSize() float32 { return theme.TextSize() - 1 }

// label writes small text, centred on at from top to bottom. From left to
// right, anchor is 0 to begin at at, 0.5 to be centred on it and 1 to end there.
func (s *painter) label(text string, at fyne.Position, anchor float32) *canvas.Text {
	if s.nLabel == len(s.texts) {
		s.texts = append(s.texts, new(canvas.Text))
	}
	label := s.texts[s.nLabel]
	s.nLabel++
	label.Text, label.Color, label.TextSize = text, theme.Color(theme.ColorNameForeground), labelSize()
	size := label.MinSize()
	label.Move(at.SubtractXY(anchor*size.Width, size.Height/2))
	label.Resize(size)
	s.objects = append(s.objects, label)
	return label
}
