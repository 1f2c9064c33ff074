// Package awkward generates, for property tests, the text that breaks quoting.
package awkward

import (
	"strings"

	"pgregory.net/rapid"
)

// Text is what a user might type, or a file be called.
func Text() *rapid.Generator[string] {
	pieces := []string{
		"a", " ", ",", "'", `"`, `\`, "$HOME", "`id`", "\n", "\r", "\t", "*", "~", "#", "-", "=",
		"{a,b}", "é", "\xff", "\x1b", "%s", "!",
	}
	join := func(s []string) string { return strings.Join(s, "") }
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6), join)
}
