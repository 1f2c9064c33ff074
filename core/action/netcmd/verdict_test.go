package netcmd_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/core/command"
	"github.com/trustbench/trustbench/core/command/commandtest"
	"github.com/trustbench/trustbench/core/view"
	"github.com/trustbench/trustbench/internal/files"
	"github.com/trustbench/trustbench/netsim/election/attack"
)

func TestEachResultHasItsVerdictAndNamesNoFlagInTheWindow(t *testing.T) {
	out := filepath.Join(t.TempDir(), "made.graphml")
	for line, want := range map[string]view.Verdict{
		"info sample:rooms": view.None,
		"generate radio --nodes 200 --degree 2 --out " + out: view.None,
		"elect sample:rooms":                                   view.Good,
		"elect sample:rooms --attack r1=phantom":               view.Good,
		"elect sample:rooms --attack a2=crash":                 view.Open, // swayed
		"elect sample:rooms --attack r1=phantom --rules paper": view.Bad,
		"elect sample:rooms --kill r1@0 --kill r3@0":           view.Bad, // two leaders
		"elect sample:rooms --tolerate 20":                     view.Bad, // no leader
		"compare sample:rooms":                                 view.Good,
		"compare sample:rooms --attack r1=phantom":             view.Bad,
		"rank sample:rooms":                                    view.Good,
		"elect sample:rooms --attack a2=inflate":               view.Open, // the rightful leader is captured
		"rank sample:rooms --try 1":                            view.Open,
		"rank sample:rooms --attack inflate":                   view.Open,
		"rank sample:chain":                                    view.Bad,
		"sweep ring --nodes 9 --runs 2 --degree 3":             view.None,
		"sweep ring --nodes 9 --runs 2 --attack inflate":       view.Open,
		"sweep ring --nodes 9 --attack phantom --rules paper":  view.Bad,
	} {
		env := &action.Env{Files: files.Host{}, Progress: func(string, int64, int64) {}}
		o := commandtest.Run(t.Context(), env, strings.Fields("net "+line))
		if o.Err != nil {
			t.Fatalf("%s: %v", line, o.Err)
		}
		v := o.Result.View()
		said := fmt.Sprint(v.Sentence, v.Basis, v.Advice(view.Window))
		if v.Verdict != want || v.Failed || len(v.Basis) == 0 || strings.Contains(said, "--") {
			t.Errorf("%s is %q, want %q; failed: %v; it says %s", line, v.Verdict, want, v.Failed, said)
		}
	}
}

func TestDisturbancesKeepIDsThatHoldTheirOwnMarks(t *testing.T) {
	want := command.New[netcmd.Compare]()
	want.File, want.Disturbances = "net.json", netcmd.Disturbances{
		Attack: []netcmd.Capture{{Node: "a=b@1", Kind: attack.Alter}, {Node: "-x", Kind: attack.Drop, At: 20}},
		Kill:   []netcmd.Kill{{Node: "ops@hq", At: 7}},
		Cut:    []netcmd.Cut{{Link: netcmd.Link{A: "ops@hq", B: "Paris, TX"}}},
	}
	if got, err := command.Parse(command.Format(want)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%q gives %+v, %v", command.Format(want), got, err)
	}
}

func TestNoTickIsGreenOverAVoteThatFailsOrWasNotTested(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"two": "a--b--c--d--a; w--x--y--z--w", "lone": "a; b", "triangle": "a--b--c--a", "star": "a--b; a--c; a--d",
		"square": "a--b--c--d--a", "empty": "",
	} {
		if err := os.WriteFile(filepath.Join(dir, name+".dot"), []byte("graph {"+text+"}"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(dir)
	for _, c := range []struct {
		line string
		want view.Verdict
		says string
	}{
		{"rank square.dot", view.Good, "No lone attacker"},
		{"rank square.dot --kill a --kill c", view.Bad, "in 2 parts"},
		{"rank two.dot", view.Bad, "in 2 parts"},
		{"rank two.dot --kill w --kill x --kill y --kill z", view.Good, "No lone attacker"},
		{"rank lone.dot", view.Bad, "Nobody may stand"},
		{"rank sample:chain --tolerate 20", view.Bad, "Nobody may stand"},
		{"rank triangle.dot", view.Bad, "3 nodes can block the vote"},
		{"elect triangle.dot --attack a=crash", view.Bad, "was blocked"},
		{"rank star.dot", view.Bad, "1 node can block the vote"},
		{"elect sample:rooms --attack r1=censor", view.Good, "held against"},
		{"elect sample:rooms --attack r1=censor --rules paper", view.Open, "no chance"},
		{"elect sample:rooms --attack r1=silent-officer", view.Open, "no chance"},
		{"elect sample:rooms --attack r1=phantom --kill r1@50", view.Open, "no chance"},
		{"elect sample:rooms --attack r1=false-role@40 --rules unchecked", view.Open, "no chance"},
		{"elect sample:rooms --attack r1=false-role@40 --rules unchecked --cut c1,c2@40", view.Bad, "stolen"},
		{"elect sample:rooms --attack r1=drop@5000", view.Open, "no chance"},
		{"elect sample:rooms --attack r1=phantom@5000", view.Good, "held against"},
		{"compare sample:rooms --attack r1=censor", view.Open, "Paper's rules: an attacker had no chance"},
		{"compare square.dot empty.dot", view.Open, "empty.dot: there is no node"},
		{"compare square.dot star.dot", view.Open, "depends more on single nodes"},
		{"compare star.dot square.dot", view.Good, "Exposure goes from 2 to 0"},
	} {
		env := &action.Env{Files: files.Host{}, Progress: func(string, int64, int64) {}}
		o := commandtest.Run(t.Context(), env, strings.Fields("net "+c.line))
		if o.Err != nil {
			t.Fatalf("%s: %v", c.line, o.Err)
		}
		if v := o.Result.View(); v.Verdict != c.want || !strings.Contains(v.Sentence, c.says) {
			t.Errorf("%s is %q, want %q and %q: %s", c.line, v.Verdict, c.want, c.says, v.Sentence)
		}
	}
}

func TestRatingsExcuseALeaderOffTheCentreOnlyIfTheyMakeUpForIt(t *testing.T) {
	dir := t.TempDir()
	// The vote goes to the room, which is far from the middle of the tail.
	network := "graph { a--{b c d e}; b--{c d e}; c--{d e}; d--e; e--1--2--3--4--5--6--7--8--9--10--11--12; %s }"
	for ratings, want := range map[string]view.Verdict{
		"":                                   view.Open,
		"{a b c d e}[trust=0.51]":            view.Open,
		"3[trust=0]; 4[trust=0]; 5[trust=0]": view.Open, // their neighbours are almost as well placed
		"d[trust=1]":                         view.Good,
	} {
		for _, rules := range []string{"paper", "unchecked"} {
			file := filepath.Join(dir, "tail.dot")
			if err := os.WriteFile(file, fmt.Appendf(nil, network, ratings), 0o600); err != nil {
				t.Fatal(err)
			}
			env := &action.Env{Files: files.Host{}, Progress: func(string, int64, int64) {}}
			o := commandtest.Run(t.Context(), env, []string{"net", "elect", file, "--rules", rules})
			if o.Err != nil {
				t.Fatal(o.Err)
			}
			if v := o.Result.View(); v.Verdict != want {
				t.Errorf("under %s with %q it is %s, want %s: %s", rules, ratings, v.Verdict, want, v.Sentence)
			}
		}
	}
}
