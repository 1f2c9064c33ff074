package table_test

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/trustbench/trustbench/internal/table"
)

func isHeader(h table.Header) bool { return h.Column("from") >= 0 && h.Column("to") >= 0 }

func readAll(text string) (rows [][]string, r *table.Reader, err error) {
	if r, err = table.NewReader(strings.NewReader(text), isHeader); err != nil {
		return nil, nil, err
	}
	for r.Next() {
		rows = append(rows, slices.Clone(r.Row()))
	}
	return rows, r, r.Err()
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	for text, skipped := range map[string]table.Skipped{
		"1,2\n3,4":                                  {},
		"from\tto\n1\t2\n3 4\n":                     {},
		"1;2\r3;4\r":                                {},
		"1\t2\r\n3   4\r\n":                         {},
		"  1 2 # first\n\n 3 4\n":                   {Empty: 1},
		"\"1\", \"2\"\n3 , 4,\n,\n":                 {Empty: 1},
		" FROM ; To \n1;2\n3;4\n":                   {},
		"sep=|\nfrom|to\n1|2\n3|4\n":                {Comments: 1},
		"Links from A to B\n\nfrom,to\n1,2\n3,4\n":  {Titles: 1, Empty: 1},
		"My own links\n1 2\n3 4\n":                  {Titles: 1},
		"% it's \"old\n# From\tTo\n1\t2\n3\t4\n":    {Comments: 2},
		"left,right\n1,2\n3,4\n":                    {},
		"from,to\n1,2\nfrom,to\n# 5,6\n3,4\n":       {Titles: 1, Comments: 1},
		strings.Repeat("#\n", 50_000) + "1 2\n3 4 ": {Comments: 50_000},
	} {
		rows, r, err := readAll(text)
		if err != nil || fmt.Sprint(rows) != "[[1 2] [3 4]]" || r.Skipped() != skipped {
			t.Errorf("%.60q: got %q, %v, %+v", text, rows, err, r.Skipped())
		}
	}
}

func TestAmbiguityAndDamageGetALineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"from,to\na,b\n\"c,d\ne,f\n":             "line 3: a quote is not closed",
		"from,to\n\"a\r\nb\",c\n\"d\"e,f\n":      "line 4: there is text after a closing quote",
		"a b\nb c\nNew York c\n":                 "line 3: the table has 2 columns, and this row has 3",
		"from,to\na,b\n#go,#rust\n":              "line 3: this could be a comment or a row",
		"Doe, J;Roe, R\nRoe, R;Poe, E\n":         "line 1: the columns could be divided by commas or by semicolons",
		"a b 0,5\nb c 0,25\n":                    "line 1: the columns could be divided by commas or by spaces",
		"a,b\nb,c\nfrom,to\nc,d\n":               "line 3: this looks like the header",
		"a,b\nb,Z\xfcrich\n":                     "line 2: not UTF-8",
		"a,b\n\"" + strings.Repeat("x\n", 1<<20): "line 2: the row is over the limit",
	} {
		if _, _, err := readAll(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
}

func TestNumbers(t *testing.T) {
	_, commas, _ := readAll("from,to\n")
	_, semicolons, _ := readAll("from;to\n")
	for cell, want := range map[string]float64{"0,5": 0.5, "0,125": 0.125, "-1.5e3": -1500, "80 %": 0.8} {
		if got, err := commas.Number(cell); got != want || err != nil {
			t.Errorf("%s: got %v, %v", cell, got, err)
		}
	}
	for _, cell := range []string{"", "1,234", "1.234,5", "NaN", "1e999", "0x10"} {
		if got, err := commas.Number(cell); err == nil {
			t.Errorf("%s: got %v", cell, got)
		}
	}
	if got, _ := semicolons.Number("1,234"); got != 1.234 {
		t.Errorf("got %v", got)
	}
}

func written(rows ...[]string) string {
	var out strings.Builder
	w := table.NewWriter(&out)
	for _, row := range rows {
		w.Write(row)
	}
	_ = w.Flush() // a strings.Builder cannot fail
	return out.String()
}

func TestFormulasStayTextAndNumbersStayNumbers(t *testing.T) {
	got := written([]string{"=1+1", "@x", "-2+3", "-Inf", " =1", "-2.5", "'tis"})
	if want := "'=1+1,'@x,'-2+3,'-Inf,' =1,-2.5,'tis\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	cell := rapid.StringOfN(rapid.RuneFrom([]rune("a1é-='#%{\",; \t\r\n")), 1, 6, -1)
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOf(rapid.SliceOfN(cell, 2, 2)).Draw(t, "rows")
		text := written(append([][]string{{"from", "to"}}, rows...)...)
		if got, _, err := readAll(text); err != nil || !slices.EqualFunc(got, rows, slices.Equal) {
			t.Fatalf("%q read as %q, %v", text, got, err)
		}
		if got, err := csv.NewReader(strings.NewReader(text)).ReadAll(); err != nil || len(got) != len(rows)+1 {
			t.Fatalf("encoding/csv read %q as %q, %v", text, got, err)
		}
	})
}

// Each shift puts another byte of the row at the end of a block.
func TestRowsThatCrossBlocks(t *testing.T) {
	const row, count = "\"a\"\"\r\nb\",é\r\n", 12_000
	for shift := range len(row) {
		rows, r, err := readAll("from,to" + strings.Repeat(" ", shift) + "\r\n" + strings.Repeat(row, count))
		rows = slices.DeleteFunc(rows, func(row []string) bool { return row[0] != "a\"\r\nb" || row[1] != "é" })
		if err != nil || len(rows) != count || r.Skipped() != (table.Skipped{}) || r.Line() != 2*count+2 {
			t.Fatalf("shift %d: %d rows to line %d, %+v, %v", shift, len(rows), r.Line(), r.Skipped(), err)
		}
	}
}

func TestARowCostsNoAllocation(t *testing.T) {
	r, err := table.NewReader(strings.NewReader(strings.Repeat("12,\"ab\"\n", 50_000)), isHeader)
	if err != nil {
		t.Fatal(err)
	}
	if n := testing.AllocsPerRun(40_000, func() { r.Next() }); n > 0 {
		t.Errorf("%v allocations a row", n)
	}
}

func FuzzReader(f *testing.F) {
	f.Add("Title\n# note\nfrom;to\r\n\"a\"\"\";1,5\n")
	f.Add("sep=|\n1|2 {}\n")
	f.Fuzz(func(t *testing.T, text string) {
		rows, r, err := readAll(text)
		if at, ok := errors.AsType[*table.Error](err); err != nil && (!ok || at.Line < 1) {
			t.Fatalf("no line in %v", err)
		}
		for _, row := range rows {
			if len(row) != r.Width() {
				t.Fatalf("%q in a table of width %d", row, r.Width())
			}
		}
	})
}
