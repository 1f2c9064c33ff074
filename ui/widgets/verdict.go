package widgets

import (
	"fmt"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/view"
)

// VerdictMark returns a disc whose sign, as well as its colour, tells the verdict.
// The colours hold on a light and a dark background.
func VerdictMark(v view.Verdict) fyne.Resource {
	mark := [...]struct{ colour, sign string }{
		view.None: {"#7b8494", "M12 7.4v.2M12 11v6"},
		view.Good: {"#0f8a66", "M7.2 12.4l3.2 3.2 6.4-7"},
		view.Open: {"#c98500", "M9 9.6c0-3.8 6-3.8 6-.2 0 2.2-3 2.2-3 4.4M12 17.2v.2"},
		view.Bad:  {"#d4491b", "M8 8l8 8M16 8l-8 8"},
	}[v]
	return fyne.NewStaticResource(fmt.Sprintf("verdict-%d.svg", v), fmt.Appendf(nil,
		`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><circle cx="12" cy="12" r="11" fill="%s"/>`+
			`<path d="%s" fill="none" stroke="#fff" stroke-width="2.2" `+
			`stroke-linecap="round" stroke-linejoin="round"/></svg>`,
		mark.colour, mark.sign))
}
