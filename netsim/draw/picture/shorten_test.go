package picture

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestAShortenedAddressIsNoOtherNodes(t *testing.T) {
	got := shorten([]string{"172.16.40.101", "172.16.40.102", "172.16.40.1"}, 11)
	if want := []string{"172.1…0.101", "172.1…0.102", "172.16.40.1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestShortNamesFitAreMarkedAndStayApart(t *testing.T) {
	name := rapid.Custom(func(t *rapid.T) string {
		part := rapid.StringOfN(rapid.RuneFrom([]rune("aé")), 0, 2, -1)
		filler := strings.Repeat("x", rapid.SampledFrom([]int{0, 3, 12}).Draw(t, "filler"))
		return strings.Join(rapid.SliceOfN(part, 1, 4).Draw(t, "parts"), filler)
	})
	rapid.Check(t, func(t *rapid.T) {
		names, longest := rapid.SliceOfNDistinct(name, 1, 30, rapid.ID).Draw(t, "names"), rapid.IntRange(8, 12).Draw(t, "longest")
		short := shorten(names, longest)
		for i, s := range short {
			if utf8.RuneCountInString(s) > longest || (s == names[i]) == strings.Contains(s, ellipsis) || slices.Index(short, s) != i {
				t.Fatalf("%q became %q, among %q", names[i], s, short)
			}
		}
	})
}
