package command

import (
	"encoding"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/action/netcmd"
	"github.com/trustbench/trustbench/internal/shell"
	"github.com/trustbench/trustbench/internal/testenv/awkward"
)

// Any value of any field must come back unchanged through a copied line.
func TestEveryActionGoesToALineAndBack(t *testing.T) {
	parser, err := NewParser(new(Tree))
	if err != nil {
		t.Fatal(err)
	}
	for _, leaf := range parser.Model.Leaves(false) {
		actions := rapid.Custom(func(t *rapid.T) action.Action {
			rapid.Bool().Draw(t, "for a command with no field")
			return drawAction(t, defaultsOf(leaf.Target.Addr().Interface().(action.Action)))
		})
		for seed := range 12 {
			want := actions.Example(seed)
			args, unsplit := shell.Split(shell.Join(Format(want)))
			if got, err := Parse(args); unsplit != nil || err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%q gives %+v (%v, %v), want %+v", args, got, unsplit, err, want)
			}
		}
		if run := leaf.Target.Addr().MethodByName("Run"); !run.IsValid() ||
			!run.Type().Out(0).Implements(reflect.TypeFor[action.Result]()) {
			t.Errorf("%s has no Run that gives a result", leaf.Path())
		}
	}
}

// drawAction fills every argument and some flags, at most one of those that exclude each other.
func drawAction(t *rapid.T, node *kong.Node) action.Action {
	for _, value := range node.Positional {
		drawValue(t, value, value.Target)
	}
	taken := map[string]bool{}
	for _, flag := range node.Flags {
		if slices.ContainsFunc(flag.Xor, func(group string) bool { return taken[group] }) ||
			!flag.Required && rapid.Bool().Draw(t, flag.Name) {
			continue
		}
		drawValue(t, flag.Value, flag.Target)
		for _, group := range flag.Xor {
			taken[group] = true
		}
	}
	return node.Target.Addr().Interface().(action.Action)
}

func drawValue(t *rapid.T, value *kong.Value, target reflect.Value) {
	switch kind := target.Kind(); {
	case kind == reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		drawValue(t, value, target.Elem())
	case marshaler(target) != nil: // it takes the first of these texts that it can read
		for _, text := range []string{"high:1:60", "exp:10ms", "p99=200ms,high:served=99%", "latency:ms", "2-5"} {
			parsed := reflect.New(target.Type())
			if parsed.Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text)) == nil {
				target.Set(parsed.Elem())
				break
			}
		}
	case value.Enum != "" && kind == reflect.String:
		target.SetString(rapid.SampledFrom(slices.DeleteFunc(value.EnumSlice(), func(s string) bool { return s == "" })).Draw(t, "choice"))
	case kind == reflect.Slice:
		count := rapid.IntRange(1, 3).Draw(t, "count")
		target.Set(reflect.MakeSlice(target.Type(), count, count))
		for _, item := range target.Seq2() {
			drawValue(t, value, item)
		}
	case kind == reflect.String:
		target.SetString(awkward.Text().Filter(func(s string) bool { return s != "" && s != "--" }).Draw(t, "text"))
	case kind == reflect.Bool:
		target.SetBool(true)
	case target.CanFloat():
		target.SetFloat(rapid.Float64Range(-1e30, 1e30).Filter(func(f float64) bool { return f != 0 }).Draw(t, "real"))
	case target.CanInt():
		target.SetInt(rapid.Int64Range(1, 1e13).Draw(t, "whole"))
	default:
		target.SetUint(rapid.Uint64Min(1).Draw(t, "seed"))
	}
}

func TestALineLeavesOutTheDefaults(t *testing.T) {
	elect := New[netcmd.Elect]()
	elect.File, elect.Seed = "sample:rooms", 7
	if got := LineOf(elect).String(); got != "trustbench net elect sample:rooms --seed 7" {
		t.Errorf("got %s", got)
	}
}

func TestALeadingZeroIsNotOctal(t *testing.T) {
	padded, err := Parse(strings.Fields("queue paper --capacity 0100 --seed 010"))
	plain, _ := Parse(strings.Fields("queue paper --capacity 100 --seed 10"))
	if err != nil || !reflect.DeepEqual(padded, plain) {
		t.Errorf("got %+v, %v; want %+v", padded, err, plain)
	}
}
