package ui

import (
	"image"
	"testing"
)

func TestSlowEveryPageHasAPicture(t *testing.T) {
	s := startShell(t)
	for _, name := range []string{"files", "requests", "queue"} {
		p := s.own.named(name)
		const mostPages = 6
		tab := s.own.bringUp(p)
		for i := range mostPages {
			if s.settle(); isBlank(p.picture()) {
				t.Errorf("the picture of page %d of %s is blank", i+1, name)
			}
			tab.Turn(1)
		}
	}
}

func isBlank(picture image.Image) bool {
	size := picture.Bounds().Size()
	for i := range size.X * size.Y {
		if picture.At(i%size.X, i/size.X) != picture.At(0, 0) {
			return false
		}
	}
	return true
}
