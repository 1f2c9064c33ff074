package widgets

import (
	"testing"

	"fyne.io/fyne/v2/widget"
)

func TestProseKeepsItsWordsAndStyles(t *testing.T) {
	for markdown, want := range map[string]string{
		"One **bold**\nand `a\\*b` &amp; \\*.\n\nTwo": "One <b>bold</b> and a\\*b & *.¶Two¶",
		"# Title\n3. a\n   - [b](x)\n4. ![c](y)":      "<b>Title</b>¶3. a¶    • b¶4. c¶",
		"- [ ] *a task*":                              "• [ ] a task¶",
		"```\na\n b\n```":                             "a\n b¶",
	} {
		var got string
		for _, segment := range Prose(markdown) {
			text := segment.(*widget.TextSegment)
			if text.Style.TextStyle.Bold {
				got += "<b>" + text.Text + "</b>"
			} else {
				got += text.Text
			}
			if !text.Inline() {
				got += "¶"
			}
		}
		if got != want {
			t.Errorf("%q became %q, want %q", markdown, got, want)
		}
	}
}
