package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Entry is Fyne's entry, made to share its keys with a dialog.
type Entry struct{ widget.Entry }

// NewEntry returns an entry of one line.
func NewEntry(text string) *Entry {
	e := &Entry{}
	e.Text, e.Wrapping = text, fyne.TextWrap(fyne.TextTruncateClip)
	e.ExtendBaseWidget(e)
	return e
}

// FocusGained implements [fyne.Focusable].
func (e *Entry) FocusGained() {
	e.Entry.FocusGained()
	revealFocus()
}

// TypedKey implements [fyne.Focusable].
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeyEscape || isReturn(key) && !e.MultiLine && e.OnSubmitted == nil {
		passOn(key)
	} else {
		e.Entry.TypedKey(key)
	}
}

// TypedShortcut implements [fyne.Shortcutable]. The window's own keys work while one types, with a menu bar or without.
func (e *Entry) TypedShortcut(shortcut fyne.Shortcut) {
	e.Entry.TypedShortcut(shortcut)
	_, custom := shortcut.(*desktop.CustomShortcut)
	if window, ok := screen().(fyne.Shortcutable); ok && custom {
		window.TypedShortcut(shortcut)
	}
}

// KeyUp implements [desktop.Keyable].
func (e *Entry) KeyUp(key *fyne.KeyEvent) {
	e.Entry.KeyUp(key)
	shutMenuBehindDialog(key)
}

// Select is Fyne's drop-down choice, made to share its keys with a dialog.
type Select struct {
	widget.Select
	menuShutter
}

// NewSelect returns a choice with nothing chosen. changed may be nil.
func NewSelect(options []string, changed func(string)) *Select {
	s := &Select{}
	s.Options, s.OnChanged = options, changed
	s.ExtendBaseWidget(s)
	return s
}

// FocusGained implements [fyne.Focusable].
func (s *Select) FocusGained() {
	s.Select.FocusGained()
	revealFocus()
}

// TypedKey implements [fyne.Focusable].
func (s *Select) TypedKey(key *fyne.KeyEvent) {
	s.Select.TypedKey(key)
	passOn(key)
}

// CreateRenderer implements [fyne.Widget].
func (s *Select) CreateRenderer() fyne.WidgetRenderer {
	return restyle(s.Select.CreateRenderer(), func(parts []fyne.CanvasObject) { outline(parts[0], true) })
}

// Check is Fyne's tick box, made to share its keys with a dialog.
type Check struct {
	widget.Check
	menuShutter
}

// NewCheck returns a box with no tick. changed may be nil.
func NewCheck(label string, changed func(bool)) *Check {
	c := &Check{}
	c.Text, c.OnChanged = label, changed
	c.ExtendBaseWidget(c)
	return c
}

// FocusGained implements [fyne.Focusable].
func (c *Check) FocusGained() {
	c.Check.FocusGained()
	revealFocus()
}

// TypedKey implements [fyne.Focusable].
func (c *Check) TypedKey(key *fyne.KeyEvent) { passOn(key) }

// Slider is Fyne's slider, made to scroll into view and to share its keys with a dialog.
type Slider struct{ widget.Slider }

// NewSlider returns a slider with whole steps from 0 to last.
func NewSlider(last float64) *Slider {
	s := &Slider{}
	s.Max, s.Step = last, 1
	s.ExtendBaseWidget(s)
	return s
}

// FocusGained implements [fyne.Focusable].
func (s *Slider) FocusGained() {
	s.Slider.FocusGained()
	revealFocus()
}

// TypedKey implements [fyne.Focusable].
func (s *Slider) TypedKey(key *fyne.KeyEvent) {
	s.Slider.TypedKey(key)
	passOn(key)
}

// CreateRenderer implements [fyne.Widget]. Fyne gives the track the colour of an entry, which is white.
func (s *Slider) CreateRenderer() fyne.WidgetRenderer {
	return restyle(s.Slider.CreateRenderer(), func(parts []fyne.CanvasObject) {
		rest, accent := theme.Color(theme.ColorNameInputBorder), theme.Color(theme.ColorNamePrimary)
		if s.Disabled() {
			accent = rest
		}
		track, done, thumb := parts[0].(*canvas.Rectangle), parts[1].(*canvas.Rectangle), parts[2].(*canvas.Circle)
		track.FillColor, done.FillColor = rest, accent
		thumb.FillColor, thumb.StrokeColor, thumb.StrokeWidth = theme.Color(theme.ColorNameBackground), accent, 2
	})
}

// restyle changes the look of one of Fyne's controls where the theme cannot. paint is
// given the control's parts whenever Fyne has coloured them.
func restyle(control fyne.WidgetRenderer, paint func(parts []fyne.CanvasObject)) fyne.WidgetRenderer {
	paint(control.Objects())
	return restyled{control, paint}
}

type restyled struct {
	fyne.WidgetRenderer
	paint func([]fyne.CanvasObject)
}

func (r restyled) Refresh() {
	r.WidgetRenderer.Refresh()
	r.paint(r.Objects())
}

// outline draws a thin line around a control's background, or takes it away.
func outline(background fyne.CanvasObject, drawn bool) {
	box := background.(*canvas.Rectangle)
	box.StrokeColor, box.StrokeWidth = theme.Color(theme.ColorNameInputBorder), 0
	if drawn {
		box.StrokeWidth = 1
	}
}
