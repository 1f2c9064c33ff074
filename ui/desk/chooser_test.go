package desk_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/trustbench/trustbench/ui/desk/desktest"
	"github.com/trustbench/trustbench/ui/widgets"
)

// inSampleFolder makes a folder with a few files both the working folder and the home.
func inSampleFolder(t *testing.T) string {
	top := t.TempDir()
	for _, name := range []string{".hidden.csv", "B.CSV", "a.txt", "c.csv", "deep/d.csv"} {
		path := filepath.Join(top, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(top)
	t.Setenv("HOME", top)
	t.Setenv("USERPROFILE", top)
	return top
}

// use presses the keys that a script names, and types its other words.
func use(d *desktest.Desk, script string) {
	canvas := d.Window.Canvas()
	for word := range strings.FieldsSeq(script) {
		switch d.Settle(); word {
		case "Tab":
			canvas.FocusNext()
		case "Back":
			canvas.FocusPrevious()
		case "Return", "Down", "Escape":
			canvas.Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyName(word)})
		default:
			canvas.Focused().(*widgets.Entry).SetText(word)
		}
	}
}

func TestTheKeysAloneChooseAFileOrAFolder(t *testing.T) {
	top := inSampleFolder(t)
	for _, c := range []struct {
		folder       bool
		script, want string
	}{
		{false, "Tab Down Return", "B.CSV"},
		{false, "Tab Down Down Return", "c.csv"},
		{false, "Tab Return Return", "deep/d.csv"},
		{false, "deep Return d. Return", "deep/d.csv"},
		{false, "deep Return Back Return Tab b.c Return", "B.CSV"},
		{false, "a.txt Return", "a.txt"},
		{false, ".hid Return", ".hidden.csv"},
		{false, `deep Return "~/c.csv" Return`, "c.csv"},
		{false, "csv Return nothing Return Tab Escape", ""},
		{true, "Return", "."},
		{true, "Tab Return Back Return", "deep"},
		{true, "c.csv Return Escape", ""},
	} {
		d, got := desktest.New(t), ""
		chosen := func(path string) { got, _ = filepath.Rel(top, path) }
		if c.folder {
			d.ChooseFolder(chosen)
		} else {
			d.ChooseFile([]string{".csv"}, chosen)
		}
		if use(d, c.script); filepath.ToSlash(got) != c.want || d.Window.Canvas().Overlays().Top() != nil {
			t.Errorf("%s chose %q, want %q and no dialog left", c.script, got, c.want)
		}
	}
}

func TestAllFilesThatMatchCanBeChosen(t *testing.T) {
	top, d := inSampleFolder(t), desktest.New(t)
	var got []string
	d.ChooseFiles(func(paths []string) { got = paths })
	use(d, "csv Tab Tab Tab Return")
	if want := []string{filepath.Join(top, "B.CSV"), filepath.Join(top, "c.csv")}; !slices.Equal(got, want) {
		t.Errorf("chose %q, want %q", got, want)
	}
}

func TestTheNextDialogStartsWhereTheLastEndedIfThatStillExists(t *testing.T) {
	top, d := inSampleFolder(t), desktest.New(t)
	var got string
	chosen := func(path string) { got = path }
	d.ChooseFile(nil, chosen)
	use(d, "deep/d.csv Return")
	for _, want := range []string{filepath.Join(top, "deep", "out.csv"), filepath.Join(top, "out.csv")} {
		d.ChooseTarget("Export", "out.csv", chosen)
		if use(d, "Return"); got != want {
			t.Errorf("chose %s, want %s", got, want)
		}
		if err := os.RemoveAll("deep"); err != nil {
			t.Fatal(err)
		}
	}
}

func TestUpStopsAtTheTopFolder(t *testing.T) {
	inSampleFolder(t)
	d := desktest.New(t)
	d.ChooseFile(nil, func(string) {})
	use(d, "deep Return Back")
	up := d.Window.Canvas().Focused().(*widgets.Button)
	if use(d, "Return"); up.Text != "Up" || !up.Disabled() {
		t.Errorf("at the top, %s is disabled: %v", up.Text, up.Disabled())
	}
}
