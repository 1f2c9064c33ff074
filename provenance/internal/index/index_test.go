package index

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestRowsComeBackAsTheyWereWritten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var written, read Table
		rows := make([]Row, rapid.IntRange(1, 2*rowsPerRun+9).Draw(t, "rows"))
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		earlier := func(position, most int) (links []int64) {
			for range min(position, random.IntN(most+1)) {
				links = append(links, random.Int64N(int64(position)))
			}
			return links
		}
		for i := range rows {
			place := Place{Name: []string{"", ".", "a/\xff"}[random.IntN(3)]}
			place.Folder[3] = byte(random.IntN(2))
			rows[i] = Row{Class(random.IntN(int(Audit))), place, random.Int64() >> random.IntN(64), earlier(i, 4), earlier(i, 2)}
			written.Append(rows[i])
		}
		for run := int64(0); read.Len() < written.Len(); run++ {
			if !read.decodeRun(run, written.encodeRun(run)) {
				t.Fatalf("run %d is malformed", run)
			}
		}
		for i, want := range rows {
			if got := read.Row(int64(i)); !got.Describes(want) || !want.Describes(got) {
				t.Fatalf("row %d is %v, want %v", i, got, want)
			}
		}
	})
}

func FuzzRowsLinkOnlyBackwards(f *testing.F) {
	var seed Table
	seed.Append(Row{Class: File, Place: Place{Name: "a"}, Key: 7})
	seed.Append(Row{Class: Removal, Parents: []int64{0}, Replaces: []int64{0}})
	f.Add(seed.encodeRun(0))
	f.Fuzz(func(t *testing.T, run []byte) {
		var table Table
		table.decodeRun(0, run)
		for position := range table.Len() {
			row := table.Row(position)
			for _, link := range slices.Concat(row.Parents, row.Replaces) {
				if link < 0 || link >= position {
					t.Errorf("row %d links to %d", position, link)
				}
			}
		}
	})
}
