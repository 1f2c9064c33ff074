//go:build linux

package cli_test

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	bolt "go.etcd.io/bbolt"

	"github.com/trustbench/trustbench/ui/cli"
)

var (
	damageRounds = flag.Int("damage-rounds", 1, "how often each kind of damage is done to each file")
	damageSeed   = flag.Uint64("damage-seed", 15, "picks the bits and blocks")
)

// A reply is what a command that ran in this process printed, on both streams.
type reply struct {
	code int
	text string
}

func (a archive) ask(args ...string) reply {
	var out bytes.Buffer
	args = append([]string{"--json", "--workspace", a.path("workspace")}, args...)
	return reply{cli.Terminal{In: strings.NewReader(""), Out: &out, Err: &out}.Main(args), out.String()}
}

func (a archive) want(code int, args ...string) reply {
	a.Helper()
	r := a.ask(args...)
	if r.code != code {
		a.Fatalf("%q: exit code %d, want %d: %.2000s", args, r.code, code, r.text)
	}
	return r
}

func (r reply) get(path string) string { return gjson.Get(r.text, path).Raw }

func (r reply) namesCheck() bool { return r.code != 0 && strings.Contains(r.text, "workspace check") }

func (a archive) read(name string) []byte {
	content, err := os.ReadFile(a.path(name))
	a.must(err)
	return content
}

// copyOver makes one folder what another is.
func (a archive) copyOver(to, from string) {
	a.must(os.RemoveAll(a.path(to)))
	a.must(os.CopyFS(a.path(to), os.DirFS(a.path(from))))
}

// versions returns the DNA of the latest version of all in a folder. Each covers those before it.
func (a archive) versions(folder string) map[string]string {
	latest, err := a.ledger().Latest(a.Context(), folder)
	a.must(err)
	dna := map[string]string{}
	for _, v := range latest {
		dna[v.Path] = v.DNA()
	}
	return dna
}

// A harm returns what becomes of a file's content, or nil if the file is deleted.
type harm func(r *rand.Rand, content []byte) []byte

func flip(r *rand.Rand, content []byte, from, length int) []byte {
	content[from+r.IntN(length)] ^= 1 << r.IntN(8)
	return content
}

func harmsOfAnyFile() map[string]harm {
	return map[string]harm{
		"a bit":   func(r *rand.Rand, b []byte) []byte { return flip(r, b, 0, len(b)) },
		"half":    func(_ *rand.Rand, b []byte) []byte { return b[:len(b)/2] },
		"zeros":   func(_ *rand.Rand, b []byte) []byte { return make([]byte, len(b)) },
		"deleted": func(*rand.Rand, []byte) []byte { return nil },
	}
}

// harmsOfDatabase aims at the pages that bbolt says are in use.
func (a archive) harmsOfDatabase(name string) map[string]harm {
	db, err := bolt.Open(a.path(name), 0o600, &bolt.Options{ReadOnly: true, PreLoadFreelist: true})
	a.must(err)
	defer db.Close()
	size, starts := db.Info().PageSize, map[string][]int{}
	a.must(db.View(func(tx *bolt.Tx) error {
		starts["root"] = []int{int(tx.Cursor().Bucket().Root()) * size}
		for id := 0; ; id++ {
			page, err := tx.Page(id)
			if page == nil {
				return err
			}
			if page.Type != "free" {
				starts[page.Type] = append(starts[page.Type], id*size)
				id += page.OverflowCount
			}
		}
	}))
	harms := harmsOfAnyFile()
	for kind, body := range map[string]int{"meta": 64, "freelist": 24, "branch": 96, "root": 600, "leaf": size - 16} {
		pick := func(r *rand.Rand) int { return starts[kind][r.IntN(len(starts[kind]))] }
		harms["a bit in the header of a "+kind] = func(r *rand.Rand, b []byte) []byte { return flip(r, b, pick(r), 16) }
		harms["a bit in a "+kind] = func(r *rand.Rand, b []byte) []byte { return flip(r, b, pick(r)+16, body) }
		harms["zeros for a "+kind] = func(r *rand.Rand, b []byte) []byte {
			clear(b[pick(r):][:size])
			return b
		}
		if kind == "leaf" {
			harms["a bit in a leaf's index"] = func(r *rand.Rand, b []byte) []byte { return flip(r, b, pick(r)+16, 32) }
		}
	}
	return harms
}

// eachHarm runs try on a fresh copy of the folder "sound" for each harm to one of its files.
func (a archive) eachHarm(name string, harms map[string]harm, try func(archive)) {
	random := rand.New(rand.NewPCG(*damageSeed, uint64(len(name))))
	for round := range *damageRounds {
		for _, how := range slices.Sorted(maps.Keys(harms)) {
			if round > 0 && !strings.Contains(how, " ") { // it has only one outcome
				continue
			}
			harmed := harms[how](random, a.read("sound/"+name))
			a.Run(name+": "+how, func(t *testing.T) {
				a := archive{t, a.dir}
				a.copyOver("workspace", "sound")
				a.must(os.Remove(a.path("workspace/" + name)))
				if harmed != nil {
					a.write("workspace/"+name, string(harmed))
				}
				try(a)
			})
		}
	}
}

// A longLife leaves a workspace with two keys, a trusted signer, an import, a copy, a hold, a request and
// more records than one tile takes. On the disk it leaves an edit, and rot that is yet to be seen.
func (a archive) longLife() {
	old := time.Now().Add(-time.Hour)
	writeOld := func(name, content string) {
		a.write(name, content)
		a.must(os.Chtimes(a.path(name), old, old))
	}
	for i := range 260 {
		writeOld(fmt.Sprint("data/bulk/", i), fmt.Sprintln(i))
	}
	for _, name := range []string{"held", "rotten", "edited", "intact"} {
		writeOld("data/few/"+name, strings.Repeat(name+"\n", 20))
	}
	a.want(0, "dna", "record", a.path("data"))
	a.want(0, "dna", "key", "--new")
	a.partner(1)
	a.want(0, a.importArgs(0)...)
	a.must(os.CopyFS(a.path("copy/few"), os.DirFS(a.path("data/few"))))
	a.ask("dna", "replica", a.path("data"), a.path("copy")) // which lacks the rest
	writeOld("data/few/held", strings.Repeat("hold\n", 20))
	a.want(1, "dna", "verify", a.path("data/few"))
	a.want(0, "http", "keygen", "alice")
	a.write("curl.txt", "curl http://example.org/")
	a.want(0, "http", "import", a.path("curl.txt"))
	writeOld("data/few/rotten", strings.Repeat("rottem\n", 20))
	a.write("data/few/edited", strings.Repeat("edited\n", 21))
}

// partner has another workspace deliver files with their sidecars, and trusts it.
func (a archive) partner(count int) {
	p := archive{a.T, a.path("partner")}
	for i := range count {
		p.write(fmt.Sprint("sent/", i), fmt.Sprintln("delivery", i))
		a.write(fmt.Sprint("data/got/", i), fmt.Sprintln("delivery", i))
	}
	p.want(0, "dna", "record", p.path("sent"))
	for i := range count {
		sent, sidecar := p.path(fmt.Sprint("sent/", i)), p.path(fmt.Sprint(i))
		p.want(0, "dna", "export", sent, "--format", "sidecar", "--out", sidecar)
	}
	p.want(0, "dna", "key", "--out", p.path("key.pub"))
	a.want(0, "dna", "trust", p.path("key.pub"), "--name", "Partner")
}

func (a archive) importArgs(i int) []string {
	return []string{"dna", "import", a.path(fmt.Sprint("partner/", i)), a.path(fmt.Sprint("data/got/", i))}
}

func TestSlowDamageToAnyOneFileLosesNoRecord(t *testing.T) {
	a := newArchive(t)
	a.longLife()
	a.copyOver("sound", "workspace")
	few, edited := a.path("data/few"), a.path("data/few/edited")
	questions := []struct {
		args   []string
		fields string
		answer reply
	}{
		{args: []string{"dna", "log", a.path("data/got/0")}, fields: "versions"},
		{args: []string{"dna", "log", a.path("data/bulk/7")}, fields: "versions"},
		{args: []string{"dna", "status"}, fields: "copies.#.path"},
		{args: []string{"dna", "trust"}, fields: "@this"},
		{args: []string{"dna", "verify", few}, fields: "[ok,intact,problems.#.path]"},
	}
	for i, q := range questions {
		questions[i].answer = a.ask(q.args...)
	}
	versions := a.versions(a.path("data"))
	delete(versions, a.path("data"))
	delete(versions, few)
	ask := func(a archive, mayRefuse bool) {
		for _, q := range questions {
			got := a.ask(q.args...)
			right := got.code == q.answer.code && got.get(q.fields) == q.answer.get(q.fields)
			if !right && (!mayRefuse || !got.namesCheck()) {
				a.Errorf("%q: got %+v, want %+v", q.args, got, q.answer)
			}
		}
	}

	for _, name := range []string{"trustbench.db", "dna.journal", "dna.head", "dna.signers"} {
		harms := harmsOfAnyFile()
		if name == "trustbench.db" {
			harms = a.harmsOfDatabase("sound/" + name)
		}
		a.eachHarm(name, harms, func(a archive) {
			// The database has bytes that nothing uses, and the signers may end in any white space.
			found := a.ask("workspace", "check")
			if found.code == 0 && (name == "dna.journal" || name == "dna.head") || found.code > 1 {
				a.Errorf("the check gives %+v", found)
			}
			if found.code == 1 && found.get("problems.#.path") != `["`+name+`"]` {
				a.Errorf("the check blames %s", found.get("problems"))
			}
			ask(a, found.code == 1)

			reported := versions[edited]
			recorded := a.ask("dna", "record", few)
			switch signed := gjson.Get(recorded.text, "recorded").Array(); {
			case len(signed) == 1 && signed[0].Get("path").Str == edited:
				reported = signed[0].Get("dna").Str
			case len(signed) > 0, recorded.code != 1 && (found.code == 0 || !recorded.namesCheck()):
				a.Errorf("record gives %+v", recorded)
			}

			a.want(0, "workspace", "check", "--repair")
			got := a.versions(a.path("data"))
			for path, dna := range versions {
				if got[path] != dna && path != edited {
					a.Fatalf("%s is at %q, want %q", path, got[path], dna)
				}
			}
			// A record that failed may have reached the journal, and then counts.
			if chain := a.want(0, "dna", "log", edited).get("versions.#.dna"); !strings.Contains(chain, reported) {
				a.Errorf("%s is not in %s", reported, chain)
			}
			if problems := a.want(1, "dna", "record", few); !strings.Contains(problems.get("problems"), "rotten") ||
				problems.get(`problems.#(path%"*held").kind`) != `"corrupt"` {
				a.Errorf("rot is no longer held: %s", problems.text)
			}
		})
	}

	for _, name := range []string{"dna.key", "http-keys.json", "requests/1.gob"} {
		harms := harmsOfAnyFile()
		switch name {
		case "http-keys.json": // which users edit
			delete(harms, "a bit")
			delete(harms, "deleted")
		case "requests/1.gob": // whose last bytes only say that it has a checksum
			harms["a bit"] = func(r *rand.Rand, b []byte) []byte { return flip(r, b, 0, len(b)-8) }
			delete(harms, "deleted")
		case "dna.key": // whose white space and hex digits can be spelt in other ways
			harms["a bit"] = func(r *rand.Rand, b []byte) []byte { return flip(r, b, len(b)-41, 40) }
		}
		a.eachHarm(name, harms, func(a archive) {
			if found := a.want(1, "workspace", "check"); found.get("problems.#.path") != `["`+name+`"]` {
				a.Errorf("the check blames %s", found.get("problems"))
			}
			if backup := a.ask("workspace", "backup", "--plain", a.path("backup")); !backup.namesCheck() {
				a.Errorf("backup gives %+v", backup)
			}
			if repaired := a.ask("workspace", "check", "--repair"); (repaired.code == 0) != (name == "requests/1.gob") {
				a.Errorf("the repair gives %+v", repaired)
			}
		})
	}
}

// Format 1 has no second copy, so a repair may have to refuse.
func TestSlowDamageToTheFirstFormatIsMendedOrLeftAlone(t *testing.T) {
	a := newArchive(t)
	a.must(os.CopyFS(a.path("sound"), os.DirFS("testdata/format1/workspace")))
	a.copyOver("workspace", "sound")
	want := a.versions(fixtureFolder)
	a.eachHarm("trustbench.db", a.harmsOfDatabase("sound/trustbench.db"), func(a archive) {
		before, _ := os.ReadFile(a.path("workspace/trustbench.db"))
		repaired := a.want(1, "workspace", "check", "--repair") // the fixture has no private key
		if repaired.get("refusal") == "" {
			got := a.versions(fixtureFolder)
			if !maps.Equal(got, want) || repaired.get("problems.#.path") != `["dna.key"]` {
				a.Errorf("%d versions of %d are left, after %s", len(got), len(want), repaired.text)
			}
		} else if after, _ := os.ReadFile(a.path("workspace/trustbench.db")); !bytes.Equal(before, after) {
			a.Error("a repair that was refused has changed the database")
		}
	})
}

func TestARepairKeepsTheNotesThatAreSound(t *testing.T) {
	a := newArchive(t)
	a.longLife()
	status := a.ask("dna", "status")
	a.must(os.Remove(a.path("workspace/dna.journal")))
	a.want(0, "workspace", "check", "--repair")
	if after := a.ask("dna", "status"); after != status {
		t.Errorf("the status was %.900s and is %.900s", status.text, after.text)
	}
	recorded := a.parse(a.want(1, "dna", "record", a.path("data/few")))
	a.wantProblems(recorded, "held corrupt", "rotten corrupt")
	if len(recorded.Recorded) != 1 || recorded.Recorded[0].CVersion != "01" { // an addition, as only its lines can show
		t.Errorf("the edit is signed as %+v", recorded.Recorded)
	}
}
