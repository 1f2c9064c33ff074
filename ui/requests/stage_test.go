package requests

import (
	"io"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/internal/scene"
	"github.com/trustbench/trustbench/ui/desk/desktest"
)

// drawn returns the texts that a stage shows now, a line each.
func (v *stageView) drawn() string {
	var all strings.Builder
	picture := v.draw(scene.Pt(1000, 900), scene.Light())
	_ = new(scene.Renderer).WriteSVG(io.Discard, picture.MapText(func(text string) string {
		all.WriteString(text + "\n")
		return text
	}))
	return all.String()
}

// shows skips to the end, and requires the stage to say some things and to omit one.
func (b testTab) shows(v *stageView, omitted string, said ...string) {
	b.t.Helper()
	v.finish()
	drawn := v.drawn()
	for _, words := range said {
		if !strings.Contains(drawn, words) || strings.Contains(drawn, omitted) {
			b.t.Fatalf("the stage should say %q and not %q, but says:\n%s", words, omitted, drawn)
		}
	}
}

func TestTheConsolesEventsGatherOnOneDiagram(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	v := b.console.player
	if b.Picture() != nil {
		t.Error("there is a picture of nothing")
	}
	b.pick(b.server.form, "Scheme", "Paper's")
	b.tap(b.console.Primary)
	b.tap(b.console.replay)
	b.shows(v, "restarts", "1,000 to 990", "refused: seen before", "merged by the seed")
	b.tap(b.server.restart)
	b.shows(v, "990 to", "refused: seen before", "The cache restarts", "still valid")
	b.tamper(func(t *tampering) { t.body.Type(`{"from": "checking", "to": "savings", "amount": 500}`) })
	b.shows(v, "Press Send", "1,000 to 990", "changed: amount 10 to 500", "990 to 490")
	if b.Picture() == nil {
		t.Error("there is no picture to export")
	}

	b.console.recall(b.console.history.rows[1])
	b.shows(v, "restarts", "1,000 to 990", "refused: seen before")
	b.tap(b.console.Primary)
	b.shows(v, "1,000 to 990", "490 to 480")
}

func TestTheStagePlaysStepsAndRestsOutOfSight(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	v := b.console.player
	b.tap(b.console.Primary)
	v.transport.SetSpeed(8)
	b.d.Until(func() bool { return !v.animation.Running() })
	if !strings.Contains(v.drawn(), "1,000 to 990") || !v.transport.Step.Disabled() {
		t.Errorf("it has stopped at %v", v.at)
	}
	v.drawing.TypedKey(&fyne.KeyEvent{Name: fyne.KeyLeft})
	if drawn := v.drawn(); strings.Contains(drawn, "1,000 to 990") || !strings.Contains(drawn, "remembers") {
		t.Errorf("a step before the bank, it says:\n%s", drawn)
	}
	for _, leave := range []func(){func() { b.SetShown(false) }, func() { b.TurnTo(&b.sizing.Page) }} {
		v.transport.Toggle.Press()
		playing := v.animation.Running()
		leave()
		if !playing || v.animation.Running() {
			t.Errorf("it played: %v, and plays out of sight: %v", playing, v.animation.Running())
		}
	}
}

func TestTheRequestLineFollowsTheEditorAndShowsNoSecret(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	if line := words(b.console.line.content); !strings.Contains(line, `"amount": 10`) {
		t.Errorf("the line says %q", line)
	}
	b.console.editor.set(history.Draft{Method: "PUT", URL: "https://shop.test/pay?key=hunter2", Body: "a=hunter2"})
	line := words(b.console.line.content)
	if !strings.Contains(line, "shop.test/pay") || strings.Contains(line, "hunter2") {
		t.Errorf("the line says %q", line)
	}
	b.shows(b.console.player, "Bank", "Your service")
	b.tap(b.console.line.edit)
	if !b.console.Drawer.Showing(editPanel) {
		t.Error("Edit has not opened the editor")
	}
}
