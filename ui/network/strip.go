package network

import (
	"github.com/trustbench/trustbench/netsim/election/stage"
	"github.com/trustbench/trustbench/ui/widgets"
)

// strip is the row of phases above the network.
type strip struct {
	picture *widgets.Banner
	shown   stage.Strip
}

func newStrip() *strip {
	s := &strip{}
	s.picture = widgets.NewBanner(s.shown.Scene)
	return s
}

// show reports whether the strip has changed.
func (s *strip) show(m *model) (changed bool) {
	now := stage.Strip{Rules: m.settings.Rules}
	if m.playback != nil {
		now = m.playback.Strip()
	}
	if now == s.shown {
		return false
	}
	s.shown = now
	s.picture.Set(now.Scene)
	return true
}
