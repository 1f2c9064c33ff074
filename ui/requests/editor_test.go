package requests

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/history"
	"github.com/trustbench/trustbench/security"
	"github.com/trustbench/trustbench/ui/desk/desktest"
)

// listen returns a server's URL, and a check of the target, X header and body that it got last.
func listen(t *testing.T) (url string, heard func(want string)) {
	t.Helper()
	received := make(chan string, 8)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); r.URL.Path != security.TimePath {
			received <- fmt.Sprintf("%s %q %s", r.RequestURI, r.Header["X"], body)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, func(want string) {
		t.Helper()
		got := "nothing"
		if len(received) > 0 {
			got = <-received
		}
		if got != want {
			t.Errorf("the server got %q, want %q", got, want)
		}
	}
}

func TestTheEditorSendsWhatWasTyped(t *testing.T) {
	url, heard := listen(t)
	b := newTestTab(t, desktest.New(t))
	const body = "@notes.txt\nsecond line"
	b.console.editor.set(history.Draft{Method: "POST", URL: url + "/g%2Fp/é", Headers: []string{"X:"}, Body: body})
	b.tap(b.console.Primary)
	const want = `/g%2Fp/%C3%A9 [""] ` + body
	heard(want)

	// The same line, run again and shown in the editor, changes nothing.
	b.Show(commandtest.Run(t.Context(), b.desk.Env, command.Format(b.Outcome().Action)))
	heard(want)
	b.tap(b.console.Primary)
	heard(want)

	b.tamper(func(dialog *tampering) {
		dialog.body.Entry.SetText("@other")
		dialog.headers.Entry.SetText("X: 1\nX:")
	})
	heard(`/g%2Fp/%C3%A9 ["1" ""] @other`)
}

func TestAnIncompleteBodyIsNotSentUntilItIsEdited(t *testing.T) {
	url, heard := listen(t)
	archive := filepath.Join(t.TempDir(), "cut.har")
	entry := `{"request": {"method": "POST", "url": "` + url + `/up", "bodySize": 5, "postData": {"text": "wh"}}}`
	if err := os.WriteFile(archive, []byte(`{"log": {"entries": [`+entry+`]}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	b := newTestTab(t, desktest.New(t))
	b.Open(archive)
	b.d.Settle()
	b.load.editor.set(b.console.editor.draft())
	if !b.console.Primary.Disabled() || !errors.Is(b.load.editor.fields.body.Err(), httpcmd.ErrIncomplete) {
		t.Error("a part of a body can be sent")
	}
	b.tap(b.console.replay)
	heard("nothing")
	b.console.editor.fields.body.Entry.SetText("whole")
	b.tap(b.console.Primary)
	heard("/up [] whole")
}
