package command

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/shell"
	"github.com/trustbench/trustbench/internal/testenv/awkward"
)

// Every action's text must reach its struct unchanged through a copied line.
func TestEveryActionGoesToALineAndBack(t *testing.T) {
	parser, err := NewParser(new(Tree))
	if err != nil {
		t.Fatal(err)
	}
	for _, leaf := range parser.Model.Leaves(false) {
		if _, ok := leaf.Target.Addr().Interface().(action.Action); !ok {
			t.Errorf("%s is no action", leaf.Path())
		}
		values := slices.Clone(leaf.Positional)
		for _, flag := range leaf.Flags {
			values = append(values, flag.Value)
		}
		for _, value := range values {
			if kind := value.Target.Type(); value.Enum == "" && (kind == reflect.TypeFor[string]() || kind == reflect.TypeFor[[]string]()) {
				t.Run(leaf.Path()+" "+value.Name, rapid.MakeCheck(func(t *rapid.T) { roundTrip(t, parser, leaf, value) }))
			}
		}
	}
}

func roundTrip(t *rapid.T, parser *kong.Kong, leaf *kong.Node, value *kong.Value) {
	text := awkward.Text().Filter(func(s string) bool { return s != "" && s != "--" }).Draw(t, "text")
	args := strings.Fields(leaf.Path())
	if value.Flag != nil {
		args = append(args, "--"+value.Name+"="+text)
	} else {
		args = slices.Concat(args, []string{"--"}, slices.Repeat([]string{text}, value.Position+1))
	}
	args, err := shell.Split(shell.Join(args))
	if err != nil {
		t.Fatal(err)
	}
	traced, err := kong.Trace(parser, args)
	if err != nil || traced.Error != nil {
		t.Fatal(err, traced.Error)
	}
	got := traced.Value(traced.Path[len(traced.Path)-1])
	if got.Kind() == reflect.Slice && got.Len() == 1 {
		got = got.Index(0)
	}
	if got.String() != text {
		t.Fatalf("%q arrived as %q", text, got)
	}
}

func TestALeadingZeroIsNotOctal(t *testing.T) {
	padded, err := Parse(strings.Fields("queue paper --capacity 0100 --seed 010"))
	plain, _ := Parse(strings.Fields("queue paper --capacity 100 --seed 10"))
	if err != nil || !reflect.DeepEqual(padded, plain) {
		t.Errorf("got %+v, %v; want %+v", padded, err, plain)
	}
}
