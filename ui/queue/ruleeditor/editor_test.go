package ruleeditor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/ui/desk"
	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/frame"
)

var (
	_ desk.Editor = (*Editor)(nil)
	_ desk.Opener = (*Editor)(nil)
)

type page struct {
	*Editor
	desk    *desktest.Desk
	applied []string
}

func newPage(t *testing.T) *page {
	p := &page{desk: desktest.New(t)}
	p.Editor = New(p.desk.Desk, func(path string) { p.applied = append(p.applied, path) })
	p.desk.Window.SetContent(frame.New(p.desk.Desk, widget.NewLabel(""), p.Page).Content())
	p.desk.Window.Resize(fyne.NewSize(900, 500))
	return p
}

// load shows a new file, and returns its path.
func (p *page) load(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "rules.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	p.Open(path)
	p.desk.Settle()
	return path
}

func (p *page) fill(values map[string]string) {
	for key, value := range values {
		p.adder.form.Field(key).Type(value)
	}
}

func (p *page) headline() string {
	v := p.Page.Headline.Shown()
	return v.Sentence + strings.Join(v.Basis, " ")
}

func want(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q lacks %q", got, part)
		}
	}
}

func TestSampleShowsClassAndPriority(t *testing.T) {
	p := newPage(t)
	want(t, p.sample.class.Text, "payment+office")
	want(t, p.sample.reasons.Text, "0.3 × 1 + 0.3 × 1 + 0.05 × 10 ms = 1.100")
	p.sample.form.Field("Client").Type("198.18.1.7")
	want(t, p.sample.reasons.Text, "Session: no rule matches", "= 0.800")
	p.sample.form.Field("Client").Type("office")
	want(t, p.sample.class.Text, "No class")
}

func TestALongerAnswerGetsItsRoom(t *testing.T) {
	p := newPage(t)
	p.sample.form.Field("Client").Type("office")
	p.sample.form.Field("Client").Type("198.18.0.7")
	if reasons := p.sample.reasons; reasons.Size().Height < reasons.MinSize().Height {
		t.Errorf("%v of text is shown in %v", reasons.MinSize(), reasons.Size())
	}
}

func TestAFaultIsMarkedAsItIsTyped(t *testing.T) {
	p := newPage(t)
	p.sheet.entry.CursorRow = 11
	test.Type(p.sheet.entry, "url")
	want(t, p.headline(), `line 12: content rule 1: "urlpath": unknown key`)
	want(t, p.sheet.numbers.Text, "\n! 12\n")
	p.Page.Primary.Press()
	if p.desk.Settle(); len(p.applied) > 0 || !p.Page.Primary.Disabled() || !p.Unsaved() {
		t.Error("wrong rules were applied, or count as saved")
	}
	p.sheet.entry.TypedShortcut(&fyne.ShortcutUndo{})
	if p.sheet.entry.Text != example || p.Unsaved() || p.sheet.mark.Visible() {
		t.Errorf("undo left %q", p.sheet.entry.Text)
	}
	p.Redo()
	want(t, p.sheet.entry.Text, "urlpath")
}

func TestAnAddedRuleIsSavedWithTheComments(t *testing.T) {
	p := newPage(t)
	path := p.load(t, "# Mine.\r\n[weights]\r\nwait = 0 # no aging")
	if p.fill(map[string]string{"port": "http"}); !p.adder.button.Disabled() {
		t.Error("a wrong port can be added")
	}
	p.adder.form.Field("list").Type("session")
	p.fill(map[string]string{"name": `"vip" \`, "port": "80 | 443", "cookie": "sid=1 | sid=2", "header": "X-Plugin: a=b", "column": "plan=gold", "level": "0,5"})
	p.fill(map[string]string{"reserve": "2"})
	p.adder.button.Press()
	p.sample.form.Field("Destination").Type("198.18.1.1:443")
	p.sample.form.Field("Headers").Type("cookie: sid=2 | x-plugin: a=b")
	p.sample.form.Field("Columns").Type("plan = gold")
	want(t, p.sample.class.Text, `Class "vip" \`)
	want(t, p.sample.reasons.Text, "so level 0.5. It reserves 2 workers.")

	p.Save(p.apply)
	p.desk.Settle()
	saved, _ := os.ReadFile(path)
	want(t, string(saved), "# Mine.\n", "# no aging\n\n[[session]]\n", "level = 0.5\nreserve = 2\n")
	if p.Unsaved() || len(p.applied) != 1 || p.applied[0] != path {
		t.Errorf("applied %q, want the saved file", p.applied)
	}
}

func TestALongFileIsListed(t *testing.T) {
	p := newPage(t)
	p.load(t, strings.Repeat("# A line of comment.\n", 5000)+"[weight]")
	want(t, p.headline(), "line 5001", "too long")
	if p.sheet.entry.Text != "" || !p.sheet.listing.Visible() || p.Unsaved() {
		t.Error("the long text is in the entry, or was changed")
	}
}

func TestASandboxHoldsTheEditor(t *testing.T) {
	p := newPage(t)
	root, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	p.desk.Env.Files, p.desk.Env.Sockets = files.Sandbox{Root: root}, action.NoSockets{}
	if p.load(t, "[weights]"); len(p.desk.Errors) != 1 || p.doc.text != example {
		t.Errorf("a file outside was read; errors: %v", p.desk.Errors)
	}
	p.Page.Primary.Press()
	if p.desk.Settle(); len(p.applied) != 1 {
		t.Fatalf("not applied: %v", p.desk.Errors)
	}
	if copied, err := root.ReadFile(p.applied[0]); string(copied) != example {
		t.Errorf("the copy is %q: %v", copied, err)
	}
}

func TestUnsavedRulesComeBackOnceTheirWindowIsGone(t *testing.T) {
	first := newPage(t)
	reopened := func() (e *Editor, restored bool) {
		e = New(first.desk.Desk, nil)
		t.Cleanup(e.Close)
		return e, e.Start()
	}
	first.Start()
	const unfinished = "# half a thought\n[[rule]]\nname = "
	first.doc.change(unfinished)
	first.show()
	first.Close()

	second, restored := reopened()
	if !restored || second.doc.text != unfinished || !second.Unsaved() {
		t.Fatalf("restored: %v, with %q", restored, second.doc.text)
	}
	if _, restored := reopened(); restored {
		t.Error("a window took the rules of one that is open")
	}
	second.Discard()
	second.Close()
	if _, restored := reopened(); restored {
		t.Error("discarded rules came back")
	}
}
