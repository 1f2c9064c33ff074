package queue

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/trustbench/trustbench/core/action/queuecmd"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/widgets"
)

const (
	caddyLog = `{"level":"info","ts":1767225601.5,"logger":"http.log.access","msg":"handled request",` +
		`"request":{"remote_ip":"198.18.0.1","method":"GET","uri":"/a"},"duration":0.25,"status":200}` + "\n"
	oddLog = `{"what":"/a","done":1767225601,"job":{"cost":1000}}
{"what":"/b","done":1767225603,"job":{"cost":3000}}
`
)

// inDialog returns the controls of one type in the dialog that is showing.
func inDialog[T fyne.CanvasObject](t *testing.T, d *desktest.Desk) (found []T) {
	t.Helper()
	top := d.Window.Canvas().Overlays().Top()
	if top == nil {
		t.Fatalf("there is no dialog, and the errors are %v", d.Errors)
	}
	for _, o := range test.LaidOutObjects(top) {
		if control, ok := o.(T); ok {
			found = append(found, control)
		}
	}
	return found
}

func inspected(t *testing.T, tab *Tab, d *desktest.Desk) *queuecmd.InspectResult {
	t.Helper()
	d.Settle()
	result, ok := tab.Outcome().Result.(*queuecmd.InspectResult)
	if !ok || d.Errors != nil || tab.sentence() != result.View().Sentence {
		t.Fatalf("the page says %q, with the errors %v", tab.sentence(), d.Errors)
	}
	return result
}

func TestAKnownLogNeedsNoSettingWhateverTheLastOneDid(t *testing.T) {
	tab, d, lines := open(t)
	runTrace(tab, writeTemp(t, "old.log", burstLog), "Service time", "exp:1ms", "To", "1s")
	d.Settle()
	later := strings.Replace(caddyLog, "601.5", "661.5", 1)
	tab.OpenTrace([]string{writeTemp(t, "a.json", caddyLog), writeTemp(t, "b.json", later)})
	if read := inspected(t, tab, d); read.Format != "caddy" || read.Requests != 2 || read.View().Verdict != view.None {
		t.Errorf("read as %+v", read)
	}
	tab.field("From").Type("0,5 min")
	if tab.Primary(); inspected(t, tab, d).Requests != 1 {
		t.Error("From cut nothing")
	}
	tab.inspect.Buttons[0].(*widgets.Button).Press()
	d.Settle()
	replayed := tab.Outcome().Result.(*queuecmd.ReplayResult)
	if replayed.Requests != 1 || replayed.Service.Mean != 250 || tab.Front() != tab.monitor.Page {
		t.Errorf("replayed %+v, after %q", replayed.LoadSummary, *lines)
	}
}

func TestAnUnknownLogGetsThePreview(t *testing.T) {
	tab, d, lines := open(t)
	tab.Open(writeTemp(t, "a.json", caddyLog))
	d.Settle()
	tab.Open(writeTemp(t, "odd.json", oddLog))
	if d.Settle(); tab.Outcome().Result != nil {
		t.Error("the last file's figures are still on show")
	}
	// The reading, then each role of the left column, then of the right.
	lists := inDialog[*widgets.Select](t, d)
	for i, option := range map[int]string{
		0: "A request, with the time at which it ended", 1: "2: done", 2: "3: job.cost", 3: "1: what", 6: "Milliseconds",
	} {
		if lists[i].SetSelected(option); lists[i].Selected != option {
			t.Fatalf("list %d has %q, and no %q", i, lists[i].Options, option)
		}
	}
	buttons := inDialog[*widgets.Button](t, d)
	buttons[slices.IndexFunc(buttons, func(b *widgets.Button) bool { return b.Text == "Open" })].Press()
	// Both came at once.
	if read := inspected(t, tab, d); read.SpanSeconds != 0 || read.Service.Mean != 2000 {
		t.Errorf("read as %+v", read)
	}
	if len(*lines) != 2 || !strings.Contains((*lines)[1], "end=done,path=what,service=job.cost:ms") {
		t.Errorf("the commands are %q", *lines)
	}

	tab.trace.previewColumns(func() {})
	d.Settle()
	lists = inDialog[*widgets.Select](t, d)
	if !strings.HasSuffix(lists[0].Selected, "ended") || lists[6].Selected != "Milliseconds" {
		t.Errorf("the preview starts again on %q and %q", lists[0].Selected, lists[6].Selected)
	}
}

func TestAnInspectionMadeElsewhereIsShown(t *testing.T) {
	tab, d, _ := open(t)
	tab.Show(runLine(t, d, "queue inspect --to 1h "+writeTemp(t, "a.log", burstLog)))
	if inspected(t, tab, d).Requests != 3 || tab.field("To").Entry.Text != "1h" {
		t.Errorf("the page says %q", tab.sentence())
	}
	if tab.choose(tab.load); tab.Front() != tab.monitor.Page {
		t.Error("a synthetic load is inspected")
	}
}
