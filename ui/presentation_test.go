package ui

import "testing"

func TestEachTabFitsTheScreenInPresentationMode(t *testing.T) {
	s := startShell(t)
	s.prefs.SetBool(presentationKey, true)
	s.applyTheme()
	s.bar.hide()
	for _, p := range s.own.pages {
		s.own.bringUp(p)
		s.settle()
		if least := s.window.Content().MinSize(); least.Width > 1280 || least.Height > 690 {
			t.Errorf("%s needs %v", p.title, least)
		}
	}
}
