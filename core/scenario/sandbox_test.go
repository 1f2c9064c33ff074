package scenario

import (
	"errors"
	"io/fs"
	"maps"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/workspace"
	"github.com/trustbench/trustbench/internal/files"
)

const sandboxFiles = `[files]
"n.csv" = "source,target\na,b\nb,c\nc,a\n"
"r.csv" = "id,trust\na,1\n"
"d/a.txt" = "1\n2\n"
"usb/a.txt" = "1\n2\n"
"b.txt" = "3\n"
"h.txt" = "X-Note: 1\n"
"c.txt" = "1\n2\n"
"curl.txt" = "curl http://example.invalid/"
"t.csv" = "time\n1700000000\n1700000001\n"
"rules.toml" = "[weights]\nwait = 0.1\n"
[[step]]
`

// everyPath is an honest story that uses each command. <Brackets> mark its paths.
const everyPath = `net info <n.csv> --ratings <r.csv>
net elect <n.csv> --ratings <r.csv>
net rank <n.csv> --ratings <r.csv>
net compare <n.csv> <n.csv> --ratings <r.csv>
net harden <n.csv> --ratings <r.csv> --out <o.graphml> --force
net convert <n.csv> --out <o.graphml> --force
net generate ring --nodes 5 --out <o.graphml> --force
net sweep ring --nodes 5,10 --runs 1 --out <o.csv> --force
dna record <d>
dna record <d> --dry-run --except <d/a.txt>
dna record <b.txt> --from <d/a.txt>
dna log <b.txt>
dna explain <b.txt>
dna lineage <d/a.txt> <b.txt>
dna audit <d>
dna extract <d/a.txt> --lines 1-1 --out <part.txt>
dna export <d/a.txt> --format sidecar --out <a.xml> --force
dna export <d> --format bag --out <bag>
dna export <d> --format receipt --out <receipt> --force
dna export <d> --format sha256sum --out <sums> --force
dna key --out <key.pub> --force
dna replica <d> <usb>
dna repair <usb>
dna status <d>
dna verify <d> --receipt <receipt>
dna verify <d> --against <sums>
dna verify <d/a.txt> --sidecar <a.xml> --trust <key.pub>
dna forge <d/a.txt> --out <forged.xml> --force
?dna trust <key.pub> --name partner
?dna import <a.xml> <c.txt> --trust <key.pub>
?dna attach d <e>
http keygen k --keys <keys.json>
http send /ping --keys <keys.json> --key k --data-file <b.txt>
http send /ping -d @<b.txt> -H @<h.txt>
http load /ping --keys <keys.json> --key k --duration 10ms --connections 1
http import <curl.txt>
http keys import hook --secret-file <b.txt> --keys <keys.json>
http keys revoke hook --keys <keys.json>
http keygen pair --alg ed25519 --keys <keys.json>
http keys public --keys <keys.json> --out <public.json>
http keys list --keys <public.json>
queue demo --rules <rules.toml>
queue inspect <t.csv> --rules <rules.toml>
queue replay <t.csv> --service fixed:1ms --rules <rules.toml>
queue compare <t.csv> --service fixed:1ms --rules <rules.toml>
queue plan <t.csv> --service fixed:1ms --goal served=0.5 --rules <rules.toml>`

const everySocket = `net elect n.csv --transport tcp
http send http://ADDRESS/
http replay 1 --url http://ADDRESS/
http load http://ADDRESS/ --duration 10ms
http drill http://ADDRESS/ --yes
http drill --redis redis://ADDRESS
http size --memory 1GiB --rate 1 --redis redis://ADDRESS
http demo --redis redis://ADDRESS
http replay 2`

func runLine(t *testing.T, player *Player, line string) error {
	t.Helper()
	outcome := commandtest.Run(t.Context(), player.Scratch.Env, strings.Fields(line))
	if outcome.Action == nil {
		t.Fatalf("%s: %v", line, outcome.Err)
	}
	return outcome.Err
}

func contentsOf(t *testing.T, dir string) Contents {
	t.Helper()
	found := Contents{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(filepath.Join(dir, path))
		found[path] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// leavesTheSandbox tells the sandbox's refusal from any other error. [os.Root] does not export its own.
func leavesTheSandbox(err error) bool {
	return errors.Is(err, files.ErrOutside) || err != nil && strings.Contains(err.Error(), "path escapes")
}

// Before each honest line, each of its paths in turn is aimed at a twin of the
// scratch folder, where the line would work if nothing stopped it.
func TestNoPathOfAnyCommandLeavesTheScratchFolder(t *testing.T) {
	player, marked := start(t, read(t, sandboxFiles)), regexp.MustCompile(`<[^>]+>`)
	unmark := strings.NewReplacer("<", "", ">", "", "?", "").Replace
	for line := range strings.Lines(everyPath) {
		twin, err := player.Scratch.Copy(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		outside := twin.root.Name()
		relative, _ := filepath.Rel(player.Scratch.root.Name(), outside)
		before := contentsOf(t, outside)
		for _, at := range marked.FindAllStringIndex(line, -1) {
			for _, folder := range []string{outside, relative} {
				leaving := unmark(line[:at[0]] + folder + string(filepath.Separator) + line[at[0]:])
				if err := runLine(t, player, leaving); !leavesTheSandbox(err) {
					t.Errorf("%s gave %v", leaving, err)
				}
			}
		}
		if !maps.Equal(before, contentsOf(t, outside)) {
			t.Errorf("%s changed files outside", line)
		}
		// A line marked ? has no honest use here: it needs a partner or a moved folder.
		if err := errors.Join(runLine(t, player, unmark(line)), twin.Close()); err != nil && line[0] != '?' {
			t.Fatalf("%s: %v", line, err)
		}
	}
}

func TestNoCommandReachesAnotherSocket(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	var reached atomic.Bool
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			reached.Store(true)
			_ = conn.Close()
		}
	}()
	aim := strings.NewReplacer("ADDRESS", listener.Addr().String(), "example.invalid", listener.Addr().String()).Replace
	player := start(t, read(t, aim(sandboxFiles)))
	if err := errors.Join(runLine(t, player, "http send /ping"), runLine(t, player, "http import curl.txt")); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(aim(everySocket)) {
		if err := runLine(t, player, line); err == nil || reached.Load() {
			t.Errorf("%s: error %v; the socket was reached: %v", line, err, reached.Load())
		}
	}
}

func TestEveryCommandIsTriedAgainstTheSandbox(t *testing.T) {
	parser, err := command.NewParser(new(command.Tree))
	if err != nil {
		t.Fatal(err)
	}
	tried := everyPath + everySocket
	reachNothing := []string{"http history", "queue paper", "queue sim"}
	for _, leaf := range parser.Model.Leaves(false) {
		name := leaf.Path()
		if _, refused := ParseLine(name); !errors.Is(refused, action.ErrNotALab) &&
			!slices.Contains(reachNothing, name) && !strings.Contains(tried, name+" ") {
			t.Errorf("%s is not tried", name)
		}
	}
}

func TestInputsCannotTakeInTheWorkspace(t *testing.T) {
	home := t.TempDir()
	ws, _ := workspace.At(filepath.Join(home, "data", "trustbench"))
	if err := ws.WriteFile("dna.key", nil); err != nil {
		t.Fatal(err)
	}
	for _, input := range []string{".", "data", "data/trustbench/dna.key"} {
		_, err := Start(t.Context(), action.NewEnv(ws),
			&Scenario{Name: filepath.Join(home, "s.toml"), Inputs: []string{input}})
		if err == nil || !strings.Contains(err.Error(), "your workspace") {
			t.Errorf("%s: got %v", input, err)
		}
	}
}
