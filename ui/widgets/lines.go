package widgets

import (
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"golang.org/x/text/width"

	"github.com/trustbench/trustbench/core/view"
)

// Lines shows text of any length in a fixed-width font, broken at its width.
// An Entry freezes on more than a few pages.
type Lines struct {
	List
	text    string
	rows    []string
	columns int // that the rows were broken at; 0 if they are of another text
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
	l.text, l.columns = text, 0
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
	if columns != l.columns { // every container around it refreshes it too
		l.rows, l.columns = nil, columns
		for line := range strings.Lines(l.text) {
			line = view.Printable(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    "))
			l.rows = appendBroken(l.rows, line, columns)
		}
	}
	l.List.Refresh()
}

// appendBroken adds a line in rows of about so many columns. A row ends
// after a space if its second half has one.
func appendBroken(rows []string, line string, columns int) []string {
	for len(line) > columns {
		half := skip(line, 0, columns/2)
		end := skip(line, half, columns-columns/2)
		if end == len(line) {
			break
		}
		if space := strings.LastIndexByte(line[half-1:end], ' '); space >= 0 {
			end = half + space
		}
		rows, line = append(rows, line[:end]), line[end:]
	}
	return append(rows, line)
}

// skip returns the place in a text that is so many columns after another, or its end.
// An East Asian character takes two.
func skip(text string, from, columns int) int {
	for i, r := range text[from:] {
		if columns <= 0 {
			return from + i
		}
		columns--
		if r < utf8.RuneSelf {
			continue
		}
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns--
		}
	}
	return len(text)
}
