package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// Turnable returns a row of pages with a stop for the Tab key on their names,
// where the left and right arrows turn them. Fyne gives such a row no focus.
func Turnable(pages *container.AppTabs) fyne.CanvasObject {
	stop := &pageStop{pages: pages}
	stop.ExtendBaseWidget(stop)
	return container.NewStack(stop, pages)
}

// TurnPages goes forwards or back by one page, in the row that has the focus or
// lies around it. Failing that it turns the dialog's row, or else the tab's own.
func TurnPages(window fyne.Canvas, turnTab func(by int), by int) {
	focused, _ := window.Focused().(fyne.CanvasObject)
	if pills, ok := focused.(*Pills); ok {
		pills.Turn(by)
		return
	}
	if stop, ok := focused.(*pageStop); ok {
		turn(stop.pages, by)
		return
	}
	candidates := pathTo(front(window), focused)
	if window.Overlays().Top() != nil {
		candidates = append(candidates, visibleIn(front(window))...)
	}
	for _, o := range candidates {
		if pages, ok := o.(*container.AppTabs); ok {
			turn(pages, by)
			focusFirst(window, pages)
			return
		}
	}
	if window.Overlays().Top() == nil {
		window.Unfocus() // or typing would go on in a field that is out of sight
		turnTab(by)
	}
}

// Turning returns what turns a row of Fyne's pages, for [TurnPages].
func Turning(pages *container.AppTabs) func(by int) {
	return func(by int) {
		turn(pages, by)
		focusFirst(screen(), pages)
	}
}

func turn(pages *container.AppTabs, by int) {
	if count := len(pages.Items); count > 0 {
		pages.SelectIndex((pages.SelectedIndex() + by + count) % count)
	}
}

// focusFirst moves the focus onto a page that has just been turned to, so that the
// next turn is of the same row, and typing goes on in no field that is out of sight.
func focusFirst(window fyne.Canvas, pages *container.AppTabs) {
	window.Unfocus()
	for _, o := range visibleIn(front(window)) {
		if stop, ok := o.(*pageStop); ok && stop.pages == pages {
			window.Focus(stop)
			return
		}
	}
	for _, o := range visibleIn(pages) {
		if control, ok := o.(fyne.Focusable); ok && enabled(o) {
			window.Focus(control)
			return
		}
	}
}

// pageStop lies under a row of pages, and takes the focus for it.
type pageStop struct {
	widget.BaseWidget
	pages *container.AppTabs
	ring  ring
}

func (s *pageStop) CreateRenderer() fyne.WidgetRenderer {
	s.ring.paint()
	return widget.NewSimpleRenderer(container.NewWithoutLayout(&s.ring.outline))
}

func (s *pageStop) FocusGained() {
	if page := s.pages.Selected(); page != nil {
		s.ring.outline.Resize(fyne.NewSize(s.Size().Width, page.Content.Position().Y))
	}
	s.ring.show(true)
	s.Refresh()
}

func (s *pageStop) FocusLost() {
	s.ring.show(false)
	s.Refresh()
}

func (s *pageStop) TypedRune(rune) {}

func (s *pageStop) TypedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeyLeft:
		turn(s.pages, -1)
	case fyne.KeyRight, fyne.KeySpace:
		turn(s.pages, 1)
	default:
		passOn(key)
	}
}
