package netcmd_test

import (
	"fmt"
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
