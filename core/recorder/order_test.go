package recorder

import (
	"strings"
	"testing"
)

func TestReorderedStepsKeepTheirFilesAndRequests(t *testing.T) {
	u := newUser(t)
	u.write("notes.txt", "alpha\n", 0)
	u.write("net.csv", "source,target\na,b\n", 0)
	u.do("net info ~/net.csv")
	u.write("net.csv", "source,target\na,b\nb,c\n", 1)
	u.do("net info ~/net.csv", "http send /ping", "http send /balance", "http replay 1",
		"dna record ~/notes.txt", "dna verify ~/notes.txt")
	u.write("notes.txt", "ALPHA\n", 0)
	u.do("dna verify ~/notes.txt")
	done, _ := u.Entries()
	var entries []Entry
	for _, i := range []int{1, 0, 3, 2, 4, 5, 7, 6} {
		for _, earlier := range entries {
			u.must(earlier.MustFollow(done[i]))
		}
		entries = append(entries, done[i])
	}
	saved, _, written := u.save(entries)
	for _, want := range []string{`write."net.csv"`, "http replay 2",
		"rot.\"notes.txt\" = \"\"\"\nALPHA", "rot.\"notes.txt\" = \"\"\"\nalpha"} {
		if len(saved.Notes) > 0 || !strings.Contains(written, want) {
			t.Fatalf("%+v, and the scenario should have %s:\n%s", saved.Notes, want, written)
		}
	}
}

func TestAStepSaysWhyItMustFollowAnother(t *testing.T) {
	u := newUser(t)
	u.write("data/a", "a", 0)
	u.do("http send /ping", "http replay", "net generate ring --nodes 5 --out ~/ring.json",
		"net info ~/ring.json", "dna record ~/data")
	u.write("data/b", "b", 0)
	u.do("dna verify ~/data")
	done, _ := u.Entries()
	for i, want := range []string{"replays the request", "reads ring.json", "b did not yet exist"} {
		if err := done[2*i+1].MustFollow(done[2*i]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}
