package ruleeditor

import (
	"fmt"
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/widgets"
)

// typingLimit is the longest text in bytes that an entry takes without freezing.
const typingLimit = 16 << 10

// A sheet shows the text with numbered lines, and marks the wrong one. A text
// that is too long for an entry is shown in a list, and cannot be typed in.
type sheet struct {
	content fyne.CanvasObject
	lines   []string
	wrong   int // a line's number, or 0

	entry   *textEntry
	numbers *widget.Label
	mark    *canvas.Rectangle
	page    *fyne.Container
	scroll  *container.Scroll
	listing *widgets.List
	cursor  fyne.Position
	setting bool // the entry is being changed by show, and not by the user
}

func newSheet(typed func(string), undo, redo func()) *sheet {
	mono := fyne.TextStyle{Monospace: true}
	s := &sheet{
		entry:   &textEntry{undo: undo, redo: redo},
		numbers: &widget.Label{TextStyle: mono},
		mark:    canvas.NewRectangle(color.NRGBA{R: 0xd5, G: 0x5e, A: 0x40}),
	}
	// The entry does not scroll by itself, so that the numbers move with it.
	s.entry.MultiLine, s.entry.TextStyle, s.entry.Scroll = true, mono, fyne.ScrollNone
	s.entry.ExtendBaseWidget(s.entry)
	s.entry.OnCursorChanged = s.followCursor
	s.entry.OnChanged = func(text string) {
		if !s.setting {
			typed(text)
		}
	}
	s.page = container.New(s, container.NewBorder(nil, nil, s.numbers, nil, s.entry), s.mark)
	s.scroll = container.NewScroll(s.page)
	s.listing = widgets.NewList(func() int { return len(s.lines) },
		func() fyne.CanvasObject { return &widget.Label{TextStyle: mono, Truncation: fyne.TextTruncateEllipsis} },
		func(i int, row fyne.CanvasObject) {
			row.(*widget.Label).SetText(s.number(i+1) + " " + view.Printable(fmt.Sprintf("%.200s", s.lines[i])))
		})
	s.content = container.NewStack(s.scroll, s.listing)
	return s
}

func (s *sheet) show(text string, wrong int) {
	s.lines, s.wrong = strings.Split(text, "\n"), wrong
	if len(text) > typingLimit {
		s.setEntry("")
		s.entry.Disable()
		s.scroll.Hide()
		s.listing.Show()
		s.listing.UnselectAll()
		s.listing.Select(wrong - 1)
		s.listing.Refresh()
		return
	}
	numbers := make([]string, len(s.lines))
	for i := range numbers {
		numbers[i] = s.number(i + 1)
	}
	s.numbers.SetText(strings.Join(numbers, "\n"))
	s.setEntry(text)
	s.entry.Enable()
	s.mark.Hidden = wrong == 0
	s.listing.Hide()
	s.scroll.Show()
	s.scroll.Refresh()
}

func (s *sheet) setEntry(text string) {
	if s.entry.Text != text {
		s.setting = true
		s.entry.SetText(text)
		s.setting = false
	}
}

// number labels a line, with a sign for those who cannot see the mark's colour.
func (s *sheet) number(line int) string {
	if line == s.wrong {
		return fmt.Sprintf("!%3d", line)
	}
	return fmt.Sprintf("%4d", line)
}

func (s *sheet) showEnd() {
	s.scroll.ScrollToBottom()
	s.listing.ScrollToBottom()
}

func (s *sheet) lineHeight() float32 {
	return (s.numbers.MinSize().Height - 2*theme.InnerPadding()) / float32(max(1, len(s.lines)))
}

// followCursor scrolls no further than it takes to keep the cursor in view.
func (s *sheet) followCursor() {
	cursor, room, margin := s.entry.CursorPosition(), s.scroll.Size(), 2*s.lineHeight()
	if cursor == s.cursor { // the entry also calls at each redrawing
		return
	}
	s.cursor = cursor
	within := func(offset, from, to, room float32) float32 { return max(0, min(max(offset, to-room), from)) }
	s.page.Resize(s.page.MinSize().Max(room))
	s.scroll.ScrollToOffset(fyne.NewPos(
		within(s.scroll.Offset.X, cursor.X-margin, cursor.X+s.numbers.Size().Width+margin, room.Width),
		within(s.scroll.Offset.Y, cursor.Y-margin, cursor.Y+margin, room.Height)))
}

// Layout implements [fyne.Layout]: the text fills the page, and the mark lies over its line.
func (s *sheet) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	objects[0].Resize(size)
	s.mark.Move(fyne.NewPos(0, theme.InnerPadding()+float32(s.wrong-1)*s.lineHeight()))
	s.mark.Resize(fyne.NewSize(size.Width, s.lineHeight()))
}

// MinSize implements [fyne.Layout].
func (s *sheet) MinSize(objects []fyne.CanvasObject) fyne.Size { return objects[0].MinSize() }

// textEntry leaves undo to the document, which also knows of rules added by the form.
type textEntry struct {
	widget.Entry
	undo, redo func()
}

// AcceptsTab implements [fyne.Tabbable]. Rules need no tabs, and the keyboard needs a way out.
func (e *textEntry) AcceptsTab() bool { return false }

// TypedShortcut implements [fyne.Shortcutable].
func (e *textEntry) TypedShortcut(shortcut fyne.Shortcut) {
	switch shortcut.(type) {
	case *fyne.ShortcutUndo:
		e.undo()
	case *fyne.ShortcutRedo:
		e.redo()
	default:
		e.Entry.TypedShortcut(shortcut)
	}
}
