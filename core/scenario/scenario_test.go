package scenario

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/internal/testenv"
)

func start(t *testing.T, s *Scenario) *Player {
	t.Helper()
	player, err := Start(t.Context(), action.NewEnv(nil), s)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := player.Close(); err != nil {
			t.Error(err)
		}
	})
	return player
}

func read(t *testing.T, text string) *Scenario {
	t.Helper()
	s, err := Read("test.toml", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestReadNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat("a.", 400_000) + "a = 1":     "line 1: keys and lists are nested",
		"title = 'x'":                               "no [[step]]",
		"[[step]]\nsay = 'x":                        "line 2",
		"[[step]]\nexpekt = 1":                      `unknown key "step.expekt"`,
		"[[step]]\nexpect = {ok = true}":            "step 1: expect needs a run",
		"[[step]]\nsay = 3\n[[step]]\nsay = 'x'":    `toml: step 1: "step.say": incompatible types`,
		"[[step]]\ntask = true":                     "needs a solution",
		"[[step]]\n[[step]]\nrun = 'serve'":         `step 2: a scenario may run only`,
		"[[step]]\nrun = 'queue paper $X'":          "nothing is expanded",
		"[[step]]\nrun = 'queue paper --json'":      "unknown flag --json",
		"[[step]]\nexpect = {a = {min = 'x'}}":      "min and max",
		"[files]\n'../x' = ''\n[[step]]":            "leaves the scenario's folder",
		"inputs = ['/x']\n[[step]]":                 "leaves the scenario's folder",
		"[[step]]\nwrite = {'a/../../x' = ''}":      "leaves the scenario's folder",
		"#" + strings.Repeat(" ", sizeLimit):        "the limit for a scenario",
		"[[step]]\nrun='queue paper --workspace=x'": "unknown flag --workspace",
	} {
		if _, err := Read("test.toml", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
}

// canned is a result with given JSON.
type canned struct {
	json.RawMessage
	failed bool
}

func (c canned) View() view.View { return view.View{Failed: c.failed} }

func TestJudge(t *testing.T) {
	const document = `{"ok": false, "leader": null, "rows": [{"n": 3, "id": "3"}]}`
	for expect, want := range map[string]bool{
		``:                              false, // the check said no, and nothing was expected of it
		`ok = false`:                    true,
		`"rows.0.n" = 3.0`:              true,
		`rows.0.n = {min = 3, max = 3}`: true,
		`"rows.#" = 1`:                  true,
		`"rows.0.n" = {min = 3.5}`:      false,
		`"rows.0.id" = 3`:               false,
		`"rows.0.id" = {max = 9}`:       false,
		`"rows.1.n" = {max = 9}`:        false,
		`"ro*.0.n" = 3`:                 false,
		`leader = ""`:                   false,
		`ok = false, "rows.0.n" = 4`:    false,
	} {
		step := read(t, "[[step]]\nrun = 'queue paper'\nexpect = {"+expect+"}").Steps[0]
		if got, detail := step.Judge(canned{json.RawMessage(document), true}); got != want {
			t.Errorf("{%s}: passed %v (%s)", expect, got, detail)
		}
	}
}

func TestWriteAdvancesTimeRotKeepsItAndACopyIsApart(t *testing.T) {
	player := start(t,
		read(t, "[files]\r\n'd/a' = '''\r\n1\r\n'''\r\n[[step]]\nrot = {'d/a' = '2'}\n[[step]]\nwrite = {'d/a' = '3'}"))
	before, err := player.Scratch.Copy(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer before.Close()
	first, _ := before.root.Stat("d/a")
	for _, advanced := range []bool{false, true} {
		if _, err := player.Next(t.Context(), true); err != nil {
			t.Fatal(err)
		}
		if now, _ := player.Scratch.root.Stat("d/a"); now.ModTime().After(first.ModTime()) != advanced {
			t.Errorf("time went from %v to %v", first.ModTime(), now.ModTime())
		}
	}
	if content, _ := before.root.ReadFile("d/a"); string(content) != "1\n" {
		t.Errorf("the copy holds %q", content)
	}
}

func TestOnlyListedInputsAreCopiedAndNoLinkLeadsOut(t *testing.T) {
	top := t.TempDir()
	t.Chdir(top)
	if err := errors.Join(os.Mkdir("mail", 0o700), os.WriteFile("private", nil, 0o600), os.WriteFile("mail/listed", nil, 0o600),
		os.WriteFile("mail/unlisted", nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	s := &Scenario{Name: filepath.Join("mail", "s.toml"), Inputs: []string{"listed"}}
	sandbox := start(t, s).Scratch.Env.Files
	for name, reachable := range map[string]bool{
		"listed": true, "unlisted": false, "../workspace": false, filepath.Join(top, "private"): false,
	} {
		if _, err := sandbox.Stat(name); (err == nil) != reachable {
			t.Errorf("%s: %v", name, err)
		}
	}
	testenv.Symlink(t, "../private", "mail/link")
	s.Inputs = []string{"link"}
	if _, err := Start(t.Context(), action.NewEnv(nil), s); err == nil || errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a link out of the folder gave %v", err)
	}
	if _, err := sandbox.Resolve(".."); !errors.Is(err, files.ErrOutside) {
		t.Errorf("resolving the parent gave %v", err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("title = 't'\n[[step]]\nrun = 'queue paper'\nexpect = {a.b = {min = 1}, c = [1]}")
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := Read("f", strings.NewReader(text)); err == nil && len(s.Steps) == 0 {
			t.Error("a scenario with no step was accepted")
		}
	})
}
