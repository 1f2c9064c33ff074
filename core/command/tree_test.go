package command

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// The recorder finds the files to save by this tag. Without it, the scenario would
// name a file of the user's that it does not carry.
func TestEveryFieldThatNamesAFileHasAPathTag(t *testing.T) {
	parser, err := NewParser(new(Tree))
	if err != nil {
		t.Fatal(err)
	}
	fileWord := regexp.MustCompile(`(?i)^(\w*file|path|dir|folder|csv|sidecar|trace|parent)(\.\w+)?$`)
	roles, checked := []PathRole{PathIn, PathOut, PathName, PathBody, PathKeys, PathAt, pathTOML}, 0
	for _, leaf := range parser.Model.Leaves(false) {
		check := func(shownAs string, value *kong.Value) {
			if !fileWord.MatchString(shownAs) && !value.Tag.Has("path") {
				return
			}
			checked++
			if role := PathRole(value.Tag.Get("path")); !slices.Contains(roles, role) {
				t.Errorf("%s: %s has the path tag %q, want one of %q", leaf.Path(), value.Name, role, roles)
			}
		}
		for _, flag := range leaf.Flags {
			check(flag.PlaceHolder, flag.Value)
		}
		for _, positional := range leaf.Positional {
			check(positional.Name, positional)
		}
	}
	if checked == 0 {
		t.Error("no field names a file")
	}
}

func TestANarrowedGrammarHasOneCommandAsItIsInTheTree(t *testing.T) {
	whole, err := NewParser(new(Tree))
	if err != nil {
		t.Fatal(err)
	}
	describe := func(n *kong.Node) string { return fmt.Sprint(n.Summary(), n.Help, n.Target.Type(), n.AllFlags(false)) }
	for _, want := range whole.Model.Leaves(false) {
		part, err := NewParser(GrammarFor(strings.Fields(want.Path())))
		if err != nil {
			t.Fatal(err)
		}
		if got := part.Model.Leaves(false); len(got) != 1 || describe(got[0]) != describe(want) {
			t.Errorf("%s has %d commands, of which the first is %s", want.Path(), len(got), describe(got[0]))
		}
	}
}
