package requests

import (
	"regexp"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/ui/desk/desktest"
)

func TestTheChecksAndTheDrillsSpellOutLengthsOfTime(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	b.tap(b.console.Primary)
	b.console.Drawer.Open("Checks")
	b.d.Window.Resize(fyne.NewSize(1366, 1400))
	compared := words(b.console.checks.content)
	if !strings.Contains(compared, "-2 s to 2 minutes") || !strings.Contains(compared, "default (hmac-sha256)") {
		t.Errorf("the checks say %q", compared)
	}
	b.TurnTo(&b.drills.Page)
	b.pick(b.drills.form, "Drill", "Replay after the window")
	b.tap(b.drills.Primary)
	if story := b.drills.story.Text; !regexp.MustCompile(`\d (s|minutes|hours)\b`).MatchString(story) {
		t.Errorf("the story is %q", story)
	}
}

func TestAPageThatHasNotRunSaysWhatToPress(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	for _, p := range []*page{b.load.page, b.sizing.page} {
		if stage := words(p.Stage); !strings.Contains(stage, "press "+p.Primary.Text) {
			t.Errorf("%s says %q", p.Name, stage)
		}
	}
	if hint := b.service.player.hint; !strings.Contains(hint, "press "+b.service.Primary.Text) {
		t.Errorf("Your service says %q", hint)
	}
}

func TestNoTwoSchemesInAMenuHaveOneName(t *testing.T) {
	named := make(map[string]demo.Scheme)
	for _, scheme := range append(demo.Schemes(), "", "acme.toml", chooseScheme, httpcmd.AllSchemes) {
		name := serviceSchemeName(scheme)
		if other, taken := named[name]; taken {
			t.Errorf("%q and %q are both called %q", other, scheme, name)
		}
		named[name] = scheme
	}
}
