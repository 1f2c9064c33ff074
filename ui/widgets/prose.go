package widgets

import (
	"fyne.io/fyne/v2/widget"
)

// Prose turns a stranger's Markdown into rich text that loads nothing and leads
// nowhere: an image or a link becomes its words.
func Prose(markdown string) []widget.RichTextSegment {
	return wordsOnly(widget.NewRichTextFromMarkdown(markdown).Segments)
}

func wordsOnly(segments []widget.RichTextSegment) []widget.RichTextSegment {
	for i, segment := range segments {
		switch segment := segment.(type) {
		case *widget.TextSegment, *widget.SeparatorSegment:
		case *widget.ParagraphSegment:
			wordsOnly(segment.Texts)
		case *widget.ListSegment:
			wordsOnly(segment.Items)
		default:
			segments[i] = &widget.TextSegment{Text: segment.Textual(), Style: widget.RichTextStyle{Inline: segment.Inline()}}
		}
	}
	return segments
}
