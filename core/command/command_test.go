package command

import (
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/internal/shell"
	"github.com/trustbench/trustbench/internal/testenv"
)

// awkwardText is what a user might type, or a file be called.
func awkwardText() *rapid.Generator[string] {
	pieces := []string{"a", " ", ",", "'", `"`, `\`, "$HOME", "`id`", "\n", "\r", "\t", "*", "~", "#", "-", "=", "{a,b}", "é", "\xff", "\x1b", "%s", "!"}
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6), func(s []string) string { return strings.Join(s, "") })
}

func TestACopiedLineMeansTheSameToUsAndToBash(t *testing.T) {
	bash := testenv.Tool(t, "bash")
	rapid.Check(t, func(t *rapid.T) {
		args := append([]string{"printf", `%s\0`}, rapid.SliceOfN(awkwardText(), 1, 4).Draw(t, "args")...)
		line := shell.Join(args)
		if got, err := shell.Split(line); err != nil || !slices.Equal(got, args) {
			t.Fatalf("%s split into %q, %v", line, got, err)
		}
		out, err := exec.Command(bash, "-c", line).Output()
		if want := strings.Join(args[2:], "\x00") + "\x00"; err != nil || string(out) != want {
			t.Fatalf("bash read %s as %q, %v", line, out, err)
		}
	})
}

func TestSplitRemovesQuotesAndExpandsNothing(t *testing.T) {
	got, err := shell.Split(`a\ b "c \"d\" \e" 'f\' ~ * {x,y} \` + "\n" + `$'g\n' # remark`)
	if want := []string{"a b", `c "d" \e`, `f\`, "~", "*", "{x,y}", "g\n"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	for _, line := range []string{"", "a $HOME", `a "$(b)"`, "a `b`", "a | b", "a; b", "a > b", "a &", "X=1 a", "a 'b", "a <(b)"} {
		if got, err := shell.Split(line); err == nil {
			t.Errorf("%s split into %q", line, got)
		}
	}
}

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
	text := awkwardText().Filter(func(s string) bool { return s != "" && s != "--" }).Draw(t, "text")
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

func FuzzSplit(f *testing.F) {
	f.Add(`net elect "a b.json" --kill 'r1@5' $'\xff'`)
	f.Fuzz(func(t *testing.T, line string) {
		args, err := shell.Split(line)
		if err != nil || strings.Contains(strings.Join(args, ""), "\x00") {
			return
		}
		args = append([]string{"trustbench"}, args...)
		if again, err := shell.Split(shell.Join(args)); err != nil || !slices.Equal(again, args) {
			t.Errorf("%q came back as %q, %v", args, again, err)
		}
	})
}
