package widgets

import (
	"slices"
	"testing"
)

func TestALongLineBreaksAfterASpaceAndLosesNothing(t *testing.T) {
	for line, want := range map[string][]string{
		"":                  {""},
		"alone, merged in":  {"alone, ", "merged in"},
		"a 0123456789abcde": {"a 01234567", "89abcde"},
		"éééé éééééééééééé": {"éééé ", "éééééééééé", "éé"},
		"a東京東京東京":           {"a東京東京東", "京"},
		"éééééééééé":        {"éééééééééé"},
	} {
		if got := appendBroken(nil, line, 10); !slices.Equal(got, want) {
			t.Errorf("%q is broken into %q", line, got)
		}
	}
}
