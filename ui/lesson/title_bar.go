package lesson

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/widgets"
)

// A titleBar names the lesson and its paper, shows how far it has come, and leads out of it.
type titleBar struct {
	lesson  *Lesson
	content *fyne.Container
	dots    *widget.RichText
}

func newTitleBar(l *Lesson) *titleBar {
	title := widgets.Excerpt(l.Title, 200)
	if papers := l.Papers(); len(papers) == 1 {
		title += "  ·  " + papers[0].Short
	}
	name := widgets.Heading(title)
	name.Importance, name.SizeName = widget.LowImportance, theme.SizeNameSubHeadingText
	b := &titleBar{lesson: l, dots: widget.NewRichText()}
	ways := container.NewHBox()
	add := func(text string, tapped func()) {
		button := widgets.PlainButton(text, tapped)
		button.Importance = widget.LowImportance
		ways.Add(button)
	}
	if l.Packed {
		add("Hand in…", l.HandIn)
	}
	add("Explore", l.Explore)
	add("Close", l.host.Close)
	right := container.NewBorder(nil, nil, nil, container.NewThemeOverride(ways, &largeTheme{text: 15}))
	b.content = container.NewPadded(widgets.Columns([]float32{0, 22, 0}, name, container.NewCenter(b.dots), right))
	return b
}

func (b *titleBar) show() {
	const mostDots = 14
	done, all := b.lesson.at+1, len(b.lesson.Steps)
	segment := func(text string, colour fyne.ThemeColorName) widget.RichTextSegment {
		style := widget.RichTextStyle{Inline: true, ColorName: colour, SizeName: theme.SizeNameSubHeadingText}
		return &widget.TextSegment{Text: text, Style: style}
	}
	b.dots.Segments = []widget.RichTextSegment{
		segment(strings.Repeat("● ", min(done, mostDots)), theme.ColorNamePrimary),
		segment(strings.Repeat("● ", min(all-done, mostDots)), theme.ColorNameInputBorder),
	}
	if all > mostDots {
		b.dots.Segments = []widget.RichTextSegment{
			segment(fmt.Sprintf("Step %d of %d", done, all), theme.ColorNameDisabled),
		}
	}
	b.dots.Refresh()
}
