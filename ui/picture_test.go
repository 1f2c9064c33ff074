package ui

import (
	"image"
	"testing"

	"github.com/trustbench/trustbench/ui/desk"
)

func TestEveryPageHasAPicture(t *testing.T) {
	s := startShell(t)
	for _, name := range []string{"files", "requests", "queue"} {
		p := s.own.named(name)
		if framed, ok := s.own.bringUp(p).(desk.Framed); ok {
			const mostPages = 5
			for i := range mostPages {
				if s.settle(); isBlank(p.picture()) {
					t.Errorf("the picture of page %d of %s is blank", i+1, name)
				}
				framed.Turn(1)
			}
			continue
		}
		pages := s.own.bringUp(p).(desk.Paged).Pages()
		for i, page := range pages.Items {
			pages.SelectIndex(i)
			s.settle()
			if isBlank(p.picture()) || pages.SelectedIndex() != i {
				t.Errorf("the picture of %s is blank, or of another page", page.Text)
			}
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
