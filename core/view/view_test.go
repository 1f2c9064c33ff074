package view

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestARemedyIsWordedForItsFrontEnd(t *testing.T) {
	all := Remedy{Goal: "try them all", Flag: "give --try 9", Control: "raise Nodes to try"}
	force := Remedy{Goal: "replace it", Flag: "give --force"}
	v := View{Notes: []string{"Two were tried."}, Remedies: []Remedy{all, force}}
	if got, want := v.Advice(Window), []string{"Two were tried.", "To try them all, raise Nodes to try."}; !slices.Equal(got, want) {
		t.Errorf("the window advises %q", got)
	}
	err := fmt.Errorf("a.csv: %w", force.For(fs.ErrExist))
	for in, want := range map[FrontEnd]string{
		Terminal: "a.csv: file already exists; give --force to replace it",
		Window:   "a.csv: file already exists",
	} {
		if got := Explain(err, in); got != want || !errors.Is(err, fs.ErrExist) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCellsSortByValueAndNotByTheirWords(t *testing.T) {
	cells := []Cell{
		Text("none"), Int(1200), Share(0.0004), Int(90).PlusMinus(Int(3)), Real(2, 1).Within(Real(1, 1), Real(3, 1)),
	}
	slices.SortFunc(cells, Cell.Compare)
	if got, want := fmt.Sprint(cells), "[<0.1% 2.0 (1.0 to 3.0) 90 ± 3 1,200 none]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAMissingFileIsNamedWithoutTheSystemCall(t *testing.T) {
	root, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	_, unopened := root.Open("gone.csv")
	_, unseen := root.Stat("gone.csv")
	_, onHost := os.Stat("gone.csv")
	for _, err := range []error{unopened, unseen, onHost} {
		if got := Explain(fmt.Errorf("step 2: %w", err), Window); !strings.HasPrefix(got, "step 2: gone.csv: ") {
			t.Errorf("got %q", got)
		}
	}
}
