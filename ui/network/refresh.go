package network

import (
	"cmp"
	"fmt"
	"time"

	"github.com/trustbench/trustbench/core/view"
)

// problem says why Run cannot be pressed, if it cannot.
func (t *Tab) problem() string {
	if t.view == sweeping {
		return cmp.Or(t.sweep.problem(), t.settings.problem())
	}
	return cmp.Or(unless(t.model.network.Len() > 0, "The network has no nodes yet."), t.settings.problem(), t.inspector.problem())
}

// refresh makes every widget agree with the model.
func (t *Tab) refresh() {
	m, front := t.model, t.parts[t.view]
	t.playing = t.playing && m.playback != nil && !m.playback.done()
	t.animate()
	t.catchUp()
	for _, p := range t.parts {
		setVisible(p.main, p.main == front.main)
		setVisible(p.side, p.side == front.side)
		setVisible(p.below, p.below == front.below)
	}
	m.scene.Hint = t.Hint()
	t.canvas.SetScene(m.scene)
	t.settings.show(m)
	t.sweep.inherit(t.settings.config())
	t.refreshLive()
	t.toolbar.show(t)
	t.timeline.show(t)
	t.remember()
}

// refreshLive updates the words and charts that change as an election goes on.
func (t *Tab) refreshLive() {
	t.refreshed = time.Now()
	t.followLosses()
	t.inspector.show(t.model)
	t.panels.front.show(t.model)
	t.legend.show(legendKeys(t.model))
	if result, prompt := t.news(); result != nil {
		t.headline.Set(*result)
	} else {
		t.headline.Say(prompt)
	}
}

// news is what the headline shows: a result, or else what is going on.
func (t *Tab) news() (result *view.View, prompt string) {
	m := t.model
	switch g, p := m.network, m.playback; {
	case t.view == sweeping:
		return t.sweep.view, "The paper says that time and messages grow linearly with the network. Press Run to measure that."
	case t.view == comparing:
		return t.comparison.verdict, "Press Run to hold this election under each set of rules."
	case t.armed != noHarm:
		return nil, aimOf(t.armed, t.settings.attack.kind(), m.now())
	case m.told != nil:
		return m.told, ""
	case p != nil && p.done():
		return cmp.Or(p.overTCP, &p.view), ""
	case p != nil:
		return nil, progressOf(p)
	case g.Len() == 0:
		return nil, "Draw a network, or open a file."
	default:
		return nil, fmt.Sprintf("%s has %s and %s. Press Run to elect a leader.",
			t.Title(), view.Count(g.Len(), "node"), view.Count(g.Links(), "link"))
	}
}
