package requests

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/widgets"
)

type testTab struct {
	*Tab
	t *testing.T
	d *desktest.Desk
}

func newTestTab(t *testing.T, d *desktest.Desk) testTab {
	tab := New(d.Desk)
	d.Window.SetContent(tab.Content())
	t.Cleanup(tab.Close)
	tab.SetShown(true)
	d.Settle()
	return testTab{tab, t, d}
}

func (b testTab) tap(button *widgets.Button) {
	test.Tap(button)
	b.d.Settle()
}

func (b testTab) sentence() string { return b.Front().Headline.Shown().Sentence }

// verdicts returns those of the three checks on the request on show, which are empty if there are none.
func (b testTab) verdicts() string {
	var checks [3]security.Check
	if at := b.console.history.at; at.answered() && at.response().Observation != nil && at.response().Trace != nil {
		checks = at.response().Trace.Checks
	}
	return string(checks[0].Verdict + " " + checks[1].Verdict + " " + checks[2].Verdict)
}

// sees requires a part of the headline, the three verdicts, and checking's balance.
func (b testTab) sees(headline, verdicts, checking string) {
	b.t.Helper()
	words := strings.Fields(b.server.accounts.checking.Text)
	balance := words[len(words)-1]
	if !strings.Contains(b.sentence(), headline) || b.verdicts() != verdicts ||
		balance != checking || len(b.d.Errors) > 0 {
		b.t.Fatalf("the tab shows %q, %q, %s and errors %v; want %q, %q, %s",
			b.sentence(), b.verdicts(), balance, b.d.Errors, headline, verdicts, checking)
	}
}

func TestSendMovesMoneyAndReplayDoesNot(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	if !b.console.replay.Disabled() {
		t.Error("Replay is offered with nothing to replay")
	}
	b.tap(b.console.Primary)
	b.sees("200 OK", "passed passed passed", "990")
	base, request := b.console.transcript.base.Text(), b.console.transcript.request.Text()
	if !strings.HasPrefix(base, `"@method": POST`) {
		t.Errorf("the signature base is %q", base)
	}

	b.tap(b.console.replay)
	b.sees("409 replay", "passed passed failed", "990")
	if b.console.transcript.base.Text() != base || b.console.transcript.request.Text() != request {
		t.Error("the replay differs from the original")
	}
	b.tap(b.console.Primary)
	b.sees("200 OK", "passed passed passed", "980")

	b.console.history.list.Select(2)
	b.sees("from 1,000 to 990", "passed passed passed", "980")
	b.tap(b.console.replay)
	b.sees("409 replay", "passed passed failed", "980")
	if current := b.console.history.at.Number; current != 1 {
		t.Errorf("request %d was replayed, not the chosen one", current)
	}
}

func TestTheSameHoldsInRedis(t *testing.T) {
	b, redis := newTestTab(t, desktest.New(t)), testenv.Redis(t)
	b.pick(b.server.form, "Cache in", "Redis")
	b.server.redis.Type(redis.URL)
	test.Tap(b.server.connect)
	if !b.console.Primary.Disabled() {
		t.Error("Send is offered while Redis is getting ready")
	}
	b.d.Settle()
	b.tap(b.console.Primary)
	b.sees("200 OK", "passed passed passed", "990")
	b.tap(b.console.replay)
	b.sees("409 replay", "passed passed failed", "990")

	redis.Stop()
	b.tap(b.console.Primary)
	b.sees("503 store-unavailable", "passed passed failed", "990")
	b.pick(b.server.form, "Cache in", "Memory")
	b.d.Settle()

	b.pick(b.server.form, "Cache in", "Redis")
	test.Tap(b.server.connect)
	b.d.Settle()
	if len(b.d.Errors) != 1 || !strings.Contains(b.d.Errors[0].Error(), "start redis-server") {
		t.Errorf("a stopped Redis is reported as %v", b.d.Errors)
	}
	b.d.Errors = nil
	b.tap(b.console.Primary)
	b.sees("200 OK", "passed passed passed", "980")
}

func TestAWrongFieldBlocksSend(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	for field, right := range map[*textField]string{
		b.console.editor.fields.url: "/ping", b.console.editor.fields.headers: "Accept: */*\n",
	} {
		field.Entry.SetText("--wrong")
		blocked := b.console.Primary.Disabled()
		field.Entry.SetText(right)
		if !blocked || b.console.Primary.Disabled() {
			t.Errorf("Send was blocked: %v; and still is with %q: %v", blocked, right, b.console.Primary.Disabled())
		}
	}
}

func TestANewKeySignsAndCredentialsStayOutOfSight(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	newKeysDialog(b.console.editor.keys).makeKey(httpcmd.Keygen{ID: "-teller", Algorithm: security.Ed25519})
	b.d.Settle()
	b.source.SetSelected("Ping")
	b.console.editor.fields.headers.Type("authorization: Bearer hunter2")
	b.tap(b.console.Primary)
	b.sees("200 OK", "passed passed passed", "1,000")
	if request := b.console.transcript.request.Text(); !strings.Contains(request, `keyid="-teller"`) ||
		strings.Contains(request, "hunter2") {
		t.Errorf("the request is shown as\n%s", request)
	}
	if next := New(b.desk).console.editor.draft(); next.URL != "/ping" ||
		next.KeyID != "-teller" || next.Headers != nil {
		t.Errorf("the next start opens on %+v", next)
	}
}

func TestALessonsResultSetsTheControls(t *testing.T) {
	d := desktest.New(t)
	d.Env.Sockets = action.NoSockets{}
	b := newTestTab(t, d)
	step := func(args ...string) command.Outcome {
		outcome := commandtest.Run(t.Context(), d.Env, append([]string{"http"}, args...))
		b.Show(outcome)
		return outcome
	}
	const body = `{"from":"checking","to":"savings","amount":300}`
	first := step("send", "/transfer", "-d", body, "-H", "Accept: a, b", "--repeat=2")
	b.sees("1 got 200 OK, 1 got 409 replay", "passed passed failed", "700")
	step("send", "/transfer", "-d", body)
	step("send", "/ping", "--skew=-5m")
	b.sees("401 stale", "failed skipped skipped", "400")
	if reading := b.console.clock.Entry.Text; reading != "-5 min" {
		t.Errorf("the client's clock reads %q", reading)
	}

	b.Show(first)
	b.sees("1 got 200 OK", "passed passed failed", "700")
	want := history.Draft{
		Method: "POST", URL: "/transfer", Headers: []string{"Accept: a, b"}, Body: body, KeyID: "default",
	}
	if got := b.console.editor.draft(); !reflect.DeepEqual(got, want) || len(b.console.history.rows) != 2 {
		t.Errorf("after Back the editor holds %+v, with %d exchanges", got, len(b.console.history.rows))
	}
}

func TestEveryControlOfTheServerIsACommand(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	var lines []string
	b.d.OnRun = func(o command.Outcome) { lines = append(lines, strings.Join(command.Format(o.Action), " ")) }
	b.pick(b.server.form, "Scheme", "Off")
	b.pick(b.server.form, "Window", "10 s")
	for _, button := range []*widgets.Button{b.server.restart, b.server.reset, b.server.moveClock} {
		b.tap(button)
	}
	want := []string{
		"http demo --scheme off", "http demo --window 10s", "http demo --restart-cache", "http demo --reset-bank",
		"http demo --advance 1m",
	}
	if !slices.Equal(lines, want) {
		t.Errorf("the controls ran %q", lines)
	}
}

func TestTheHeadlineTakesTheDefendersSide(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	for scheme, want := range map[string]view.Verdict{"Standard": view.Good, "Off": view.Bad} {
		b.pick(b.server.form, "Scheme", scheme)
		b.tap(b.console.Primary)
		b.tap(b.console.replay)
		if got := b.console.Headline.Shown(); got.Verdict != want {
			t.Errorf("%q is %v", got.Sentence, got.Verdict)
		}
	}
}

func TestTheWindowNamesNoFlag(t *testing.T) {
	b, secure := newTestTab(t, desktest.New(t)), httptest.NewUnstartedServer(http.NotFoundHandler())
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.StartTLS()
	defer secure.Close()
	b.console.editor.set(getDraft(secure.URL))
	b.tap(b.console.Primary)
	if len(b.d.Errors) != 1 {
		t.Fatalf("an unknown issuer gave %v", b.d.Errors)
	}
	shown := view.Explain(b.d.Errors[0], view.Window)

	const entry = `{"request": {"method": "GET", "url": "http://127.0.0.1/"}}`
	archive := filepath.Join(t.TempDir(), "long.har")
	content := `{"log": {"entries": [` + strings.Repeat(entry+",", 500) + entry + `]}}`
	if err := os.WriteFile(archive, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	b.Open(archive)
	b.d.Settle()
	shown += strings.Join(b.console.Headline.Shown().Advice(view.Window), " ")
	if strings.Contains(shown, "--") || !strings.Contains(shown, "Certificates") ||
		!strings.Contains(shown, "Left out") {
		t.Errorf("the window says %q", shown)
	}
}
