package shell_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/internal/shell"
	"github.com/trustbench/trustbench/internal/testenv"
	"github.com/trustbench/trustbench/internal/testenv/awkward"
)

func TestACopiedLineMeansTheSameToUsAndToBash(t *testing.T) {
	bash := testenv.Tool(t, "bash")
	rapid.Check(t, func(t *rapid.T) {
		args := append([]string{"printf", `%s\0`}, rapid.SliceOfN(awkward.Text(), 1, 4).Draw(t, "args")...)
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
