package requests

import (
	"reflect"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/widgets"
)

type bench struct {
	*Tab
	t *testing.T
	d *desktest.Desk
}

func newBench(t *testing.T, d *desktest.Desk) bench {
	tab := New(d.Desk)
	d.Window.SetContent(tab.Content())
	t.Cleanup(tab.Close)
	tab.SetShown(true)
	d.Settle()
	return bench{tab, t, d}
}

func (b bench) tap(button *widgets.Button) {
	test.Tap(button)
	b.d.Settle()
}

func (b bench) verdicts() string {
	return string(b.console.checks.cards[0].verdict + " " + b.console.checks.cards[1].verdict + " " + b.console.checks.cards[2].verdict)
}

// sees requires a part of the headline, the three verdicts, and checking's balance.
func (b bench) sees(headline, verdicts, checking string) {
	b.t.Helper()
	b.console.checks.finish()
	balance := b.accounts.checking.Segments[1].Textual()
	if !strings.Contains(b.page().headline.Text(), headline) || b.verdicts() != verdicts || balance != checking || len(b.d.Errors) > 0 {
		b.t.Fatalf("the tab shows %q, %q, %s and errors %v; want %q, %q, %s",
			b.page().headline.Text(), b.verdicts(), balance, b.d.Errors, headline, verdicts, checking)
	}
}

func TestSendMovesMoneyAndReplayDoesNot(t *testing.T) {
	b := newBench(t, desktest.New(t))
	if !b.console.replay.Disabled() {
		t.Error("Replay is offered with nothing to replay")
	}
	b.tap(b.console.primary)
	for _, want := range []string{"passed  ", "passed passed ", "passed passed passed"} {
		b.d.Until(func() bool { return b.verdicts() == want })
	}
	b.sees("200 OK", "passed passed passed", "990")
	if shown := b.console.checks.cards[1].values.Objects[0].(*widget.Label).Text; shown != "default (hmac-sha256)" {
		t.Errorf("the proof's first value is %q", shown)
	}
	base, request := b.console.transcript.base.Text(), b.console.transcript.request.Text()
	if !strings.HasPrefix(base, `"@method": POST`) {
		t.Errorf("the signature base is %q", base)
	}

	b.tap(b.console.replay)
	b.sees("409 replay", "passed passed failed", "990")
	if b.console.transcript.base.Text() != base || b.console.transcript.request.Text() != request {
		t.Error("the replay differs from the original")
	}
	b.tap(b.console.primary)
	b.sees("200 OK", "passed passed passed", "980")

	b.console.history.list.Select(2)
	b.sees("from 1,000 to 990", "passed passed passed", "980")
	b.tap(b.console.replay)
	b.sees("409 replay", "passed passed failed", "980")
	if current, _ := b.console.model.current(); current != 1 {
		t.Errorf("request %d was replayed, not the chosen one", current)
	}
}

func TestTheSameHoldsInRedis(t *testing.T) {
	b, redis := newBench(t, desktest.New(t)), testenv.Redis(t)
	b.server.store.SetSelected("Redis")
	b.server.url.SetText(redis.URL)
	test.Tap(b.server.connect)
	if !b.console.primary.Disabled() {
		t.Error("Send is offered while Redis is getting ready")
	}
	b.d.Settle()
	b.tap(b.console.primary)
	b.sees("200 OK", "passed passed passed", "990")
	b.tap(b.console.replay)
	b.sees("409 replay", "passed passed failed", "990")

	redis.Stop()
	b.tap(b.console.primary)
	b.sees("503 store-unavailable", "passed passed failed", "990")
	b.server.store.SetSelected("Memory")
	b.d.Settle()

	b.server.store.SetSelected("Redis")
	test.Tap(b.server.connect)
	b.d.Settle()
	if state := b.server.problem.Text; !strings.HasPrefix(state, "No Redis answers") {
		t.Errorf("a stopped Redis is reported as %q", state)
	}
	b.tap(b.console.primary)
	b.sees("200 OK", "passed passed passed", "980")
}

func TestAWrongFieldBlocksSend(t *testing.T) {
	b := newBench(t, desktest.New(t))
	for field, right := range map[*textField]string{b.console.composer.url: "/ping", b.console.composer.headers: "Accept: */*\n"} {
		field.Entry.SetText("--wrong")
		blocked := b.console.primary.Disabled()
		field.Entry.SetText(right)
		if !blocked || b.console.primary.Disabled() {
			t.Errorf("Send was blocked: %v; and still is with %q: %v", blocked, right, b.console.primary.Disabled())
		}
	}
}

func TestANewKeySignsAndCredentialsStayOutOfSight(t *testing.T) {
	b := newBench(t, desktest.New(t))
	b.console.composer.key.makeKey("-teller", "ed25519")
	b.d.Settle()
	b.console.composer.examples.SetSelected("Ping")
	b.console.composer.headers.SetText("authorization: Bearer hunter2")
	b.tap(b.console.primary)
	b.sees("200 OK", "passed passed passed", "1,000")
	if request := b.console.transcript.request.Text(); !strings.Contains(request, `keyid="-teller"`) || strings.Contains(request, "hunter2") {
		t.Errorf("the request is shown as\n%s", request)
	}
	if next := New(b.desk).console.composer.draft(); next.URL != "/ping" || next.KeyID != "-teller" || next.Headers != nil {
		t.Errorf("the next start opens on %+v", next)
	}
}

func TestALessonsResultSetsTheControls(t *testing.T) {
	d := desktest.New(t)
	d.Env.Sockets = action.NoSockets{}
	b := newBench(t, d)
	step := func(args ...string) command.Outcome {
		outcome := command.RunLine(t.Context(), d.Env, append([]string{"http"}, args...))
		b.Show(outcome)
		return outcome
	}
	const body = `{"from":"checking","to":"savings","amount":300}`
	first := step("send", "/transfer", "-d", body, "-H", "Accept: a, b", "--repeat=2")
	b.sees("1 got 200 OK, 1 got 409 replay", "passed passed failed", "700")
	step("send", "/transfer", "-d", body)
	step("send", "/ping", "--skew=-5m")
	b.sees("401 stale", "failed skipped skipped", "400")
	if reading := b.console.composer.skew.reading.Text; reading != "300 s behind" {
		t.Errorf("the client's clock reads %q", reading)
	}

	b.Show(first)
	b.sees("1 got 200 OK", "passed passed failed", "700")
	want := history.Draft{Method: "POST", URL: "/transfer", Headers: []string{"Accept: a, b"}, Body: body, KeyID: "default", Scheme: "standard"}
	if got := b.console.composer.draft(); !reflect.DeepEqual(got, want) || len(b.console.model.rows) != 2 {
		t.Errorf("after Back the composer holds %+v, with %d exchanges", got, len(b.console.model.rows))
	}
}
