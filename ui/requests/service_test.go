package requests

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/drill"
	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/widgets"
)

func TestYourServiceDrillsStoredRequestsAndPlaysAResult(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	b.tap(b.console.Primary)
	b.tap(b.console.Primary)
	p := b.service
	b.TurnTo(&p.Page)
	b.tap(p.stored.choose)
	for _, text := range []string{"Choose all that are listed", "Use these"} {
		objects := test.LaidOutObjects(b.d.Window.Canvas().Overlays().Top())
		b.tap(objects[slices.IndexFunc(objects, func(o fyne.CanvasObject) bool {
			button, ok := o.(*widgets.Button)
			return ok && button.Text == text
		})].(*widgets.Button))
	}
	b.pick(p.form, "Scheme", "GitHub")
	var ran command.Outcome
	b.d.OnRun = func(o command.Outcome) { ran = o }
	b.tap(p.Primary)
	if made, ok := ran.Action.(*httpcmd.Drill); !ok || !slices.Equal(made.Request, []int{1, 2}) || made.URL != "" {
		t.Fatalf("it ran %+v, with errors %v", ran.Action, b.d.Errors)
	}
	if facts := words(p.findings.facts); !p.Drawer.Showing("Findings") || !strings.Contains(facts, "signs no date") {
		t.Errorf("the finding on show is %q, under %q", facts, b.sentence())
	}

	p.Drawer.Open("Every drill")
	for name, plays := range map[string]bool{drill.Race: true, drill.Intercept: false} {
		p.every.table.OnRow(slices.IndexFunc(p.every.outcomes, func(o drill.Outcome) bool { return o.Name == name }))
		if facts := words(p.every.facts); (p.player.diagram != nil) != plays || !strings.Contains(facts, name+": ") {
			t.Errorf("a click on %s shows %q, and should play: %v", name, facts, plays)
		}
	}
}

func TestAFindingThatOnlyAProbeCouldConfirmSaysSo(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	silent := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer silent.Close()
	line := "http drill " + silent.URL + " -d {} --scheme github --key default --only other-key --yes"
	outcome := commandtest.Run(t.Context(), b.d.Env, strings.Fields(line))
	if outcome.Err != nil {
		t.Fatal(outcome.Err)
	}
	b.Show(outcome)
	if shown := words(b.service.findings.table); !strings.Contains(shown, "critical if confirmed") {
		t.Errorf("the findings are listed as %q", shown)
	}
}
