package report_test

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/trustbench/trustbench/core/action"
	"github.com/trustbench/trustbench/core/report"
	"github.com/trustbench/trustbench/core/scenario"
)

func TestFiguresBecomePlainNumbers(t *testing.T) {
	one := func(c action.Column, cells ...string) action.Table {
		return action.NewTable("", []action.Column{c}, cells, func(cell string) []string { return []string{cell} })
	}
	n := action.Number("N")
	for want, table := range map[string]action.Table{
		"N\n12079\n-1.5\n\n":                       one(n, "12,079", "-1.5", "-"),
		"N (%)\n99.5\n0.1\n":                       one(n, "99.5%", "<0.1%"),
		"N,\"N, deviation\"\n1200,30\n":            one(n, "1,200 ± 30"),
		"N,\"N, low\",\"N, high\"\n2,1,3\n4,4,4\n": one(n, "2 (1 to 3)", "4"),
		"Name\n\"1,200\"\n'=1+1\n":                 one(action.Text("Name"), "1,200", "=1+1"),
		"Messages,1200\nWait,2 s\n":                action.Facts("", action.Fact{Name: "Messages", Value: "1,200"}, action.Fact{Name: "Wait", Value: "2 s"}),
	} {
		var got strings.Builder
		if err := report.WriteCSV(t.Context(), &got, table); err != nil || got.String() != want {
			t.Errorf("got %q, %v; want %q", &got, err, want)
		}
	}
}

func BenchmarkLargeCSV(b *testing.B) {
	table := action.Table{
		Columns: []action.Column{action.Text("Node"), action.Number("Links"), action.Number("Score"), action.Number("Served")},
		Len:     100_000,
		Row: func(i int) []string {
			return []string{"node", action.Figure(i % 30), action.Figure(i * 7), action.Percent(float64(i) / 1e5)}
		},
	}
	for b.Loop() {
		if err := report.WriteCSV(b.Context(), io.Discard, table); err != nil {
			b.Fatal(err)
		}
	}
}

func TestAnExportHoldsTheWholeDNA(t *testing.T) {
	story, err := scenario.Read("test", strings.NewReader("files.a = 'a'\n[[step]]\nrun = 'dna record a'\n[[step]]\nrun = 'dna log a'\n"))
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
