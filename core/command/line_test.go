package command

import (
	"reflect"
	"strings"
	"testing"
)

func TestALineMeansTheSameWhenPutTogetherAgain(t *testing.T) {
	for typed, paths := range map[string]string{
		"net elect --rules=paper --ratings=paper -- paper":       "paper paper",
		"dna record --why a --from a --from=b --accept -- -a --": "a b -a --",
		"http send -XPUT /x -H a:b --skew -5s --data-file=a=b":   "a=b",
		"net info x --profile=false":                             "x",
		"http replay --data=":                                    "",
	} {
		line, err := Dissect(strings.Fields(typed))
		if err != nil {
			t.Fatal(typed, err)
		}
		var found []string
		for _, field := range line.Fields {
			if field.Path != "" {
				found = append(found, field.Value)
			}
		}
		want, _ := Parse(strings.Fields(typed))
		if got, err := Parse(line.Args()); !reflect.DeepEqual(got, want) || strings.Join(found, " ") != paths {
			t.Errorf("%s became %q (%v), with the paths %q", typed, line.Args(), err, found)
		}
	}
}
