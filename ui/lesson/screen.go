package lesson

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// The screen's measures in a window of 1366×768. They grow and shrink with it.
const (
	usualWidth, usualHeight = 1366, 768

	captionSize  = 26
	leastCaption = 3 * 1.36 * captionSize
	buttonHeight = 52
	margin, gap  = 36, 10

	leastStage = 0.61 // of the height
)

// A screen is a lesson with nothing around it: a title, the stage, a caption and a row of large buttons.
type screen struct {
	widget.BaseWidget
	lesson  *Lesson
	title   *titleBar
	stage   *stage
	panel   fyne.CanvasObject
	caption *caption
	buttons *buttonRow

	texts []text // all that the caption says in this step, so that the stage keeps its size
}

func newScreen(l *Lesson) *screen {
	s := &screen{lesson: l, title: newTitleBar(l), stage: l.playback.stage, buttons: newButtonRow(l)}
	s.stage.title, s.stage.onTapped = view.Printable(l.Title), l.pause
	s.panel = widgets.Flush(widget.NewSeparator(), widgets.NewTint(), nil)
	s.caption = newCaption(func(name string) {
		if name != s.stage.hovered {
			s.stage.hovered = name
			s.stage.Refresh()
		}
	})
	s.ExtendBaseWidget(s)
	return s
}

// unit is how much larger than usual the screen is.
func (s *screen) unit() float32 {
	return min(max(min(s.Size().Width/usualWidth, s.Size().Height/usualHeight), 0.6), 2)
}

func (s *screen) show() {
	l, unit := s.lesson, s.unit()
	s.title.show()
	listed := s.buttons.show(s.Size().Width-2*margin*unit, unit)
	// Before the film plays, its marks and its length would tell how it goes.
	s.lesson.playback.transport.Content().(*fyne.Container).Hidden = l.beat != play || s.stage.film == nil

	now := text{paragraphs: []paragraph{markdown(l.Steps[l.at].Say)}}
	s.texts, s.stage.links, s.stage.onLinked = []text{now}, nil, nil
	if step := l.step(); step != nil {
		before := text{step.words(predict, false), s.stage.spotsAt(0)}
		after := text{step.words(play, true), s.stage.spotsAt(l.playback.length())}
		if listed {
			before.paragraphs = append(before.paragraphs, listOf(step.Choices))
			after.paragraphs = append(after.paragraphs, listOf(step.Choices))
		}
		now = before
		switch {
		case l.ended():
			now = after
		case l.beat == setUp:
			now.paragraphs = step.words(setUp, false)
		}
		s.texts = []text{before, after}
		s.showLinks(step.task)
	}
	if l.notice != "" {
		now.paragraphs = append(now.paragraphs, remark(view.Open, l.notice))
	}
	s.caption.largest = float64(captionSize * unit)
	s.arrange()
	s.caption.set(now)
	s.stage.pointed = s.caption.page.names()
	if l.beat == play && !l.ended() {
		s.stage.pointed = nil
	}
	s.stage.Refresh()
}

func (s *screen) showLinks(t *task) {
	if t != nil && t.AddsLinks() {
		s.stage.onLinked = s.lesson.link
		if t.last == nil { // a try's film draws them itself
			s.stage.links = t.links
		}
	}
}

// arrange gives the caption the height that its longest text needs, as far as the stage can spare it.
func (s *screen) arrange() {
	size, unit, transport := s.Size(), s.unit(), s.lesson.playback.transport.Content()
	place := func(o fyne.CanvasObject, side, top, height float32) {
		o.Move(fyne.NewPos(side, top))
		o.Resize(fyne.NewSize(max(size.Width-2*side, 0), max(height, 0)))
	}
	top, bar, buttons := s.title.content.MinSize().Height, transport.MinSize().Height, buttonHeight*unit
	rest := size.Height - top - bar - buttons - 3*gap*unit
	room := fyne.NewSize(size.Width-2*margin*unit, max(rest-leastStage*size.Height, 2*leastSize))
	words := leastCaption * unit
	for _, t := range s.texts {
		words = max(words, float32(s.caption.fit(t, room).height))
	}
	words = min(words, room.Height)
	stage := rest - words
	place(s.title.content, margin*unit/2, 0, top)
	place(s.stage, 0, top, stage)
	place(transport, margin*unit/2, top+stage, bar)
	panel := top + stage + bar
	place(s.panel, 0, panel, size.Height-panel)
	place(s.caption, margin*unit, panel+gap*unit, words)
	place(s.buttons.content, margin*unit, size.Height-buttons-gap*unit, buttons)
}

// CreateRenderer implements [fyne.Widget].
func (s *screen) CreateRenderer() fyne.WidgetRenderer {
	transport := s.lesson.playback.transport.Content()
	parts := []fyne.CanvasObject{s.panel, s.stage, s.caption, s.buttons.content, transport, s.title.content}
	return widget.NewSimpleRenderer(container.New(screenLayout{}, parts...))
}

// Resize implements [fyne.CanvasObject].
func (s *screen) Resize(size fyne.Size) {
	if size != s.Size() {
		s.BaseWidget.Resize(size)
		s.show()
	}
}

// screenLayout leaves the placing to [screen.arrange].
type screenLayout struct{}

func (screenLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(640, 400) }
func (screenLayout) Layout([]fyne.CanvasObject, fyne.Size) {}
