package requests

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/form"
	"github.com/trustbench/trustbench/ui/widgets"
)

func (b testTab) pick(f *form.Form, label, option string) {
	f.Field(label).Type(option)
	b.d.Settle()
}

// tamper replays the request on show with what edit changes in the dialog.
func (b testTab) tamper(edit func(*tampering)) {
	b.console.withCurrent(func(entry history.Entry) {
		dialog := showTampering(b.desk, entry, b.console.replayWith)
		if !dialog.replay.Disabled() {
			b.t.Errorf("an unchanged request has the edits %+v", dialog.edits())
		}
		edit(dialog)
		test.Tap(dialog.replay)
	})
	b.d.Settle()
}

func TestTheServersControlsDecideWhatAReplayCosts(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	b.pick(b.server.form, "Scheme", "Off")
	b.tap(b.console.Primary)
	b.tap(b.console.replay)
	b.sees("replay was accepted", "  ", "980")

	b.tap(b.server.reset)
	b.pick(b.server.form, "Scheme", "Paper's")
	b.tap(b.console.Primary)
	b.tap(b.console.replay)
	b.sees("409 replay", "passed passed failed", "990")
	b.tap(b.server.restart)
	b.tap(b.console.replay)
	b.sees("replay was accepted", "passed passed passed", "980")

	b.pick(b.server.form, "Window", "10 s")
	b.console.waits.Type("15 s")
	b.tap(b.console.replay)
	b.sees("401 stale", "failed skipped skipped", "980")
}

func TestTheSliderSkewsTheClientsClock(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	b.console.clock.Type("10 min")
	b.tap(b.console.Primary)
	b.sees("401 early", "failed skipped skipped", "1,000")
	b.console.clock.Type("-1 s")
	b.tap(b.console.Primary)
	b.sees("200 OK", "passed passed passed", "990")
}

func TestAnEditedReplayKeepsItsOldProof(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	b.tap(b.console.Primary)
	b.tamper(func(edit *tampering) { edit.body.Entry.SetText(strings.Replace(edit.body.text(), "10", "500", 1)) })
	b.sees("401 bad-digest", "passed failed skipped", "990")
	b.tamper(func(edit *tampering) { edit.headers.Entry.SetText("") })
	if headline := b.sentence(); !strings.Contains(headline, "401 missing-signature") {
		t.Errorf("with no headers: %s", headline)
	}
}

func TestTheCacheCountsDownOnlyInSight(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	expect := func(when string, entries int, counting bool) {
		t.Helper()
		b.d.Settle()
		if len(b.console.cache.entries) != entries || b.console.cache.countdown.Running() != counting {
			t.Fatalf("%s: %d entries, counting: %v",
				when, len(b.console.cache.entries), b.console.cache.countdown.Running())
		}
	}
	b.console.Drawer.Open(cachePanel)
	expect("at first", 0, false)
	b.tap(b.console.Primary)
	expect("after Send", 1, true)
	if nonce := b.console.cache.entries[0].Nonce; !strings.Contains(b.console.transcript.base.Text(), nonce) {
		t.Errorf("the cache holds %q, which the request did not sign", nonce)
	}
	b.SetShown(false)
	expect("behind another tab", 1, false)
	b.SetShown(true)
	expect("in sight again", 1, true)
	if err := b.desk.Env.Server.Clock().Advance(time.Hour); err != nil {
		t.Fatal(err)
	}
	b.d.Until(func() bool { return !b.console.cache.countdown.Running() })
	expect("an hour later", 0, false)
}

func TestHistoryOutlivesTheTabUntilItIsCleared(t *testing.T) {
	d := desktest.New(t)
	first := newTestTab(t, d)
	first.source.SetSelected("Read the statement")
	first.tap(first.console.Primary)
	first.source.SetSelected("Ping")
	first.tap(first.console.Primary)

	b := newTestTab(t, d)
	b.console.history.list.Select(1)
	d.Settle()
	if url := b.console.editor.fields.url.text(); url != "/statement" {
		t.Fatalf("the older request is shown as %q", url)
	}
	b.tap(b.console.replay)
	b.sees("409 replay", "passed passed failed", "1,000")
	b.console.clearStored()
	d.Settle()
	if rows := newTestTab(t, d).console.history.rows; len(rows)+len(b.console.history.rows) > 0 ||
		!b.console.replay.Disabled() {
		t.Errorf("after clearing, the history holds %v", rows)
	}
}

// recorder is a service that accepts everything, and repeats it in its answer.
type recorder struct {
	*httptest.Server
	mu   sync.Mutex
	last string
}

func newRecorder(t *testing.T) *recorder {
	r := &recorder{}
	r.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		r.mu.Lock()
		defer r.mu.Unlock()
		r.last = request.RequestURI + " " + request.Header.Get("Authorization") + " " + string(body)
		w.Header().Set("Content-Type", "text/plain")
		_, _ = io.WriteString(w, r.last)
	}))
	t.Cleanup(r.Close)
	return r
}

func (r *recorder) got() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.last
}

// words returns all the text in an object, on the pages that are out of sight too.
func words(object fyne.CanvasObject) string {
	var parts []fyne.CanvasObject
	switch o := object.(type) {
	case *widgets.Lines:
		return o.Text()
	case *widgets.Entry:
		return o.Text
	case *widget.Label:
		return o.Text
	case *container.AppTabs:
		for _, item := range o.Items {
			parts = append(parts, item.Content)
		}
	case *fyne.Container:
		parts = o.Objects
	case fyne.Widget:
		parts = test.WidgetRenderer(o).Objects()
	}
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(words(part) + "\n")
	}
	return text.String()
}

func TestAPastedCredentialIsSentButListedAndCopiedOnlyIfRevealed(t *testing.T) {
	b, service := newTestTab(t, desktest.New(t)), newRecorder(t)
	clipboard := fyne.CurrentApp().Clipboard()
	clipboard.SetContent(`curl '` + service.URL + `/pay?token=hunter2-a&n=1' -H 'Authorization: Bearer hunter2-b' -d '{"password":"hunter2-c","n":1}'`)
	b.pasteCurl()
	b.d.Settle()
	if service.got() != "" {
		t.Fatal("pasting sent the request")
	}
	for _, field := range []*textField{b.console.editor.fields.url, b.console.editor.fields.body} {
		field.Entry.SetText(strings.NewReplacer("n=1", "n=2", `"n":1`, `"n":2`).Replace(field.text()))
	}
	b.tap(b.console.Primary)
	if got, want := service.got(), `/pay?token=hunter2-a&n=2 Bearer hunter2-b {"password":"hunter2-c","n":2}`; got != want {
		t.Errorf("the service got %s\nwant %s", got, want)
	}
	if answer := b.console.transcript.body.Text(); answer != service.got() {
		t.Errorf("the answer is shown as %s", answer)
	}
	secrets := func() int {
		b.tap(b.console.transcript.copyCurl)
		return strings.Count(b.console.history.at.title()+b.console.transcript.request.Text()+clipboard.Content(),
			"hunter2")
	}
	masked := secrets()
	b.console.transcript.reveal.SetChecked(true)
	revealed := secrets()
	b.tap(b.console.Primary)
	if next := secrets(); masked != 0 || revealed != 6 || next != 0 {
		t.Errorf("%d secrets are shown at first, %d once revealed, and %d of the next request", masked, revealed, next)
	}
}

func TestPreferencesGetNoCredential(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	for _, draft := range []history.Draft{
		{Method: "GET", URL: "/ping?code=hunter2"},
		{Method: "POST", URL: "/ping", Body: "note=hunter2"},
		{Method: "POST", URL: "/transfer", Body: `{"amount": 1, "note": "hunter2"}`},
		{Method: "GET", URL: newRecorder(t).URL + "/hunter2"},
	} {
		b.console.editor.set(draft)
		b.tap(b.console.Primary)
		if kept := b.d.Prefs.String(pathPref) + b.d.Prefs.String(bodyPref); strings.Contains(kept, "hunter2") {
			t.Errorf("the credential of %+v is kept in %q", draft, kept)
		}
	}
}

func TestAnArchiveOpensIntoTheHistory(t *testing.T) {
	b, path := newTestTab(t, desktest.New(t)), filepath.Join(t.TempDir(), "visit.har")
	const archive = `{"log": {"entries": [
		{"request": {"method": "GET", "url": "http://127.0.0.1/first"}},
		{"request": {"method": "PUT", "url": "http://127.0.0.1/second"}}]}}`
	if err := os.WriteFile(path, []byte(archive), 0o600); err != nil {
		t.Fatal(err)
	}
	b.Open(path)
	b.d.Settle()
	b.sees("Imported 2 requests", "  ", "1,000")
	b.console.history.list.Select(0)
	b.d.Settle()
	if draft := b.console.editor.draft(); draft.Method != http.MethodPut || draft.URL != "http://127.0.0.1/second" {
		t.Errorf("the newest request is %+v", draft)
	}
}

func TestADelayIsNotAskedOfAnotherServer(t *testing.T) {
	b, service := newTestTab(t, desktest.New(t)), httptest.NewServer(http.NotFoundHandler())
	defer service.Close()
	b.console.waits.Type("15 s")
	b.console.editor.fields.url.set(service.URL)
	b.tap(b.console.Primary)
	b.tap(b.console.replay)
	if len(b.d.Errors) > 0 || b.console.waits.Row.Visible() || !b.console.history.at.response().Replay {
		t.Errorf("the tab shows %q, and the errors %v", b.sentence(), b.d.Errors)
	}
}
