package report_test

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/report"
	"github.com/trustbench/trustbench/core/scenario"
	"github.com/trustbench/trustbench/core/view"
)

func TestFiguresBecomeExactNumbers(t *testing.T) {
	one := func(cells ...view.Cell) view.Table {
		return view.NewTable("", []view.Column{view.Figures("N")}, cells, func(cell view.Cell) []view.Cell {
			return []view.Cell{cell}
		})
	}
	n := view.Int[int]
	for want, table := range map[string]view.Table{
		"N\n12079\n-1.54\n\n":                      one(n(12079), view.Real(-1.54, 1), view.Missing()),
		"N (%)\n99.5\n0.074\n":                     one(view.Share(0.995), view.Share(0.00074)),
		"N,\"N, deviation\"\n1200,30\n":            one(n(1200).PlusMinus(n(30))),
		"N,\"N, low\",\"N, high\"\n2,1,3\n4,4,4\n": one(n(2).Within(n(1), n(3)), n(4).Within(n(4), n(4))),
		"N\n\"1,200\"\n'=1+1\nabcdef\n": one(
			view.Text("1,200"), view.Text("=1+1"), view.Abridged("ab", "abcdef")),
		"Messages,1200\nServed,50%\n": view.Facts(
			"", view.Fact{Name: "Messages", Value: n(1200)}, view.Fact{Name: "Served", Value: view.Share(0.5)}),
	} {
		var got strings.Builder
		if err := report.WriteCSV(t.Context(), &got, table); err != nil || got.String() != want {
			t.Errorf("got %q, %v; want %q", &got, err, want)
		}
	}
}

func BenchmarkLargeCSV(b *testing.B) {
	table := view.Table{
		Columns: []view.Column{
			view.Words("Node"), view.Figures("Links"), view.Figures("Score"), view.Figures("Served"),
		},
		Len: 100_000,
		Row: func(i int) []view.Cell {
			return []view.Cell{view.Text("node"), view.Int(i % 30), view.Int(i * 7), view.Share(float64(i) / 1e5)}
		},
	}
	for b.Loop() {
		if err := report.WriteCSV(b.Context(), io.Discard, table); err != nil {
			b.Fatal(err)
		}
	}
}

func TestAnExportHoldsTheWholeDNA(t *testing.T) {
	story, err := scenario.Read("test",
		strings.NewReader("files.a = 'a'\n[[step]]\nrun = 'dna record a'\n[[step]]\nrun = 'dna log a'\n"))
	if err != nil {
		t.Fatal(err)
	}
	player, err := scenario.Start(t.Context(), action.NewEnv(nil), story)
	if err != nil {
		t.Fatal(err)
	}
	defer player.Close()
	for !player.Done() {
		played, err := player.Next(t.Context(), true)
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		for _, table := range played.Outcome.Result.View().Tables {
			if table.Headed() && report.WriteCSV(t.Context(), &got, table) != nil {
				t.Error("the table was not written")
			}
		}
		if !regexp.MustCompile(`,[0-9a-f]{64}\b`).MatchString(got.String()) {
			t.Errorf("%s exports %s", played.Run, &got)
		}
	}
}
