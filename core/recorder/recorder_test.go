package recorder

import (
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/workspace"
	"github.com/trustbench/trustbench/internal/shell"
)

// user has a folder, a workspace within it, and a recorder.
type user struct {
	*testing.T
	Recorder
	home string
	env  *action.Env
}

func newUser(t *testing.T) *user {
	u := &user{T: t, home: t.TempDir()}
	ws, err := workspace.At(filepath.Join(u.home, "workspace"))
	u.must(err)
	u.env = action.NewEnv(ws)
	t.Cleanup(func() { u.must(u.env.Close()) })
	return u
}

func (u *user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

// write dates a file that many hours into the year 2020.
func (u *user) write(name, content string, hour int) {
	path, when := filepath.Join(u.home, name), time.Date(2020, 1, 1, hour, 0, 0, 0, time.UTC)
	u.must(os.MkdirAll(filepath.Dir(path), 0o700))
	u.must(os.WriteFile(path, []byte(content), 0o600))
	u.must(os.Chtimes(path, when, when))
}

// do runs lines in which ~ is the user's folder.
func (u *user) do(lines ...string) {
	u.Helper()
	for _, line := range lines {
		args, err := shell.Split(strings.ReplaceAll(line, "~", filepath.ToSlash(u.home)))
		u.must(err)
		a, err := command.Parse(args)
		u.must(err)
		u.must(u.Recorder.Run(u.Context(), u.env, a).Err)
	}
}

func (u *user) save(entries []Entry) (saved Saved, path, written string) {
	u.Helper()
	path = filepath.Join(u.TempDir(), "day.toml")
	saved, err := Save(u.Context(), u.env, path, "A day", entries)
	u.must(err)
	content, err := os.ReadFile(path)
	u.must(err)
	return saved, path, string(content)
}

func TestARecordingRepeatsElsewhere(t *testing.T) {
	u := newUser(t)
	u.do("http send /ping", "http send /ping") // so that the history's numbers are not the scenario's
	u.write("workspace/drawings/0123abcd.csv", "source,target\r\na,b\r\nb,c\r\nc,a\r\nc,d\r\n", 0)
	u.write("data/notes.txt", "alpha\n", 0)
	u.write("data/deep/photo.bin", "\x00\xff", 0)
	u.write("rules.toml", "[[content]]\nname = \"payment\"\npath = \"/transfer\"\nlevel = 1\n", 0)
	u.write("trace.csv", "time_ms,path\n"+strings.Repeat("1,/transfer\n2,/"+strings.Repeat("x", 999)+"\n", 300), 0)
	u.write("trace.1.csv", "time_ms,path\n0,/transfer\n", 0)
	u.do("net elect --rules=paper -- ~/workspace/drawings/0123abcd.csv",
		"net generate ring --nodes 9 --out ~/ring.json", "net info ~/ring.json", "dna record ~/data")
	u.write("data/notes.txt", "alpha\n\"beta\"\n", 1)
	u.write("data/new.txt", "new", 1)
	u.do("dna record ~/data", "dna export ~/data/notes.txt --format sidecar --out ~/notes.dna",
		"dna verify ~/data/notes.txt --sidecar ~/notes.dna")
	u.write("data/new.txt", "NEW", 1)
	u.do("dna verify ~/data", "http send /ping", "http replay 3 -d x", "http replay 4", "http replay",
		"queue inspect ~/trace.csv ~/trace.1.csv --from 1ms",
		"queue replay ~/trace.csv ~/trace.1.csv --rules ~/rules.toml --service fixed:10ms",
		"queue sim --class a:1:9 --duration 1s")
	entries, _ := u.Entries()
	entries = entries[2:]
	saved, path, written := u.save(entries)
	if len(saved.Notes) > 0 || saved.Steps != len(entries) || strings.Contains(written, u.home) {
		t.Fatalf("%+v\n%s", saved, written)
	}
	for _, want := range []string{`rot."day-inputs/data/new.txt" = "NEW"`, `write."day-inputs/data/notes.txt"`, "http replay 2", `"day-inputs/trace.csv",`, `["corrupt"]`, `"rules.toml" = '''`} {
		if !strings.Contains(written, want) {
			t.Errorf("the scenario lacks %s:\n%s", want, written)
		}
	}

	reader := newUser(t)
	u.must(os.Rename(filepath.Dir(path), filepath.Join(reader.home, "mail")))
	u.must(os.RemoveAll(u.home))
	reader.write("mail/day.toml", strings.ReplaceAll(written, `say = "`, `say = "Look: `), 0)
	loaded, err := scenario.Load(reader.env.Files, filepath.Join(reader.home, "mail", "day.toml"))
	u.must(err)
	player, err := scenario.Start(t.Context(), reader.env, loaded)
	u.must(err)
	defer func() { u.must(player.Close()) }()
	for i, entry := range entries {
		played, err := player.Next(t.Context(), true)
		u.must(err)
		if step := loaded.Steps[i]; !played.OK || len(step.Expect) == 0 || step.Say != "Look: "+entry.Script.Say ||
			played.Outcome.Result.View().Failed != entry.View.Failed {
			t.Errorf("%s: %s, and when it was recorded: %s", played.Run, played.Detail, entry.View.Sentence)
		}
	}
}

func TestWhatCannotRepeatIsNamedAndNoSecretIsSaved(t *testing.T) {
	u := newUser(t)
	u.write("old.txt", "old", 0)
	u.write("data/a", "a", 0)
	u.write("data/b", "b", 0)
	u.write("data/.trustbenchignore", ".env\n", 0)
	u.write("data/.env", "hunter2", 0)
	u.write("body.json", `{"amount": 1}`, 0)
	u.do("dna record ~/old.txt", "http send /ping", // these two are dropped
		"dna log ~/old.txt", "http replay", "http keygen k --keys ~/data/keys.json",
		"http send /ping -H 'Authorization: Bearer hunter2' --data-file ~/body.json --keys ~/data/keys.json --key k",
		"dna record ~/data", "dna verify ~/old.txt", "net elect sample:rooms --transport tcp")
	u.must(os.Remove(filepath.Join(u.home, "data", "b")))
	u.do("dna verify ~/data")
	entries, _ := u.Entries()
	saved, _, written := u.save(entries[2:])
	kinds := make([][]Kind, len(entries)-2)
	for _, note := range saved.Notes {
		kinds[note.Entry] = append(kinds[note.Entry], note.Kind)
	}
	want := [][]Kind{
		{LeftOut}, {LeftOut}, {Secrets}, {Secrets, Secrets}, {Secrets, Differs}, {Differs}, {LeftOut}, {LeftOut},
	}
	if !slices.EqualFunc(kinds, want, slices.Equal) || strings.Contains(written, "hunter2") ||
		strings.Contains(written, "kty") {
		t.Errorf("%+v\n%s", saved.Notes, written)
	}
}

func TestTheOldestActionsGiveWay(t *testing.T) {
	var s Recorder
	for range maxEntries + 3 {
		s.add(Entry{})
	}
	if entries, forgotten := s.Entries(); len(entries) != maxEntries || forgotten != 3 {
		t.Errorf("%d kept and %d forgotten", len(entries), forgotten)
	}
	large := command.Line{Fields: []command.Field{{Value: strings.Repeat("x", maxHeld/2+1)}}}
	s.add(Entry{Line: large})
	s.add(Entry{Line: large})
	if entries, _ := s.Entries(); len(entries) != 1 {
		t.Errorf("%d kept", len(entries))
	}
}

func TestNoResultIsRetainedNorALargeNetwork(t *testing.T) {
	u := newUser(t)
	u.do("net generate radio --nodes 20000 --out ~/large.csv")
	for file, drawn := range map[string]bool{filepath.Join(u.home, "large.csv"): false, "sample:rooms": true} {
		elect := command.New[netcmd.Elect]()
		elect.File = file
		outcome := u.Recorder.Run(t.Context(), u.env, elect)
		u.must(outcome.Err)
		result := outcome.Result.(*netcmd.ElectResult)
		weakResult, weakGraph, sentence := weak.Make(result), weak.Make(result.Graph), result.View().Sentence
		runtime.GC()
		if weakResult.Value() != nil || !drawn && weakGraph.Value() != nil {
			t.Errorf("%s: the recorder holds on to the result or its network", file)
		}
		entries, _ := u.Entries()
		if last := entries[len(entries)-1]; last.View.Sentence != sentence || len(last.Script.Expect) == 0 {
			t.Errorf("%s: it kept only %+v", file, last)
		}
	}
}

func TestEveryResultStatesItsFiguresOrHasNone(t *testing.T) {
	parser, err := command.NewParser(new(command.Tree))
	if err != nil {
		t.Fatal(err)
	}
	none := []string{
		"dna key", "dna trust", "http history", "http import",
		"http keygen", "http keys list", "http keys import", "http keys public", "http keys revoke",
	}
	for _, node := range parser.Model.Leaves(false) {
		a := node.Target.Addr()
		result := a.MethodByName("Run").Type().Out(0)
		states := result.Implements(reflect.TypeFor[action.Repeatable]())
		if !states && action.SandboxRefusal(a.Interface().(action.Action)) == nil &&
			!slices.Contains(none, node.Path()) {
			t.Errorf("a recording of %s would expect nothing", node.Path())
		}
	}
}

func TestASchemesFileIsCarriedAndItsNameIsNoPath(t *testing.T) {
	u := newUser(t)
	u.write("acme.toml", "[signature]\nheader = 'Acme-Signature'\nover = '{path}{body}'\n", 0)
	u.do("http demo --scheme ~/acme.toml", "http send /ping --scheme ~/acme.toml", "http replay",
		"http send /ping --scheme github", "http replay")
	entries, _ := u.Entries()
	_, path, written := u.save(entries)
	if !strings.Contains(written, "Acme-Signature") || strings.Contains(written, filepath.ToSlash(u.home)) ||
		!strings.Contains(written, "--scheme github") {
		t.Fatal(written)
	}
	u.must(os.Remove(filepath.Join(u.home, "acme.toml")))
	loaded, err := scenario.Load(u.env.Files, path)
	u.must(err)
	player, err := scenario.Start(t.Context(), u.env, loaded)
	u.must(err)
	defer func() { u.must(player.Close()) }()
	for range entries {
		if played, err := player.Next(t.Context(), true); err != nil || !played.OK {
			t.Fatalf("%+v, %v", played, err)
		}
	}
}
