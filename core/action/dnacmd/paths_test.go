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
		encoded, err := json.Marshal(problemsOf([]provenance.Problem{{Path: path}})[0])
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

func TestWithin(t *testing.T) {
	for _, c := range []struct {
		folder, path string
		want         bool
	}{
		{"/a", "/a", true}, {"/a", "/a/b", true}, {"/a", "/ab", false}, {"/a/b", "/a", false},
		{"/", "/a", true}, {".", "a/b", true}, {"", "/a", false},
	} {
		if got := Within(filepath.FromSlash(c.folder), filepath.FromSlash(c.path)); got != c.want {
			t.Errorf("Within(%q, %q) = %v", c.folder, c.path, got)
		}
	}
}
