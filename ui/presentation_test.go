package ui

import (
	"testing"

	"github.com/trustbench/trustbench/ui/desk"
)

func TestSlowEachTabFitsTheScreenInPresentationMode(t *testing.T) {
	s := startShell(t)
	s.menus.look.set(desk.System, true)
	fits := func() {
		if least := s.window.Content().MinSize(); least.Width > 1274 || least.Height > 680 {
			t.Errorf("%s needs %v", s.front().current().title, least)
		}
	}
	for _, p := range s.own.slots {
		s.own.bringUp(p)
		s.settle()
		fits()
	}
	s.lessons.open("all-together")
	for s.settle(); !s.lesson.Finished() && len(s.desk.Errors) == 0; s.settle() {
		s.lesson.Explore()
		fits()
		s.lesson.Next()
	}
}
