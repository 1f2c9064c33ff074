package widgets

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/view"
)

// Lines shows text of any length in a fixed-width font, broken at its width.
// An Entry freezes on more than a few pages.
type Lines struct {
	List
	text string
	rows []string
}

// NewLines returns an empty view.
func NewLines() *Lines {
	l := &Lines{}
	l.HideSeparators = true
	l.Length = func() int { return len(l.rows) }
	l.CreateItem = func() fyne.CanvasObject { return newLine() }
	l.UpdateItem = func(i widget.ListItemID, item fyne.CanvasObject) {
		if i < len(l.rows) {
			line := item.(*canvas.Text)
			line.Text, line.Color, line.TextSize = l.rows[i], theme.Color(theme.ColorNameForeground), lineSize()
			line.Refresh()
		}
	}
	l.OnSelected = l.Unselect
	l.extend(l)
	return l
}

func lineSize() float32 { return theme.TextSize() - 1 }

func newLine() *canvas.Text {
	return &canvas.Text{Text: "0", TextSize: lineSize(), TextStyle: fyne.TextStyle{Monospace: true}}
}

// Text returns what is shown.
func (l *Lines) Text() string { return l.text }

// SetText replaces the text.
func (l *Lines) SetText(text string) {
	l.text = text
	l.ScrollToOffset(0)
	l.Refresh()
}

// Resize implements [fyne.CanvasObject].
func (l *Lines) Resize(size fyne.Size) {
	rewrap := size.Width != l.Size().Width
	l.List.Resize(size)
	if rewrap {
		l.Refresh()
	}
}

// Refresh breaks the text at the current width, and redraws.
func (l *Lines) Refresh() {
	columns := max(int((l.Size().Width-theme.ScrollBarSize())/newLine().MinSize().Width), 20)
	l.rows = l.rows[:0]
	for line := range strings.Lines(l.text) {
		line = view.Printable(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    "))
		l.rows = appendBroken(l.rows, line, columns)
	}
	l.List.Refresh()
}

// appendBroken adds a line in rows of at most so many characters. A row ends
// after a space if its second half has one.
func appendBroken(rows []string, line string, columns int) []string {
	if len(line) <= columns {
		return append(rows, line)
	}
	rest := []rune(line)
	for len(rest) > columns {
		end := columns
		for end > columns/2 && rest[end-1] != ' ' {
			end--
		}
		if rest[end-1] != ' ' {
			end = columns
		}
		rows, rest = append(rows, string(rest[:end])), rest[end:]
	}
	return append(rows, string(rest))
}
