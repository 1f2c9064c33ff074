package dnacmd

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/provenance"
)

func TestAnyPathSurvivesJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		path := string(rapid.SliceOf(rapid.Byte()).Draw(t, "path"))
		encoded, err := json.Marshal(problemOf(provenance.Problem{Path: path}))
		if err != nil {
			t.Fatal(err)
		}
		var back Problem
		if err := json.Unmarshal(encoded, &back); err != nil || back.Path() != path {
			t.Fatalf("%q came back from %s as %q: %v", path, encoded, back.Path(), err)
		}
	})
}

func TestNamesThatAreNotUTF8ReadDifferently(t *testing.T) {
	if got := nameOf("caf\xe9").Text; got != `caf\xe9` {
		t.Errorf("got %q", got)
	}
}

func TestASentenceTellsApartTwoFilesOfOneName(t *testing.T) {
	own, twin := filepath.Join("archive", "a.csv"), filepath.Join("usb", "a.csv")
	got := summarise([]Problem{
		{Name: nameOf(filepath.Join("disks", own)), Kind: provenance.Corrupt},
		{Name: nameOf(filepath.Join("disks", twin)), Kind: provenance.Missing},
	})
	if want := own + " is corrupt and " + twin + " is missing"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
