package prose

import "testing"

func TestRunsKeepTheWordsAndStyles(t *testing.T) {
	for markdown, want := range map[string]string{
		"One **bold**\nand `a\\*b` &amp; \\*.\n\nTwo": "One <b>bold</b> and <c>a\\*b</c> & *.\nTwo\n",
		"# Title\n3. a\n   - [b](x)\n4. ![c](y)":      "<b>Title</b>\n3. a\n    • b\n4. c\n",
		"- [ ] *a task*":                              "• [ ] <b>a task</b>\n",
		"```\na\n b\n```":                             "<c>a\n b\n</c>",
	} {
		var got string
		for _, run := range Runs(markdown) {
			switch {
			case run.Strong:
				got += "<b>" + run.Text + "</b>"
			case run.Code:
				got += "<c>" + run.Text + "</c>"
			default:
				got += run.Text
			}
		}
		if got != want {
			t.Errorf("%q became %q, want %q", markdown, got, want)
		}
	}
}
