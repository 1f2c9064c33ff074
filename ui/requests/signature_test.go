package requests

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/core/action/httpcmd"
	"github.com/trustbench/trustbench/core/demo"
	"github.com/trustbench/trustbench/ui/desk/desktest"
)

// The body, the secret and the signature are GitHub's published example.
const (
	hubSecret    = "It's a Secret to Everybody"
	hubSignature = "757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17"
)

func (b testTab) saved(name, content string) string {
	path := filepath.Join(b.t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		b.t.Fatal(err)
	}
	return path
}

func (b testTab) pasteSigned(header string) {
	b.t.Helper()
	for id, secret := range map[string]string{"hub": hubSecret, "other": "another secret"} {
		add := &httpcmd.KeyImport{ID: id, SecretFile: b.saved("secret.txt", secret)}
		if _, err := add.Run(b.t.Context(), b.d.Env); err != nil {
			b.t.Fatal(err)
		}
	}
	fyne.CurrentApp().Clipboard().SetContent("curl https://shop.example -d 'Hello, World!' -H '" + header + "'")
	b.pasteCurl()
	b.d.Settle()
}

func (b testTab) checkWith(key string) string {
	panel := b.console.transcript.signature
	panel.keys.field.Type(key)
	b.tap(panel.check)
	return panel.verdict.Text
}

func TestAPastedWebhookIsExplainedAndChecked(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	b.pasteSigned("X-Hub-Signature-256: sha256=" + hubSignature)
	summary := b.console.transcript.signature.summary.Text
	if !b.console.Drawer.Showing(signaturePanel) || !strings.Contains(summary, "GitHub scheme, which covers its body,") ||
		b.server.scheme != "github" || !strings.HasPrefix(b.sentence(), "Imported") {
		t.Errorf("under %s the tab shows %q and %q", b.server.scheme, b.sentence(), summary)
	}
	if wrong, right := b.checkWith("other"), b.checkWith("hub"); !strings.Contains(wrong, "does not match") ||
		!strings.Contains(right, "matches") || b.console.editor.keys.id != "hub" {
		t.Errorf("got %q and %q, and Send would sign with %s", wrong, right, b.console.editor.keys.id)
	}
}

func TestYourOwnSchemeExplainsWhatNoOtherKnows(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	b.pasteSigned("Acme-Signature: " + hubSignature)
	if !b.console.transcript.signature.check.Disabled() {
		t.Error("Check is offered for an unknown signature")
	}
	file := b.saved("acme.toml", "[signature]\nheader = 'Acme-Signature'\nover = '{body}'")
	b.server.change(&httpcmd.Demo{Scheme: demo.Scheme(file)})
	b.d.Settle()
	if got := b.checkWith("hub"); !strings.Contains(got, "matches") {
		t.Errorf("got %q", got)
	}
}

func TestAWebhookSchemeBringsItsOwnWindow(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	for _, c := range []struct {
		scheme, replay string
		window         time.Duration
	}{{"Slack", "200", 5 * time.Minute}, {"GitHub", "409", 0}, {"Standard", "409", demo.DefaultWindow}} {
		b.server.form.Field("Scheme").Type(c.scheme)
		b.d.Settle()
		b.tap(b.console.Primary)
		b.tap(b.console.replay)
		fixed := b.server.windows.Control.(fyne.Disableable).Disabled()
		got := b.console.history.at.response().Outcome()
		if b.server.window != c.window || fixed == (c.scheme == "Standard") || !strings.HasPrefix(got, c.replay) {
			t.Errorf("%s: a window of %s (fixed: %t), and the replay got %s", c.scheme, b.server.window, fixed, got)
		}
	}
}

func TestAWebhookFromTheHistoryIsSentUnderItsOwnScheme(t *testing.T) {
	b := newTestTab(t, desktest.New(t))
	b.pasteSigned("X-Hub-Signature-256: sha256=" + hubSignature)
	b.server.change(&httpcmd.Demo{Scheme: demo.Standard})
	b.d.Settle()
	b.console.recall(b.console.history.rows[0])
	b.d.Settle()
	if b.server.scheme != "github" || !strings.Contains(b.sentence(), "ready to send") {
		t.Errorf("under %s the tab says %q", b.server.scheme, b.sentence())
	}
}
