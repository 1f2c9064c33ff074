package editor

import (
	"slices"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/assets"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/ui/widgets"
)

// sourceList names the network on show, and offers the samples and the other ways to get one.
type sourceList struct {
	list    *widgets.Select
	current string
	acts    []func() // by option
}

// SourceList returns the list that chooses the network, for the toolbar.
func (e *Editor) SourceList() fyne.CanvasObject { return e.sources.list }

func newSourceList(e *Editor) *sourceList {
	s := &sourceList{list: widgets.NewSelect(nil, nil)}
	s.list.OnChanged = func(chosen string) {
		if chosen == s.current {
			return
		}
		act := s.acts[s.list.SelectedIndex()]
		s.list.Selected = s.current // it stays until another network has come
		s.list.Refresh()
		act()
	}
	s.show(e)
	return s
}

func (s *sourceList) show(e *Editor) {
	title := widgets.Excerpt(e.doc.title(), 60)
	if title == s.current {
		return
	}
	s.current, s.acts, s.list.Options = title, nil, nil
	offer := func(option string, act func()) {
		s.list.Options, s.acts = append(s.list.Options, option), append(s.acts, act)
	}
	for _, name := range assets.Samples() {
		offer(sampleTitle(name), func() { e.Opener.Open(netcmd.SamplePrefix + name) })
	}
	if !slices.Contains(s.list.Options, title) {
		offer(title, nil)
	}
	offer("New drawing", e.Opener.New)
	offer("Open…", e.Opener.Browse)
	offer("Generate…", e.Opener.askGenerator)
	s.list.Selected = title
	s.list.Refresh()
}
