package widgets

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2/widget"
)

func TestAStoryLoadsNoImageAndHasNoLink(t *testing.T) {
	var check func([]widget.RichTextSegment)
	check = func(segments []widget.RichTextSegment) {
		for _, segment := range segments {
			switch segment := segment.(type) {
			case *widget.TextSegment:
			case widget.RichTextBlock:
				check(segment.Segments())
			default:
				t.Errorf("the story has a %T", segment)
			}
		}
	}
	check(Prose("![a](a.png) [b](b.html)\n\n- ![c](c.png)\n\n| d |\n|---|\n| ![e](e.png) |\n"))
}

func TestALongLineBreaksAfterASpaceAndLosesNothing(t *testing.T) {
	for line, want := range map[string][]string{
		"":                  {""},
		"alone, merged in":  {"alone, ", "merged in"},
		"a 0123456789abcde": {"a 01234567", "89abcde"},
		"éééééééééé":        {"éééééééééé"},
	} {
		if got := appendBroken(nil, line, 10); !slices.Equal(got, want) {
			t.Errorf("%q is broken into %q", line, got)
		}
	}
}
