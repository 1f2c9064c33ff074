package files

import (
	"testing"

	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/widgets"
)

func TestTheAuditPointsToTheFormAndNotToAFlag(t *testing.T) {
	s := sit(t, desktest.New(t))
	s.open(folderOfTwo(t))
	s.tap(s.toolbar.record)
	s.tap(s.toolbar.audit)
	const want = `"why" is not stated; under Metadata…, fill in Why`
	for _, problem := range s.pages.audit.problems {
		if adviceOf(problem) == want {
			return
		}
	}
	t.Errorf("no problem reads %q: %+v", want, s.pages.audit.problems)
}

func TestAFormSaysWhyItCannotBeSubmitted(t *testing.T) {
	s := sit(t, desktest.New(t))
	s.settle()
	s.ask(form{about: "Cuts.", verb: "Extract", fields: []*field{{label: "Lines", check: checkLines}}})
	verb := dialogPart(s, func(b *widgets.Button) bool { return b.Text == "Extract" })
	whyNot := dialogPart(s, func(l *widget.Label) bool { return l.Text == "Lines: this is needed" })
	if !verb.Disabled() {
		t.Error("an empty form can be submitted")
	}
	dialogPart(s, func(*widgets.Entry) bool { return true }).SetText("2-5")
	if verb.Disabled() || whyNot.Text != "" {
		t.Errorf("a right form: disabled %v, because %q", verb.Disabled(), whyNot.Text)
	}
}
