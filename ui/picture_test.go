package ui

import (
	"image"
	"testing"
)

func TestEveryPageOfRequestsHasAPicture(t *testing.T) {
	s := startShell(t)
	p := s.own.named("requests")
	pages := s.own.bringUp(p).Pages()
	for i, page := range pages.Items {
		pages.SelectIndex(i)
		s.settle()
		if isBlank(p.picture()) {
			t.Errorf("the picture of %s is blank", page.Text)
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
