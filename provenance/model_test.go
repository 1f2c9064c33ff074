package provenance

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trustbench/trustbench/provenance/internal/scan"
)

// A simulatedUser works on a folder at random under a clock of its own, and knows
// which contents were meant and which are damage.
type simulatedUser struct {
	*fixture
	rand  *rand.Rand
	now   time.Time
	meant map[string]string
	names []string
	story []string
}

// TestEditsAreSignedAndRotNeverIs holds the rules against a model that knows only what was done.
func TestEditsAreSignedAndRotNeverIs(t *testing.T) {
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			a := newArchivist(t, seed)
			for range 25 {
				switch a.rand.IntN(4) {
				case 0:
					a.suffer()
				case 1:
					a.transport()
					a.anyCommand()
					a.wait(2 * time.Minute)
				default:
					a.edit()
				}
			}
		})
	}
}

func newArchivist(t *testing.T, seed uint64) *simulatedUser {
	a := &simulatedUser{fixture: newFixture(t), rand: rand.New(rand.NewPCG(seed, 1)), now: time.Date(2035, 1, 1, 0, 0, 0, 0, time.UTC)}
	a.config.Now = func() time.Time { return a.now }
	a.meant = map[string]string{"a": "alpha\n", "b": "beta\n", "sub/c": "gamma\n", "x.bin": "\x00delta", "sub/y.bin": "\x00epsilon"}
	a.names = slices.Sorted(maps.Keys(a.meant))
	a.must(os.Mkdir(a.path("sub"), 0o755))
	for _, name := range a.names {
		a.save(name, a.meant[name])
		a.wait(time.Duration(a.rand.IntN(3)) * time.Hour)
	}
	a.recordAll()
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(strings.Join(a.story, "\n"))
		}
	})
	return a
}

func (a *simulatedUser) tell(words ...any) { a.story = append(a.story, fmt.Sprintln(words...)) }

func (a *simulatedUser) wait(least time.Duration) {
	a.now = a.now.Add(least + time.Duration(1+a.rand.IntN(300))*time.Millisecond)
}

func (a *simulatedUser) anyName() string { return a.names[a.rand.IntN(len(a.names))] }

// save writes a file now, in place or by a rename.
func (a *simulatedUser) save(name, content string) {
	a.wait(0)
	written := name + []string{"", ".new"}[a.rand.IntN(2)]
	a.must(os.WriteFile(a.path(written), []byte(content), 0o644))
	a.setTime(a.now, written)
	a.move(written, name)
}

// other returns new content of the same size and format.
func (a *simulatedUser) other(content string) string {
	letters := []byte(content)
	for i := 1; i < len(letters); i++ {
		letters[i] = byte('A' + a.rand.IntN(26))
	}
	return string(letters)
}

// edit is recorded at once or a day later.
func (a *simulatedUser) edit() {
	name := a.anyName()
	content := a.other(a.meant[name])
	if strings.HasSuffix(name, ".bin") || a.rand.IntN(2) == 0 {
		content += "more"
	}
	a.tell("edit", name, len(content))
	a.save(name, content)
	a.meant[name] = content
	a.wait(time.Duration(a.rand.IntN(2)) * 24 * time.Hour)
	r := a.record(RecordOptions{}, []string{name, "."}[a.rand.IntN(2)])
	if len(r.Problems) > 0 || len(r.Files) != 1 || r.Files[0].Hash != scan.ContentIn([]byte(content)).Hash {
		a.Fatalf("an edit of %s gave %v and %v", name, r.Files, r.Problems)
	}
}

// transport changes the times of all files as a copy, an archive or daylight time does.
func (a *simulatedUser) transport() {
	a.wait(3 * time.Hour)
	a.verify(".") // a transport follows a check, which stores the times of the one before
	a.wait(time.Minute)
	a.retime(a.rand.IntN(3))
}

func (a *simulatedUser) retime(how int) {
	a.tell([]string{"round times", "copy", "shift times"}[how])
	for _, name := range a.names {
		a.wait(0)
		old := a.timeOf(name)
		a.setTime([]time.Time{old.Truncate(2 * time.Second), a.now, old.Add(-time.Hour)}[how], name)
	}
}

func (a *simulatedUser) anyCommand() {
	path := []string{a.anyName(), "sub", "."}[a.rand.IntN(3)]
	how := a.rand.IntN(4)
	a.tell("command", how, path)
	var signed []*Version
	switch how {
	case 0:
		a.verify(path)
	case 1:
		signed = a.record(RecordOptions{}, path).Files
	case 2:
		signed = a.record(RecordOptions{Accept: true}, []string{"sub", "."}[a.rand.IntN(2)]).Files
	case 3:
		signed = a.record(RecordOptions{Metadata: Metadata{Why: a.now.String()}}, path).Files
	}
	for _, v := range signed {
		if v.Hash != scan.ContentIn([]byte(a.meant[v.Name])).Hash {
			a.Fatalf("rot in %s was signed", v.Name)
		}
	}
}

// suffer damages a file, lets commands at it, and puts it right.
func (a *simulatedUser) suffer() {
	a.wait(3 * time.Hour)
	a.verify(".")
	a.wait(time.Minute)
	name, how := a.anyName(), a.rand.IntN(7)
	good := a.meant[name]
	a.tell("damage", how, name)
	switch how {
	case 0, 1, 2:
		a.rot(name, a.other(good))
		a.retime(how)
	case 3:
		a.rot(name, good[:2])
	case 4:
		a.rot(name, good+"\x00\x00")
	case 5:
		a.save(name, "")
	case 6:
		a.save(name, strings.Repeat("\x00", len(good)))
	}
	for range a.rand.IntN(4) {
		a.anyCommand()
	}
	for range 2 { // the second time it is touched, and has rotted further
		problems := a.verify(".").Problems
		if len(problems) != 1 || problems[0].Reason == "" {
			a.Fatalf("damage to %s gave %v", name, problems)
		}
		a.anyCommand()
		a.wait(time.Hour)
		a.save(name, a.other(good))
	}
	a.tell("restore", name)
	a.save(name, good)
	a.wantSigned()
}
