package widgets

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
)

func TestLinesFollowTheirTextAndTheirWidth(t *testing.T) {
	test.NewTempApp(t)
	l := NewLines()
	l.Resize(fyne.NewSize(1000, 100))
	l.SetText("old")
	l.SetText(strings.Repeat("x", 50) + "\r\n\a")
	wide := slices.Clone(l.rows)
	l.Resize(fyne.NewSize(10, 100))
	if !slices.Equal(wide, []string{strings.Repeat("x", 50), `\a`}) || len(l.rows) != 4 {
		t.Errorf("wide, the rows are %q, and narrow %q", wide, l.rows)
	}
}
